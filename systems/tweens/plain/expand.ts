/* Gives a plain tween the records of any other, as soon as anything but its running and its end concerns it. */
import { clipOf } from "../plan/timing.ts";
import {
  type Field,
  type FieldTrack,
  type PlainTween,
  type TargetTrack,
  addFieldTrack,
  addTargetTrack,
  createPlayback,
  listTrack,
} from "../records.ts";

/** The track that has a row, which for a plain tween is made now. It takes over the rows as they are. */
export function fullTrack(entry: TargetTrack | PlainTween | undefined): TargetTrack | undefined {
  return !entry || entry.playback ? entry : (entry.expanded ??= expand(entry));
}

export function ownerOf(field: Field): FieldTrack | undefined {
  fullTrack(field.track);
  return field.owner;
}

function expand(tween: PlainTween): TargetTrack {
  const { clock, duration, curve, targetRecord, fields, ends, row } = tween;
  const timing = { start: 0, duration, repeat: 0, repeatDelay: 0, yoyo: false, nest: undefined };
  const clips = [clipOf(timing, curve, false)];
  const playback = createPlayback(clock, tween.name, clips[0], clips[0], 0);
  playback.order = tween.order;
  playback.handle = tween.handle;
  const track = addTargetTrack(playback, targetRecord, clips);
  track.begun = 1;
  let last: FieldTrack | undefined;
  fields.forEach((field, index) => {
    const table = clock.fieldTableByAccessor[field.accessor.index]!;
    last = addFieldTrack(track, last, field, [ends[2 * index], ends[2 * index + 1], NaN, 0], table);
    last.claimed = true;
    if (row === 0) return;
    field.track = undefined;
    table.fieldTracks[(last.row = field.row)] = field.owner = last;
  });
  if (row === 0) {
    playback.time = playback.end;
    track.endValue = 1;
  } else {
    playback.status = "live";
    clock.trackTable.tracks[(track.row = row)] = track;
    targetRecord.plainTween = undefined;
    tween.row = 0;
    listTrack(track);
  }
  return track;
}
