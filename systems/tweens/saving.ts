/*
 * A tween in a snapshot. Snapshots outlive releases, so a new layout needs a new version.
 *
 * stored:  version, order, clock, time, timeScale, reversed, paused, play, has a name,
 *          timing, counted timing, the number of strands, and then for each strand:
 *            begun, rest, the number of cues, the number of lanes, a timing for each cue,
 *            and for each lane: claimed, then from, to, by and blend for each cue.
 *          A timing is start, duration, repeat, repeatDelay and yoyo.
 * targets: each strand's entity.
 * words:   the name, and then for each strand its cues' easings and its lanes' channels.
 */
import { hasComponent } from "bitecs";
import type { TweenComponent } from "../../components/tween.ts";
import { easingCurve } from "../../src/easing/easing.ts";
import { SplineError } from "../../src/core/spline-error.ts";
import { TweenHandle } from "./handle.ts";
import { activate, retire } from "./lifecycle.ts";
import { locate } from "./painting.ts";
import {
  addLane,
  addStrand,
  createPlayback,
  isSavable,
  lanesOf,
  type Lane,
  type Playback,
} from "./playback.ts";
import type { TweenRuntime } from "./runtime.ts";
import { SPAN } from "./spans.ts";
import { cueOf, type Timing } from "./timing.ts";

const VERSION = 1;

export function saveTween(playback: Playback, columns: TweenComponent): void {
  const { entity, name } = playback;
  const strands = playback.strands.filter(isSavable);
  const stored = [VERSION, playback.order, playback.clock.id, playback.handle!.time];
  const words = [name ?? ""];
  const addTiming = ({ start, duration, repeat, repeatDelay, yoyo }: Timing): void => {
    stored.push(start, duration, repeat, repeatDelay, Number(yoyo));
  };
  stored.push(playback.timeScale, Number(playback.reversed), Number(playback.paused));
  stored.push(playback.play, Number(name !== undefined));
  addTiming(playback.timing);
  addTiming(playback.counted);
  stored.push(strands.length);
  for (const strand of strands) {
    const { begun, rest, cues } = strand;
    const lanes = lanesOf(strand);
    stored.push(begun, rest, cues.length, lanes.length);
    for (const cue of cues) {
      addTiming(cue);
      words.push(cue.curve.description!);
    }
    for (const { claimed, spans, field } of lanes) {
      stored.push(Number(claimed));
      for (const value of spans) stored.push(value);
      words.push(field.key);
    }
  }
  columns.stored[entity] = playback.record = stored;
  columns.targets[entity] = strands.map(({ subject }) => subject!.target as number);
  columns.words[entity] = words;
}

/**
 * Starts every tween whose record we did not write. It calls `accept` once all have been read, and
 * throws before that, with nothing changed, if one can't be.
 */
export function loadTweens(runtime: TweenRuntime, accept: () => void): void {
  const { world, components } = runtime.state;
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
    if (playback.strands.length === 0) runtime.dismiss(playback);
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
    const [begun, rest, cueCount, laneCount] = listOf(4, nextNumber);
    const cues = listOf(cueCount, () => cueOf(nextTiming(), easingCurve(nextWord())));
    const subject = runtime.subjectOf(nextTarget());
    const strand = addStrand(playback, subject, cues);
    Object.assign(strand, { begun, rest });
    // Its last write was at the saved time, which tells the pass.
    runtime.playhead.time = time;
    locate(strand, runtime.playhead);
    strand.pass = runtime.playhead.pass;
    let lane: Lane | undefined;
    listOf(laneCount, () => {
      const [claimed, label, spans] = [nextFlag(), nextWord(), listOf(cueCount * SPAN, nextNumber)];
      if (subject.removed) return;
      lane = addLane(strand, lane, runtime.channels.labelled(subject, label), spans);
      lane.claimed = claimed;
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
