import { STATELESS_CODEC, readStored } from "../../components/codec.ts";
import type { ComponentStore } from "../../components/component-store.ts";
import type { Outputs } from "../../components/outputs.ts";
import { PATH_TRACKER, type PathTrackerComponent } from "../../components/path-tracker.ts";
import { type WorldSetup, perWorld, storeOf } from "../../components/world-setup.ts";
import { type Vec3, vec3 } from "../../src/core/vector.ts";
import { dot, gapBetween, magnitude, subtract } from "../../src/core/vector-algebra.ts";
import { newFrame } from "../../src/queries/frames.ts";
import { trackNearest } from "../../src/queries/nearest-around.ts";
import { readPosition } from "../placement/positions.ts";
import type { Feature } from "../runtime/feature.ts";
import { type SplineCache, clampDistance, onSpline } from "../splines/spline-cache.ts";
import { type SplineIndex, splineIndexOf } from "../splines/spline-index.ts";
import { TrackerLog } from "./tracker-log.ts";

const frame = /* @__PURE__ */ newFrame();
const gap = /* @__PURE__ */ vec3();

/** Measures trackers against their splines. It never writes a position. */
export class TrackerMeter implements Feature {
  readonly store: ComponentStore<PathTrackerComponent>;
  readonly log: TrackerLog;
  readonly #columns: PathTrackerComponent;
  readonly #outputs: Outputs;
  readonly #splines: SplineIndex;

  constructor(setup: WorldSetup) {
    this.store = storeOf(setup, PATH_TRACKER);
    this.log = new TrackerLog(setup);
    this.#columns = this.store.columns;
    this.#outputs = setup.outputs;
    this.#splines = splineIndexOf(setup);
  }

  load(entity: number): void {
    readStored(STATELESS_CODEC, this.#columns, entity);
  }

  /** Follows a tracker from its last place, and logs what it has passed. A new one is only found. */
  measure(entity: number, dt: number): void {
    const { distance, laps, lastSpline, lastLength } = this.#columns;
    const spline = this.#splines.get(this.#columns.spline[entity]);
    const position = readPosition(this.#outputs, entity);
    // The user may have written its spline through an array that they kept.
    if (!spline || !position) return this.store.idsChanged.emit(entity);
    if (lastSpline[entity] !== spline.entity || !Number.isFinite(distance[entity])) {
      return this.#settle(entity, spline, position, spline.shape.nearest(position).distance);
    }
    const { length, shape } = spline;
    if (lastLength[entity] !== length) this.#followEdit(entity, spline);
    const from = onTrack(spline, distance[entity]);
    const to = onTrack(spline, trackNearest(shape.geometry, position, from));
    const lapped = lapsBetween(spline, from, to);
    laps[entity] += lapped;
    this.log.addPassed(entity, spline, { from, to, lapped, dt });
    this.#settle(entity, spline, position, to);
  }

  /** Finds a tracker on the whole spline, in the lap that changes its `totalDistance` least. */
  snap(entity: number): void {
    const { laps, distance, lastSpline, totalDistance } = this.#columns;
    const spline = this.#splines.get(this.#columns.spline[entity]);
    const position = readPosition(this.#outputs, entity);
    if (!spline || !position) return;
    const { length, shape } = spline;
    const to = onTrack(spline, shape.nearest(position).distance);
    // `laps` may have been written since `totalDistance` was.
    const isOnSame = lastSpline[entity] === spline.entity;
    const total = isOnSame ? laps[entity] * length + distance[entity] : totalDistance[entity];
    const nearestLap = Math.round((total - to) / length);
    if (shape.isClosed && lastSpline[entity] !== 0 && Number.isFinite(nearestLap)) {
      laps[entity] = nearestLap;
    }
    this.#settle(entity, spline, position, to);
  }

  /** Finds its last place on a spline that has changed length, whether that happened ahead, behind or all along. */
  #followEdit(entity: number, spline: SplineCache): void {
    const { distance, laps, lastLength, lastX, lastY, lastZ } = this.#columns;
    const { shape, length } = spline;
    const last = vec3(lastX[entity], lastY[entity], lastZ[entity]);
    const stretched = (distance[entity] * length) / lastLength[entity];
    const guesses = [distance[entity], distance[entity] + length - lastLength[entity], stretched];
    let least = Infinity;
    for (const guess of guesses) {
      const found = trackNearest(shape.geometry, last, clampDistance(guess, length));
      const separation = gapBetween(shape.evaluateAtDistance(found), last);
      if (!(separation < least - 1e-9 * length)) continue;
      least = separation;
      distance[entity] = onTrack(spline, found);
    }
    laps[entity] += lapsBetween(spline, stretched, distance[entity]);
  }

  #settle(entity: number, spline: SplineCache, position: Vec3, at: number): void {
    const columns = this.#columns;
    const { shape, length } = spline;
    const parameter = shape.parameterAtDistance(at);
    if (spline.carried) shape.carriedFrameAt(parameter, this.#outputs.up, frame);
    else shape.frameAt(parameter, this.#outputs.up, frame);
    subtract(position, frame.position, gap);
    columns.distance[entity] = onTrack(spline, at);
    columns.offset[entity] = dot(gap, frame.binormal);
    columns.separation[entity] = magnitude(gap);
    columns.totalDistance[entity] = columns.laps[entity] * length + columns.distance[entity];
    columns.lastLength[entity] = length;
    columns.lastX[entity] = position.x;
    columns.lastY[entity] = position.y;
    columns.lastZ[entity] = position.z;
    columns.lastSpline[entity] = spline.entity;
    this.store.idsChanged.emit(entity);
  }
}

/** 1 if the short way from one distance to another crosses the seam forward, −1 if backward, and otherwise 0. */
function lapsBetween({ shape, length }: SplineCache, from: number, to: number): number {
  return shape.isClosed && Math.abs(to - from) > length / 2 ? Math.sign(from - to) : 0;
}

/** The seam of a closed spline belongs to the lap that starts there. */
function onTrack(spline: SplineCache, distance: number): number {
  const at = onSpline(spline, distance);
  return spline.shape.isClosed && at === spline.length ? 0 : at;
}

export const trackerMeterOf: (setup: WorldSetup) => TrackerMeter = /* @__PURE__ */ perWorld(
  (setup) => new TrackerMeter(setup),
);
