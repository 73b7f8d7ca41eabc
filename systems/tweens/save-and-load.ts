/* Turns running tweens into their saved form, and loaded ones back. */
import { loadFailure, readStored } from "../../components/codec.ts";
import {
  STORED_ORDER,
  type SavedShape,
  type SavedTrack,
  type SavedTween,
  TWEEN_CODEC,
} from "../../components/tween-codec.ts";
import { easingCurve } from "../../src/easing/easing.ts";
import { SplineError } from "../../src/core/spline-error.ts";
import { tweenExtensions } from "./extensions.ts";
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
import { keyframeShape } from "./shapes/keyframes.ts";
import type { Shape } from "./shapes/shape.ts";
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
    const isSameTween = replaced.stored?.[STORED_ORDER] === playback.order;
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
  const splines: number[] = [];
  const tracks = playback.tracks.filter(isSavable).map((track): SavedTrack => [
    track.targetRecord!.target as number,
    track.begun,
    track.endValue,
    track.clips.map((clip) => [clip, clip.curve.description!]),
    fieldTracksOf(track).map(({ claimed, field, values, shapes, spline }) => {
      if (field.accessor.splineOf) splines.push(spline);
      return [claimed, field.key, values, shapes?.map((shape) => shape?.saved)];
    }),
  ]);
  return [{ ...playback, time: timeOf(playback) }, playback.clock.id, tracks, splines];
}

function fromSaved([saved, clockId, tracks, splines]: SavedTween, context: PlanContext): Playback {
  const { targets } = context;
  const clock = context.clock(clockId);
  const { playhead } = clock.host;
  const playback = Object.assign(
    createPlayback(clock, saved.name, saved.timing, saved.repeatTiming, saved.delay),
    saved,
  );
  playback.handle = new TweenHandle(playback);
  let splinesRead = 0;
  for (const [target, begun, endValue, clips, fields] of tracks) {
    const record = targets.recordOf(target);
    const track = addTargetTrack(
      playback,
      record,
      clips.map(([timing, ease]) => clipOf(timing, easingCurve(ease), true)),
    );
    track.begun = begun;
    track.endValue = endValue;
    // Its last write was at the saved time, which gives the pass.
    playhead.time = saved.time;
    locate(track, playhead);
    track.pass = playhead.pass;
    let last: FieldTrack | undefined;
    for (const [claimed, channel, values, shapes] of fields) {
      const splineOf = targets.channels.findLabelled(channel)?.splineOf;
      const spline = splineOf ? (splines[splinesRead++] ?? splineOf(target)) : 0;
      if (record.removed) continue;
      const field = targets.channels.labelled(record, channel);
      last = addFieldTrack(track, last, field, values, fieldTableFor(clock, field.accessor));
      last.claimed = claimed;
      last.spline = spline;
      last.shapes = shapes?.map((shape) => shape && loadShape(shape, last!));
    }
  }
  return playback;
}

function loadShape([easeEach, numbers]: SavedShape, fieldTrack: FieldTrack): Shape {
  if (easeEach) return keyframeShape(easeEach, numbers);
  if (tweenExtensions.loadSpring) return tweenExtensions.loadSpring(fieldTrack, numbers);
  throw new SplineError("it is a spring, and this game never calls startSpring.");
}
