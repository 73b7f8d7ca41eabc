import { STATELESS_CODEC, readStored } from "../../components/codec.ts";
import type { ComponentStore } from "../../components/component-store.ts";
import type { Outputs } from "../../components/outputs.ts";
import { PATH_TRACKER, type PathTrackerComponent } from "../../components/path-tracker.ts";
import { type WorldSetup, perWorld, storeOf } from "../../components/world-setup.ts";
import { type Vec3, vec3 } from "../../src/core/vector.ts";
import { dot, magnitude, subtract } from "../../src/core/vector-algebra.ts";
import { newFrame } from "../../src/queries/frames.ts";
import { trackNearest } from "../../src/queries/nearest-around.ts";
import { readPosition } from "../placement/positions.ts";
import type { Feature } from "../runtime/feature.ts";
import { type SplineCache, onSpline } from "../splines/spline-cache.ts";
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
    this.store.idsChanged.emit(entity);
    if (!spline || !position) return;
    if (lastSpline[entity] !== spline.entity || !Number.isFinite(distance[entity])) {
      return this.#settle(entity, spline, position, spline.shape.nearest(position).distance);
    }
    const { length, shape } = spline;
    // Through an edit, it keeps its share of the lap.
    const stretch = lastLength[entity] > 0 ? length / lastLength[entity] : 1;
    const from = onTrack(spline, distance[entity] * stretch);
    const to = onTrack(spline, trackNearest(shape.geometry, position, from));
    const lapped = shape.isClosed && Math.abs(to - from) > length / 2 ? Math.sign(from - to) : 0;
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
    columns.lastSpline[entity] = spline.entity;
    this.store.idsChanged.emit(entity);
  }
}

/** The seam of a closed spline belongs to the lap that starts there. */
function onTrack(spline: SplineCache, distance: number): number {
  const at = onSpline(spline, distance);
  return spline.shape.isClosed && at === spline.length ? 0 : at;
}

export const trackerMeterOf: (setup: WorldSetup) => TrackerMeter = /* @__PURE__ */ perWorld(
  (setup) => new TrackerMeter(setup),
);
