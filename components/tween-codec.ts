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
 */
import type { Codec } from "./codec.ts";
import type { TweenComponent } from "./tween.ts";

interface SavedTiming {
  readonly start: number;
  readonly duration: number;
  readonly repeat: number;
  readonly repeatDelay: number;
  readonly yoyo: boolean;
}

interface SavedPlayback {
  readonly order: number;
  readonly time: number;
  readonly timeScale: number;
  readonly reversed: boolean;
  readonly paused: boolean;
  readonly reportedPlay: number;
  readonly name: string | undefined;
  readonly timing: SavedTiming;
  readonly repeatTiming: SavedTiming;
}

type SavedClip = readonly [timing: SavedTiming, ease: string];
type SavedField = readonly [claimed: boolean, channel: string, values: number[]];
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

export const TWEEN_CODEC: Codec<TweenComponent, SavedTween> = { readers: [readVersion1], write };

function write(
  columns: TweenComponent,
  entity: number,
  [playback, clock, tracks, splines]: SavedTween,
): void {
  const { order, time, timeScale, reversed, paused, reportedPlay, name, timing, repeatTiming } =
    playback;
  const stored = [
    1,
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
  const addTiming = ({ start, duration, repeat, repeatDelay, yoyo }: SavedTiming): void => {
    stored.push(start, duration, repeat, repeatDelay, +yoyo);
  };
  addTiming(timing);
  addTiming(repeatTiming);
  stored.push(tracks.length);
  for (const [, begun, endValue, clips, fields] of tracks) {
    stored.push(begun, endValue, clips.length, fields.length);
    for (const [clipTiming, ease] of clips) {
      addTiming(clipTiming);
      words.push(ease);
    }
    for (const [claimed, channel, values] of fields) {
      stored.push(+claimed);
      for (const value of values) stored.push(value);
      words.push(channel);
    }
  }
  columns.stored[entity] = stored;
  columns.targets[entity] = tracks.map(([target]) => target).concat(splines);
  columns.words[entity] = words;
}

function readVersion1(columns: TweenComponent, entity: number): SavedTween | undefined {
  const stored = columns.stored[entity]!;
  const targets = columns.targets[entity] ?? [];
  const words = columns.words[entity] ?? [];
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
  });

  const [order, clock] = [number(), number()];
  const playback = {
    order,
    time: number(-Infinity),
    timeScale: number(0, Number.MAX_VALUE),
    reversed: flag(),
    paused: flag(),
    reportedPlay: number(),
    name: flag() ? word() : void word(),
    timing: readTiming(),
    repeatTiming: readTiming(),
  };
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
      return [claimed, word(), values];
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
