/*
 * A tween in a snapshot, version 1.
 *
 * stored:  version, order, clock, time, timeScale, reversed, paused, play, has a name,
 *          timing, counted timing, the number of tracks, and then for each track:
 *            begun, rest, the number of clips, the number of fields, a timing for each clip,
 *            and for each field: claimed, then from, to, by and blend for each clip.
 *          A timing is start, duration, repeat, repeatDelay and yoyo.
 * targets: each track's entity, then `splines`.
 * words:   the name, and then for each track its clips' easings and its fields' channels.
 */
import type { Codec } from "./codec.ts";
import type { TweenComponent } from "./tween.ts";

export interface SavedTiming {
  readonly start: number;
  readonly duration: number;
  readonly repeat: number;
  readonly repeatDelay: number;
  readonly yoyo: boolean;
}

export interface SavedTrack {
  readonly target: number;
  readonly begun: number;
  readonly rest: number;
  readonly clips: readonly { readonly timing: SavedTiming; readonly ease: string }[];
  readonly fields: readonly {
    readonly claimed: boolean;
    readonly channel: string;
    readonly values: number[];
  }[];
}

/** The members mean what those of a running tween do. */
export interface SavedTween {
  readonly order: number;
  readonly clock: number;
  readonly time: number;
  readonly timeScale: number;
  readonly reversed: boolean;
  readonly paused: boolean;
  readonly play: number;
  readonly name: string | undefined;
  readonly timing: SavedTiming;
  readonly counted: SavedTiming;
  readonly tracks: readonly SavedTrack[];
  /** The spline of each field that is a distance on one, in order. Older saves have none. */
  readonly splines: readonly number[];
}

const VALUES_PER_CLIP = 4;

export const TWEEN_CODEC: Codec<TweenComponent, SavedTween> = { readers: [readVersion1], write };

function write(columns: TweenComponent, entity: number, tween: SavedTween): void {
  const { name, tracks } = tween;
  const stored = [1, tween.order, tween.clock, tween.time, tween.timeScale];
  const words = [name ?? ""];
  const addTiming = ({ start, duration, repeat, repeatDelay, yoyo }: SavedTiming): void => {
    stored.push(start, duration, repeat, repeatDelay, Number(yoyo));
  };
  stored.push(Number(tween.reversed), Number(tween.paused), tween.play, Number(name !== undefined));
  addTiming(tween.timing);
  addTiming(tween.counted);
  stored.push(tracks.length);
  for (const { begun, rest, clips, fields } of tracks) {
    stored.push(begun, rest, clips.length, fields.length);
    for (const { timing, ease } of clips) {
      addTiming(timing);
      words.push(ease);
    }
    for (const { claimed, channel, values } of fields) {
      stored.push(Number(claimed));
      for (const value of values) stored.push(value);
      words.push(channel);
    }
  }
  columns.stored[entity] = stored;
  columns.targets[entity] = tracks.map(({ target }) => target).concat(tween.splines);
  columns.words[entity] = words;
}

function readVersion1(columns: TweenComponent, entity: number): SavedTween | undefined {
  const stored = columns.stored[entity] ?? [];
  const targets = columns.targets[entity] ?? [];
  const words = columns.words[entity] ?? [];
  let [numbersRead, wordsRead, isSound] = [1, 0, true];
  const check = (holds: boolean): boolean => (isSound &&= holds);
  const number = (least = -Infinity, most = Infinity): number => {
    const value = stored[numbersRead++];
    check(value >= least && value <= most);
    return value;
  };
  const count = (least: number, most = stored.length): number => {
    const value = number(least, most);
    return check(Number.isInteger(value)) ? value : 0;
  };
  const flag = (): boolean => number() === 1;
  const word = (): string => words[wordsRead++];
  const listOf = <T>(length: number, read: (index: number) => T): T[] =>
    Array.from({ length }, (_, index) => read(index));
  const readTiming = (): SavedTiming => ({
    start: number(0),
    duration: number(0),
    repeat: number(0),
    repeatDelay: number(0),
    yoyo: flag(),
  });

  const readTrack = (index: number): SavedTrack => {
    const [begun, rest, clipCount, fieldCount] = [count(0), number(), count(1), count(0)];
    check(begun <= clipCount && index < targets.length);
    const clips = listOf(clipCount, () => ({ timing: readTiming(), ease: word() }));
    const fields = listOf(fieldCount, () => {
      const claimed = flag();
      const values = stored.slice(numbersRead, (numbersRead += clipCount * VALUES_PER_CLIP));
      check(areSoundValues(values, begun));
      return { claimed, channel: word(), values };
    });
    return { target: targets[index], begun, rest, clips, fields };
  };

  const [order, clock, time] = [number(), count(0, Number.MAX_SAFE_INTEGER), number()];
  const [timeScale, reversed, paused] = [number(0, Number.MAX_VALUE), flag(), flag()];
  const [play, isNamed, name] = [number(), flag(), word()];
  const [timing, counted] = [readTiming(), readTiming()];
  const tracks = listOf(count(0), readTrack);
  if (!check(numbersRead <= stored.length && wordsRead <= words.length)) return undefined;
  const splines = targets.slice(tracks.length);
  return {
    order,
    clock,
    time,
    timeScale,
    reversed,
    paused,
    play,
    name: isNamed ? name : undefined,
    timing,
    counted,
    tracks,
    splines,
  };
}

/** NaN marks a value that is not known yet. A clip that has begun knows both ends, and any other knows one value. */
function areSoundValues(values: readonly number[], begun: number): boolean {
  for (let at = 0; at < values.length; at += VALUES_PER_CLIP) {
    const [hasFrom, hasTo, hasBy] = [0, 1, 2].map((part) => !Number.isNaN(values[at + part]));
    const isKnown = at < begun * VALUES_PER_CLIP ? hasFrom && hasTo : hasFrom || hasTo || hasBy;
    if (!isKnown || Math.abs(values[at + 2]) === Infinity) return false;
  }
  return true;
}
