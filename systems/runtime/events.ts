import { grownColumn } from "../../components/columns.ts";

/** Something that a follower or a trailer met during a step. */
export interface FollowEvent {
  /**
   * - `"end"`: a `"once"` follower came to the end and took no link.
   * - `"start"`: a `"once"` follower backed into the start.
   * - `"enter"`: its wait at a negative distance ended.
   * - `"lap"`: a `"loop"` follower came to the seam, either way.
   * - `"turn"`: a `"pingPong"` follower came to an end.
   * - `"marker"`: it came to `marker`.
   * - `"junction"`: it took a link on to `spline`.
   * - `"lost"`: its spline was removed, or a trailer's leader was.
   */
  type: "end" | "start" | "enter" | "lap" | "turn" | "marker" | "junction" | "lost";
  entity: number;
  /** The spline that it was then on. A follower that has lost its spline reports 0. */
  spline: number;
  /** The marker's entity, on a `"marker"` event alone. */
  marker?: number;
  /** 1 if it was travelling toward the end of the spline, and −1 if toward the start. */
  direction: number;
  /** Seconds into the step. */
  time: number;
  /** 1, unless a step of more than 64 laps folded repeats into this one. */
  count: number;
}

export type FollowEventType = FollowEvent["type"];

/** What an event is written from. Passing its fractions as arguments would make garbage. */
export interface EventSource {
  readonly entity: number;
  readonly spline: number;
  readonly sign: number;
  readonly time: number;
  readonly count: number;
}

/** What can fire once folding has begun, which is after any `"enter"` or `"lost"`. */
const FOLDABLE: readonly FollowEventType[] = ["marker", "junction", "lap", "turn", "end", "start"];

const TYPES: readonly FollowEventType[] = [
  "lap",
  "marker",
  "end",
  "start",
  "enter",
  "turn",
  "junction",
  "lost",
];
const CELLS = 7;
const COUNT = 5;

/** One step's events, kept as numbers until they are read. */
export class EventLog implements Iterable<FollowEvent> {
  readonly #removed: Set<number>;
  #cells = new Float64Array(CELLS * 256);
  #length = 0;
  #step = 0;
  /** Where each kind of event is, once one follower's repeats are being folded. */
  #folds: Map<number, number> | undefined;

  /** `removed` holds the entities whose events are dropped, and markers as `~id`. */
  constructor(removed: Set<number>) {
    this.#removed = removed;
  }

  begin(): void {
    this.#length = 0;
    this.#step++;
    this.#folds = undefined;
    if (this.#removed.size > 0) this.#removed.clear();
  }

  /** From now until `unfold`, a repeat adds to the count of the first of its kind. */
  fold(): void {
    this.#folds ??= new Map();
  }

  unfold(): void {
    this.#folds = undefined;
  }

  /** `sense` is −1 to report the opposite direction to the source's. */
  add(type: FollowEventType, source: EventSource, marker = 0, sense = 1): void {
    const at = this.#length * CELLS;
    if (this.#folds) {
      const kind = (marker || source.spline) * FOLDABLE.length + FOLDABLE.indexOf(type);
      const first = this.#folds.get(kind);
      if (first !== undefined) {
        this.#cells[first + COUNT] += source.count;
        return;
      }
      this.#folds.set(kind, at);
    }
    if (at === this.#cells.length) this.#cells = grownColumn(this.#cells, at * 2);
    const cells = this.#cells;
    cells[at] = source.entity;
    cells[at + 1] = source.spline;
    cells[at + 2] = marker;
    cells[at + 3] = source.sign * sense;
    cells[at + 4] = source.time;
    cells[at + COUNT] = source.count;
    cells[at + 6] = TYPES.indexOf(type);
    this.#length++;
  }

  *[Symbol.iterator](): Iterator<FollowEvent> {
    const step = this.#step;
    const removed = this.#removed;
    for (let index = 0; index < this.#length && step === this.#step; index++) {
      const cells = this.#cells;
      const at = index * CELLS;
      const entity = cells[at] | 0;
      const marker = cells[at + 2] | 0;
      if (removed.has(entity) || removed.has(~marker)) continue;
      const event: FollowEvent = {
        type: TYPES[cells[at + 6]],
        entity,
        spline: cells[at + 1] | 0,
        direction: cells[at + 3] | 0,
        time: cells[at + 4],
        count: cells[at + COUNT],
      };
      if (marker) event.marker = marker;
      yield event;
    }
  }
}
