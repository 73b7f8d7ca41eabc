/* How a tween ends, and how it loses a target or a field. */
import { endScript } from "../callbacks/script.ts";
import { fullTrack } from "../plain/expand.ts";
import {
  type FieldTrack,
  type Playback,
  type TargetRecord,
  type TargetTrack,
  removeFieldTrack,
} from "../records.ts";
import { isGone } from "../targets/target-record.ts";
import { removeTrack, requeueTrack, timeOf } from "./clock.ts";

/** Ends a tween where it is, if it is live. */
export function retire(playback: Playback, status: "finished" | "cancelled"): void {
  if (playback.status !== "live") return;
  const { clock, tracks } = playback;
  playback.time = timeOf(playback);
  playback.status = status;
  if (playback.script) endScript(playback.script);
  for (const track of tracks) removeTrack(track);
  // It has no handle if a rollback has already queued its "cancel".
  if (playback.handle)
    clock.events.add(status === "finished" ? "finish" : "cancel", playback.handle, 1);
  playback.resolve?.(status === "finished");
  playback.resolve = undefined;
  clock.host.onRetire(playback);
}

/** Takes a target out of every tween. */
export function dropTarget(targetRecord: TargetRecord): void {
  fullTrack(targetRecord.plainTween);
  const tracks: TargetTrack[] = [];
  for (let track = targetRecord.firstTrack; track; track = track.next) tracks.push(track);
  tracks.reverse().sort((a, b) => a.playback.order - b.playback.order);
  for (const track of tracks) dropTrack(track);
}

/** Takes a track out of its tween for good, and cancels the tween if that was its last. */
export function dropTrack(track: TargetTrack): void {
  if (track.row === 0) return;
  const { playback, indexInPlayback } = track;
  const { tracks } = playback;
  if (tracks.length === 1) return retire(playback, "cancelled");
  removeTrack(track);
  const last = tracks.pop()!;
  if (last === track) return;
  tracks[indexInPlayback] = last;
  last.indexInPlayback = indexInPlayback;
  if (indexInPlayback === 0) requeueTrack(last);
}

/** Takes a field out of its tween for good, and cancels the tween if that was its last. */
export function dropFieldTrack(fieldTrack: FieldTrack): void {
  const { track, field, table } = fieldTrack;
  if (!track.firstFieldTrack!.next) return dropTrack(track);
  if (field.owner === fieldTrack) field.owner = undefined;
  table.remove(fieldTrack);
  removeFieldTrack(fieldTrack);
}

/** A distance means nothing on another spline, so a tween loses it when its entity changes spline. */
export function dropIfSplineChanged(fieldTrack: FieldTrack): void {
  const { claimed, field, spline, track } = fieldTrack;
  const { splineOf } = field.accessor;
  if (claimed && splineOf && track.row > 0 && splineOf(field.holder as number) !== spline)
    dropFieldTrack(fieldTrack);
}

/** Drops the targets that are removed or destroyed, and the distances whose spline has changed. */
export function dropLostTargets({ tracks }: Playback): void {
  for (let index = tracks.length - 1; index >= 0; index--) {
    const track = tracks[index];
    if (isGone(track?.targetRecord)) dropTrack(track);
    for (let each = track?.firstFieldTrack; each; each = each.next) dropIfSplineChanged(each);
  }
}
