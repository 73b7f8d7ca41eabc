/*
 * A tween in a snapshot. Snapshots outlive releases, so a new layout needs a new version.
 *
 * stored:  version, order, clock, time, timeScale, reversed, paused, play, has a name,
 *          timing, counted timing, the number of tracks, and then for each track:
 *            begun, rest, the number of clips, the number of field tracks, a timing for each clip,
 *            and for each field track: claimed, then from, to, by and blend for each clip.
 *          A timing is start, duration, repeat, repeatDelay and yoyo.
 * targets: each track's entity.
 * words:   the name, and then for each track its clips' easings and its field tracks' channels.
 */
import { hasComponent } from "bitecs";
import type { TweenComponent } from "../../components/tween.ts";
import { easingCurve } from "../../src/easing/easing.ts";
import { SplineError } from "../../src/core/spline-error.ts";
import { TweenHandle } from "./handle.ts";
import { activate, retire } from "./step/lifecycle.ts";
import { locate } from "./step/sampling.ts";
import {
  addFieldTrack,
  addTargetTrack,
  createPlayback,
  isSavable,
  fieldTracksOf,
  type FieldTrack,
  type Playback,
} from "./playback.ts";
import type { TweenRuntime } from "./runtime.ts";
import { VALUES_PER_CLIP } from "./plan/clip-values.ts";
import { clipOf, type Timing } from "./plan/timing.ts";

const VERSION = 1;

export function saveTween(playback: Playback, columns: TweenComponent): void {
  const { entity, name } = playback;
  const tracks = playback.tracks.filter(isSavable);
  const stored = [VERSION, playback.order, playback.clock.id, playback.handle!.time];
  const words = [name ?? ""];
  const addTiming = ({ start, duration, repeat, repeatDelay, yoyo }: Timing): void => {
    stored.push(start, duration, repeat, repeatDelay, Number(yoyo));
  };
  stored.push(playback.timeScale, Number(playback.reversed), Number(playback.paused));
  stored.push(playback.play, Number(name !== undefined));
  addTiming(playback.timing);
  addTiming(playback.counted);
  stored.push(tracks.length);
  for (const track of tracks) {
    const { begun, rest, clips } = track;
    const fieldTracks = fieldTracksOf(track);
    stored.push(begun, rest, clips.length, fieldTracks.length);
    for (const clip of clips) {
      addTiming(clip);
      words.push(clip.curve.description!);
    }
    for (const { claimed, values, field } of fieldTracks) {
      stored.push(Number(claimed));
      for (const value of values) stored.push(value);
      words.push(field.key);
    }
  }
  columns.stored[entity] = playback.record = stored;
  columns.targets[entity] = tracks.map(({ targetRecord }) => targetRecord!.target as number);
  columns.words[entity] = words;
}

/**
 * Starts every tween whose record we did not write. It calls `accept` once all have been read, and
 * throws before that, with nothing changed, if one can't be.
 */
export function loadTweens(runtime: TweenRuntime, accept: () => void): void {
  const { world, components } = runtime.setup;
  const loaded: Playback[] = [];
  runtime.store.columns.stored.forEach((record, entity) => {
    if (!record || record === runtime.byEntity[entity]?.record) return;
    if (hasComponent(world, entity, components.Tween)) loaded.push(readTween(runtime, entity));
  });
  accept();

  // A load over the same entities, as in a rollback, replaces their tweens with no events.
  for (const { entity } of loaded) {
    const replaced = runtime.byEntity[entity];
    if (!replaced) continue;
    replaced.handle = undefined;
    retire(replaced, "cancelled");
  }
  for (const playback of loaded.sort((a, b) => a.order - b.order)) {
    if (playback.tracks.length === 0) runtime.dismiss(playback);
    else activate(playback);
  }
}

function readTween(runtime: TweenRuntime, entity: number): Playback {
  const { stored, targets, words } = runtime.store.columns;
  const nextNumber = readerOf(stored[entity], entity);
  const nextTarget = readerOf(targets[entity], entity);
  const nextWord = readerOf(words[entity], entity);
  const nextFlag = (): boolean => nextNumber() === 1;
  const nextTiming = (): Timing => ({
    start: nextNumber(),
    duration: nextNumber(),
    repeat: nextNumber(),
    repeatDelay: nextNumber(),
    yoyo: nextFlag(),
  });

  const version = nextNumber();
  if (version !== VERSION) {
    throw new SplineError(
      `the tween on entity ${entity} was saved as version ${version}, and this release reads ` +
        `version ${VERSION}; update bitecs-splines.`,
    );
  }
  const [order, clock, time, timeScale] = listOf(4, nextNumber);
  const [reversed, paused, play, named] = [nextFlag(), nextFlag(), nextNumber(), nextFlag()];
  const word = nextWord();
  const name = named ? word : undefined;
  const playback = createPlayback(runtime.clock(clock), name, nextTiming(), nextTiming());
  const record = stored[entity];
  Object.assign(playback, { order, time, timeScale, reversed, paused, play, entity, record });
  playback.handle = new TweenHandle(playback);

  listOf(nextNumber(), () => {
    const [begun, rest, clipCount, fieldCount] = listOf(4, nextNumber);
    const clips = listOf(clipCount, () => clipOf(nextTiming(), easingCurve(nextWord())));
    const targetRecord = runtime.recordOf(nextTarget());
    const track = addTargetTrack(playback, targetRecord, clips);
    Object.assign(track, { begun, rest });
    // Its last write was at the saved time, which tells the pass.
    runtime.playhead.time = time;
    locate(track, runtime.playhead);
    track.pass = runtime.playhead.pass;
    let fieldTrack: FieldTrack | undefined;
    listOf(fieldCount, () => {
      const [claimed, label, values] = [
        nextFlag(),
        nextWord(),
        listOf(clipCount * VALUES_PER_CLIP, nextNumber),
      ];
      if (targetRecord.removed) return;
      fieldTrack = addFieldTrack(
        track,
        fieldTrack,
        runtime.channels.labelled(targetRecord, label),
        values,
      );
      fieldTrack.claimed = claimed;
    });
  });
  return playback;
}

function readerOf<T>(list: readonly T[] | undefined, entity: number): () => T {
  let index = 0;
  return () => {
    if (list && index < list.length) return list[index++];
    throw new SplineError(`the saved tween on entity ${entity} is cut short; remove that entity.`);
  };
}

function listOf<T>(count: number, next: () => T): T[] {
  const list: T[] = [];
  while (list.length < count) list.push(next());
  return list;
}
