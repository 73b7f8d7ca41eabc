/* Turns running tweens into their saved form, and loaded ones back. */
import { loadFailure, readStored } from "../../components/codec.ts";
import { type SavedTween, TWEEN_CODEC } from "../../components/tween-codec.ts";
import { easingCurve } from "../../src/easing/easing.ts";
import { TweenHandle } from "./handle.ts";
import type { PlanContext } from "./plan/plan.ts";
import { clipOf } from "./plan/timing.ts";
import {
  type FieldTrack,
  type Playback,
  addFieldTrack,
  addTargetTrack,
  createPlayback,
  fieldTracksOf,
  isSavable,
} from "./records.ts";
import { activate } from "./step/activate.ts";
import { fieldTableFor, timeOf } from "./step/clock.ts";
import { retire } from "./step/retire.ts";
import { locate } from "./step/sampling.ts";
import type { TweenEntities } from "./tween-entities.ts";

export function saveTweens(entities: TweenEntities): void {
  const { columns } = entities.store;
  for (const playback of entities.current()) {
    TWEEN_CODEC.write(columns, playback.entity, toSaved(playback));
    playback.stored = columns.stored[playback.entity];
  }
}

/** Reads every tween that a load has written. If one can't be read it throws, with nothing changed. */
export function readLoadedTweens(entities: TweenEntities, context: PlanContext): Playback[] {
  const { store } = entities;
  const loaded: Playback[] = [];
  for (const entity of store.entities().toSorted((a, b) => a - b)) {
    const stored = store.columns.stored[entity];
    if (!stored || stored === entities.get(entity)?.stored) continue;
    try {
      const playback = fromSaved(readStored(TWEEN_CODEC, store.columns, entity), context);
      loaded.push(Object.assign(playback, { entity, stored }));
    } catch (error) {
      throw loadFailure(error, store.definition.name, entity);
    }
  }
  return loaded.sort((a, b) => a.order - b.order);
}

/** Starts loaded tweens, and cancels those whose entities they took, as in a rollback. */
export function startLoadedTweens(entities: TweenEntities, loaded: readonly Playback[]): void {
  for (const playback of loaded) {
    const replaced = entities.get(playback.entity);
    if (!replaced) continue;
    // A step of 0 s that shows a rolled-back world reports nothing of a tween that is still running in it.
    const isSameTween = replaced.stored?.[1] === playback.order;
    if (isSameTween) {
      replaced.clock.events.holdCancel(replaced.handle!);
      replaced.handle = undefined;
    }
    retire(replaced, "cancelled");
  }
  for (const playback of loaded) {
    if (playback.tracks.length === 0) entities.remove(playback);
    else activate(playback);
  }
}

function toSaved(playback: Playback): SavedTween {
  const { order, clock, timeScale, reversed, paused, play, name, timing, counted } = playback;
  const splines: number[] = [];
  const tracks = playback.tracks.filter(isSavable).map((track) => ({
    target: track.targetRecord!.target as number,
    begun: track.begun,
    rest: track.rest,
    clips: track.clips.map((clip) => ({ timing: clip, ease: clip.curve.description! })),
    fields: fieldTracksOf(track).map(({ claimed, field, values, spline }) => {
      if (field.accessor.splineOf) splines.push(spline);
      return { claimed, channel: field.key, values };
    }),
  }));
  const time = timeOf(playback);
  return {
    order,
    clock: clock.id,
    time,
    timeScale,
    reversed,
    paused,
    play,
    name,
    timing,
    counted,
    tracks,
    splines,
  };
}

function fromSaved(saved: SavedTween, context: PlanContext): Playback {
  const { order, time, timeScale, reversed, paused, play } = saved;
  const { targets } = context;
  const clock = context.clock(saved.clock);
  const { playhead } = clock.host;
  const playback = createPlayback(clock, saved.name, saved.timing, saved.counted);
  Object.assign(playback, { order, time, timeScale, reversed, paused, play });
  playback.handle = new TweenHandle(playback);
  let splinesRead = 0;
  for (const { target, begun, rest, clips, fields } of saved.tracks) {
    const record = targets.recordOf(target);
    const track = addTargetTrack(
      playback,
      record,
      clips.map(({ timing, ease }) => clipOf(timing, easingCurve(ease))),
    );
    // Its last write was at the saved time, which gives the pass.
    playhead.time = time;
    locate(track, playhead);
    Object.assign(track, { begun, rest, pass: playhead.pass });
    let last: FieldTrack | undefined;
    for (const { claimed, channel, values } of fields) {
      const splineOf = targets.channels.findLabelled(channel)?.splineOf;
      const spline = splineOf ? (saved.splines[splinesRead++] ?? splineOf(target)) : 0;
      if (record.removed) continue;
      const field = targets.channels.labelled(record, channel);
      last = addFieldTrack(track, last, field, values, fieldTableFor(clock, field.accessor));
      Object.assign(last, { claimed, spline });
    }
  }
  return playback;
}
