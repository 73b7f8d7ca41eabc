import { type WorldSetup, perWorld } from "../../components/world-setup.ts";
import { grown } from "../../src/core/typed-arrays.ts";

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

/** What an event is written from. */
export interface EventSource {
  readonly entity: number;
  readonly spline: { readonly entity: number };
  readonly sign: number;
  readonly secondsIntoStep: number;
  readonly count: number;
}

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
/** An event's cells are its entity, spline, marker, direction, time, count and type. */
const CELLS = 7;
const COUNT = 5;

/** One step's events, kept as numbers until they are read. */
export class EventLog implements Iterable<FollowEvent> {
  /** False from the start of a step until it returns, and so after one that threw. */
  wasHandedOut = true;
  /** Where each kind of event is, once one follower's repeats are being folded. */
  folds: Map<number, number> | undefined;
  /** The entities whose unread events are dropped. A marker is here as `~id`. */
  readonly #removed = new Set<number>();
  #cells = new Float64Array(CELLS * 256);
  #length = 0;
  #step = 0;

  get length(): number {
    return this.#length;
  }

  /** Starts a step. If the last one threw, its events were never returned, so they are kept. */
  begin(): void {
    let kept = 0;
    for (let at = 0; !this.wasHandedOut && at < this.#length * CELLS; at += CELLS) {
      if (!this.#isDropped(at)) this.#cells.copyWithin(CELLS * kept++, at, at + CELLS);
    }
    this.truncate(kept);
    this.#step++;
    this.wasHandedOut = false;
    if (this.#removed.size > 0) this.#removed.clear();
  }

  handOut(): Iterable<FollowEvent> {
    this.wasHandedOut = true;
    return this;
  }

  /** Takes back all but the first `length` events. */
  truncate(length: number): void {
    this.#length = length;
    this.folds = undefined;
  }

  dropEventsOf(entity: number): void {
    this.#removed.add(entity);
  }

  dropEventsAt(marker: number): void {
    this.#removed.add(~marker);
  }

  /** From now until `unfold`, a repeat adds to the count of the first of its kind. */
  fold(): void {
    this.folds ??= new Map();
  }

  unfold(): void {
    this.folds = undefined;
  }

  addLost(entity: number, spline: number, facing: number): void {
    this.add("lost", {
      entity,
      spline: { entity: spline },
      sign: facing < 0 ? -1 : 1,
      secondsIntoStep: 0,
      count: 1,
    });
  }

  /** `sense` is −1 to report the opposite direction to the source's. */
  add(type: FollowEventType, source: EventSource, marker = 0, sense = 1): void {
    const at = this.#length * CELLS;
    if (this.folds) {
      const kind = (marker || source.spline.entity) * TYPES.length + TYPES.indexOf(type);
      const first = this.folds.get(kind);
      if (first !== undefined) {
        this.#cells[first + COUNT] += source.count;
        return;
      }
      this.folds.set(kind, at);
    }
    if (at === this.#cells.length) this.#cells = grown(this.#cells, at * 2);
    const cells = this.#cells;
    cells[at] = source.entity;
    cells[at + 1] = source.spline.entity;
    cells[at + 2] = marker;
    cells[at + 3] = source.sign * sense;
    cells[at + 4] = source.secondsIntoStep;
    cells[at + COUNT] = source.count;
    cells[at + 6] = TYPES.indexOf(type);
    this.#length++;
  }

  *[Symbol.iterator](): Iterator<FollowEvent> {
    const step = this.#step;
    for (let index = 0; index < this.#length && step === this.#step; index++) {
      const cells = this.#cells;
      const at = index * CELLS;
      const entity = cells[at] | 0;
      const marker = cells[at + 2] | 0;
      if (this.#isDropped(at)) continue;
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

  #isDropped(at: number): boolean {
    return this.#removed.has(this.#cells[at] | 0) || this.#removed.has(~this.#cells[at + 2]);
  }
}

export const eventLogOf: (setup: WorldSetup) => EventLog = /* @__PURE__ */ perWorld(
  () => new EventLog(),
);
