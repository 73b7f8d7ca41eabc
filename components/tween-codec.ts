/*
 * A tween in a snapshot, version 1. The names are those of a running tween's records.
 *
 * stored:  version, order, clock, time, timeScale, reversed, paused, reportedPlay, has a name,
 *          timing, repeatTiming, the number of tracks, and then for each track:
 *            begun, endValue, the number of clips, the number of fields, a timing for each clip,
 *            and for each field: claimed, then from, to, by and blend for each clip.
 *          A timing is start, duration, repeat, repeatDelay and yoyo.
 * targets: each track's entity, then `splines`.
 * words:   the name, and then for each track its clips' easings and its fields' channels.
 *
 * Version 3 is written only for a tween that version 1 can't hold. No release wrote a version 2. It adds:
 *   after "has a name":  the delay, the number of labels and their times, with their names in `words`,
 *                        and the number of nested timelines and their timings, outermost first;
 *   after each timing:   the nested timeline that holds it, counted from 1, or 0;
 *   after a field's values, for each clip: how many numbers its shape has, or 0, and those numbers.
 *                        A shape also has a word, before the field's channel.
 */
import { type Codec, readStored } from "./codec.ts";
import type { TweenComponent } from "./tween.ts";

interface SavedTiming {
  readonly start: number;
  readonly duration: number;
  readonly repeat: number;
  readonly repeatDelay: number;
  readonly yoyo: boolean;
  readonly nest: SavedTiming | undefined;
}

interface SavedPlayback {
  readonly order: number;
  readonly time: number;
  readonly timeScale: number;
  readonly reversed: boolean;
  readonly paused: boolean;
  readonly reportedPlay: number;
  readonly name: string | undefined;
  readonly delay: number;
  readonly labels: Map<string, number> | undefined;
  readonly timing: SavedTiming;
  readonly repeatTiming: SavedTiming;
}

type SavedClip = readonly [timing: SavedTiming, ease: string];
/** Keyframes, with the easing of their stretches, or a spring, with an empty word. */
export type SavedShape = readonly [easeEach: string, numbers: number[]];
type SavedField = readonly [
  claimed: boolean,
  channel: string,
  values: number[],
  shapes: readonly (SavedShape | undefined)[] | undefined,
];
export type SavedTrack = readonly [
  target: number,
  begun: number,
  endValue: number,
  clips: readonly SavedClip[],
  fields: readonly SavedField[],
];

/** `splines` has the spline of each field that is a distance on one. Older saves have none. */
export type SavedTween = readonly [
  playback: SavedPlayback,
  clock: number,
  tracks: readonly SavedTrack[],
  splines: readonly number[],
];

/** The index in `stored` of a tween's `order`. */
export const STORED_ORDER = 1;
/** A clip's from, to, by and blend. */
export const VALUES_PER_CLIP = 4;

export const TWEEN_CODEC: Codec<TweenComponent, SavedTween> = {
  // Version 2 is refused as one that this release does not know.
  readers: [read, (columns, entity) => readStored({ readers: [], write }, columns, entity), read],
  write,
};

function write(
  columns: TweenComponent,
  entity: number,
  [playback, clock, tracks, splines]: SavedTween,
): void {
  const { order, time, timeScale, reversed, paused, reportedPlay, name, timing, repeatTiming } =
    playback;
  const { delay, labels } = playback;
  const nests = new Map<SavedTiming | undefined, number>();
  const addNest = ({ nest }: SavedTiming): void => {
    if (!nest || nests.has(nest)) return;
    addNest(nest);
    nests.set(nest, nests.size + 1);
  };
  for (const [, , , clips] of tracks) for (const [clip] of clips) addNest(clip);
  const isVersion3 =
    labels ||
    nests.size > 0 ||
    delay !== repeatTiming.start ||
    tracks.some(([, , , , fields]) => fields.some(([, , , shapes]) => shapes));
  const stored = [
    isVersion3 ? 3 : 1,
    order,
    clock,
    time,
    timeScale,
    +reversed,
    +paused,
    reportedPlay,
    +(name !== undefined),
  ];
  const words = [name ?? ""];
  const addTiming = ({ start, duration, repeat, repeatDelay, yoyo, nest }: SavedTiming): void => {
    stored.push(start, duration, repeat, repeatDelay, +yoyo);
    if (isVersion3) stored.push(nests.get(nest) ?? 0);
  };
  if (isVersion3) {
    stored.push(delay, labels?.size ?? 0);
    labels?.forEach((labelTime, label) => {
      stored.push(labelTime);
      words.push(label);
    });
    stored.push(nests.size);
    for (const nest of nests.keys()) addTiming(nest!);
  }
  addTiming(timing);
  addTiming(repeatTiming);
  stored.push(tracks.length);
  for (const [, begun, endValue, clips, fields] of tracks) {
    stored.push(begun, endValue, clips.length, fields.length);
    for (const [clipTiming, ease] of clips) {
      addTiming(clipTiming);
      words.push(ease);
    }
    for (const [claimed, channel, values, shapes] of fields) {
      stored.push(+claimed);
      for (const value of values) stored.push(value);
      for (let clip = 0; isVersion3 && clip < clips.length; clip++) {
        const [word, numbers = []] = shapes?.[clip] ?? [];
        stored.push(numbers.length);
        for (const value of numbers) stored.push(value);
        if (word !== undefined) words.push(word);
      }
      words.push(channel);
    }
  }
  columns.stored[entity] = stored;
  columns.targets[entity] = tracks.map(([target]) => target).concat(splines);
  columns.words[entity] = words;
}

function read(columns: TweenComponent, entity: number): SavedTween | undefined {
  const stored = columns.stored[entity]!;
  const targets = columns.targets[entity] ?? [];
  const words = columns.words[entity] ?? [];
  const isVersion3 = stored?.[0] === 3;
  const nests: SavedTiming[] = [];
  let numbersRead = 1;
  let wordsRead = 0;
  let isSound = true;
  /** Once anything is out of range, every number reads as 0, so that no list grows long. */
  const number = (least = 0, most = Infinity): number => {
    const value = stored[numbersRead++];
    isSound &&= value >= least && value <= most;
    return isSound ? value : 0;
  };
  const flag = (): boolean => number() === 1;
  const word = (): string => words[wordsRead++];
  const listOf = <T>(length: number, read: (_: unknown, index: number) => T): T[] =>
    Array.from({ length }, read);
  const readTiming = (): SavedTiming => ({
    start: number(),
    duration: number(),
    repeat: number(),
    repeatDelay: number(),
    yoyo: flag(),
    nest: isVersion3 ? nests[number(0, nests.length) - 1] : undefined,
  });
  const finite = (): number => number(-Number.MAX_VALUE, Number.MAX_VALUE);
  const readShape = (): SavedShape | undefined => {
    const numbers = listOf(number(0, stored.length), finite);
    return numbers.length > 0 ? [word(), numbers] : undefined;
  };

  const [order, clock] = [number(), number()];
  const state = {
    order,
    time: number(-Infinity),
    timeScale: number(0, Number.MAX_VALUE),
    reversed: flag(),
    paused: flag(),
    reportedPlay: number(),
    name: flag() ? word() : void word(),
  };
  let delay: number | undefined;
  let labels: Map<string, number> | undefined;
  if (isVersion3) {
    delay = number();
    const entries = listOf(number(0, words.length), () => [word(), number()] as const);
    if (entries.length > 0) labels = new Map(entries);
    listOf(number(0, stored.length), () => nests.push(readTiming()));
  }
  const [timing, repeatTiming] = [readTiming(), readTiming()];
  const playback = { ...state, delay: delay ?? repeatTiming.start, labels, timing, repeatTiming };
  const tracks = listOf(number(0, targets.length), (_, index): SavedTrack => {
    const [begun, endValue] = [number(), number(-1)];
    const [clipCount, fieldCount] = [number(1, words.length), number(0, words.length)];
    const clips = listOf(clipCount, (): SavedClip => [readTiming(), word()]);
    const fields = listOf(fieldCount, (): SavedField => {
      const claimed = flag();
      const values = stored.slice(numbersRead, (numbersRead += clips.length * VALUES_PER_CLIP));
      isSound &&= clips.every((_clip, clip) =>
        isSoundClip(
          values.slice(clip * VALUES_PER_CLIP, (clip + 1) * VALUES_PER_CLIP),
          clip < begun,
        ),
      );
      const shapes = isVersion3 ? clips.map(readShape) : [];
      return [claimed, word(), values, shapes.some(Boolean) ? shapes : undefined];
    });
    isSound &&= begun <= clips.length && Number.isInteger(begun);
    return [targets[index], begun, endValue, clips, fields];
  });
  isSound &&= numbersRead <= stored.length && wordsRead <= words.length;
  return isSound ? [playback, clock, tracks, targets.slice(tracks.length)] : undefined;
}

/** NaN marks a value that is not known yet. A clip that has begun knows both of its ends. */
function isSoundClip([from, to, by]: readonly number[], hasBegun: boolean): boolean {
  if (hasBegun) return !Number.isNaN(from) && !Number.isNaN(to);
  return [from, to, by].some(Number.isFinite) && Math.abs(by) !== Infinity;
}
