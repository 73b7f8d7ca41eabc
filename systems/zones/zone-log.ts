import { type WorldSetup, perWorld } from "../../components/world-setup.ts";
import { followerIndexOf } from "../follow/follower-index.ts";
import { EventLog, type EventSource, eventLogOf } from "../runtime/event-log.ts";
import type { Feature } from "../runtime/feature.ts";
import { zoneIndexOf } from "./zone-index.ts";

/** A follower came into a zone, or went out of it. For each follower and zone, the two alternate. */
export interface ZoneEvent {
  type: "enter" | "leave";
  entity: number;
  zone: number;
  /** Seconds into the step. */
  time: number;
  /** 1, unless a step of more than 64 laps folded repeats into this one. */
  count: number;
}

/** One follower's crossings of one zone's edges, once they have become too many to list. */
interface Fold {
  readonly firstEnters: boolean;
  readonly firstTime: number;
  secondTime: number;
  crossings: number;
  lastEnters: boolean;
  lastTime: number;
}

/** One step's zone events. They are kept in an `EventLog`, with the zone as the marker and `"end"` for leaving. */
export class ZoneLog implements Feature, Iterable<ZoneEvent> {
  readonly #log = new EventLog();
  readonly #stepLog: EventLog;
  /** The events of the journeys that have finished. One that threw leaves more. */
  #finished = 0;
  #folds: Map<number, Fold> | undefined;

  constructor(setup: WorldSetup) {
    this.#stepLog = eventLogOf(setup);
    followerIndexOf(setup).store.removed.listen((entity) => this.#log.dropEventsOf(entity));
    zoneIndexOf(setup).store.removed.listen((zone) => this.#log.dropEventsAt(zone));
  }

  /** If the last step threw, nobody read its events, so they are kept. */
  sync(): void {
    this.#log.wasHandedOut = this.#stepLog.wasHandedOut;
  }

  beforeMove(): void {
    this.#log.begin();
    this.#finished = this.#log.length;
  }

  afterMove(): void {
    this.beginJourney();
  }

  beginJourney(): void {
    this.#log.truncate(this.#finished);
    this.#folds = undefined;
  }

  /** Once the step's own log folds this journey's events, crossings are counted and not listed. */
  addCrossing(source: EventSource, zone: number, enters: boolean): void {
    if (this.#stepLog.folds) this.#folds ??= new Map();
    if (!this.#folds) return this.#log.add(enters ? "enter" : "end", source, zone);
    const time = source.secondsIntoStep;
    const fold = this.#folds.get(zone) ?? {
      firstEnters: enters,
      firstTime: time,
      secondTime: NaN,
      crossings: 0,
      lastEnters: enters,
      lastTime: time,
    };
    if (fold.crossings > 0 && Number.isNaN(fold.secondTime)) fold.secondTime = time;
    fold.crossings += source.count;
    fold.lastEnters = enters;
    fold.lastTime = time;
    this.#folds.set(zone, fold);
  }

  /** Whole visits are folded, and an odd crossing comes last, so that the events still alternate. */
  finishJourney(source: EventSource): void {
    if (this.#folds) {
      const events = [...this.#folds].flatMap(([zone, fold]) => {
        const { firstEnters, lastEnters } = fold;
        const count = Math.floor(fold.crossings / 2);
        return [
          { zone, enters: firstEnters, secondsIntoStep: fold.firstTime, count },
          { zone, enters: !firstEnters, secondsIntoStep: fold.secondTime, count },
          {
            zone,
            enters: lastEnters,
            secondsIntoStep: fold.lastTime,
            count: +(firstEnters === lastEnters),
          },
        ].filter((event) => event.count > 0);
      });
      const { entity, spline, sign } = source;
      this.#folds = undefined;
      for (const event of events.sort((a, b) => a.secondsIntoStep - b.secondsIntoStep)) {
        this.addCrossing({ entity, spline, sign, ...event }, event.zone, event.enters);
      }
    }
    this.#finished = this.#log.length;
  }

  *[Symbol.iterator](): Iterator<ZoneEvent> {
    for (const { type, entity, marker, time, count } of this.#log) {
      yield { type: type === "enter" ? type : "leave", entity, zone: marker!, time, count };
    }
  }
}

export const zoneLogOf: (setup: WorldSetup) => ZoneLog = /* @__PURE__ */ perWorld(
  (setup) => new ZoneLog(setup),
);
