import { PATH_TRACKER } from "../../components/path-tracker.ts";
import { type WorldSetup, storeOf } from "../../components/world-setup.ts";
import { markerIndexOf } from "../markers/marker-index.ts";
import { EventLog } from "../runtime/event-log.ts";
import {
  type EventPoint,
  type EventPointIndex,
  eventPointIndexOf,
  lastPointAtOrBefore,
} from "../splines/event-points.ts";
import type { SplineCache } from "../splines/spline-cache.ts";

/** How one tracker went along its spline in a step. */
export interface Passage {
  readonly from: number;
  readonly to: number;
  /** 1 if it crossed the seam forward, −1 if backward, and otherwise 0. */
  readonly lapped: number;
  readonly dt: number;
}

/** One step's tracker events. */
export class TrackerLog {
  readonly events: EventLog = new EventLog();
  readonly #eventPoints: EventPointIndex;

  constructor(setup: WorldSetup) {
    this.#eventPoints = eventPointIndexOf(setup);
    storeOf(setup, PATH_TRACKER).removed.listen((entity) => this.events.dropEventsOf(entity));
    markerIndexOf(setup).store.removed.listen((marker) => this.events.dropEventsAt(marker));
  }

  /** Logs the markers that it came to and the seam that it crossed, as if its speed were steady. */
  addPassed(entity: number, spline: SplineCache, { from, to, lapped, dt }: Passage): void {
    const { length, shape } = spline;
    const moved = to + lapped * length - from;
    if (moved === 0) return;
    const sign = Math.sign(moved);
    const source = { entity, spline, sign, secondsIntoStep: 0, count: 1 };
    const { points, seam } = this.#eventPoints.of(spline).forward;

    /** Goes from `start` to `end`, having covered `before` already. */
    const pass = (start: number, end: number, before: number): void => {
      let index = lastPointAtOrBefore(points, { at: start });
      if (sign > 0 || points[index].at === start) index += sign;
      for (; points[index] && sign * (end - points[index].at) >= 0; index += sign) {
        const { at } = points[index];
        const point: EventPoint =
          shape.isClosed && (at === 0 || at === length) ? seam : points[index];
        source.secondsIntoStep =
          dt * Math.min((before + Math.abs(at - start)) / Math.abs(moved), 1);
        for (const marker of point.markers)
          if (marker > 0) this.events.add("marker", source, marker);
      }
    };

    if (lapped === 0) return pass(from, to, 0);
    const [far, near] = sign > 0 ? [length, 0] : [0, length];
    pass(from, far, 0);
    this.events.add("lap", source);
    pass(near, to, Math.abs(far - from));
  }
}
