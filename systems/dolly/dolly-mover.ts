import type { ComponentStore } from "../../components/component-store.ts";
import { DOLLY, type DollyComponent } from "../../components/dolly.ts";
import type { Outputs } from "../../components/outputs.ts";
import { type WorldSetup, perWorld, storeOf } from "../../components/world-setup.ts";
import { trackNearest } from "../../src/queries/nearest-around.ts";
import {
  DIRECTION,
  DISTANCE,
  HEIGHT,
  OFFSET,
  type PoseWriter,
  poseWriterOf,
} from "../placement/pose-writer.ts";
import { ensurePositionObject, readPosition } from "../placement/positions.ts";
import { type SplineCache, onSpline } from "../splines/spline-cache.ts";
import { type SplineIndex, splineIndexOf } from "../splines/spline-index.ts";

/** `Dolly.nearest` when the next search must cover the whole spline. */
const UNKNOWN = -1;

/** Moves dollies. All of their state is in the component, so it has no cache. */
export class DollyMover {
  readonly store: ComponentStore<DollyComponent>;
  readonly #columns: DollyComponent;
  readonly #outputs: Outputs;
  readonly #splines: SplineIndex;
  readonly #writer: PoseWriter;

  constructor(setup: WorldSetup) {
    this.store = storeOf(setup, DOLLY);
    this.#columns = this.store.columns;
    this.#outputs = setup.outputs;
    this.#splines = splineIndexOf(setup);
    this.#writer = poseWriterOf(setup);
  }

  /** Places a new dolly at `start`, or else at the point nearest to its target. */
  start(entity: number, spline: SplineCache, start: number | undefined): void {
    const { nearest, distance, goal } = this.#columns;
    nearest[entity] = UNKNOWN;
    const hasTarget = this.#aimAtTarget(entity, spline);
    distance[entity] = onSpline(spline, start ?? Math.max(nearest[entity], 0));
    if (!hasTarget) goal[entity] = distance[entity];
    this.#place(entity, spline);
  }

  snap(entity: number): void {
    const { nearest, distance, goal } = this.#columns;
    const spline = this.#splines.get(this.#columns.spline[entity]);
    if (!spline) return;
    nearest[entity] = UNKNOWN;
    this.#aimAtTarget(entity, spline);
    if (!Number.isNaN(goal[entity])) distance[entity] = goal[entity];
    this.#place(entity, spline);
  }

  /** Returns false if it is on no spline, and so stays put. */
  move(entity: number, dt: number): boolean {
    const { target, nearest } = this.#columns;
    const spline = this.#splines.get(this.#columns.spline[entity]);
    // The user may have written its ids through an array that they kept.
    this.store.idsChanged.emit(entity);
    if (!spline) return false;
    if (target[entity] === 0) nearest[entity] = UNKNOWN;
    if (target[entity] === 0 || this.#aimAtTarget(entity, spline))
      this.#easeToGoal(entity, spline, dt);
    this.#place(entity, spline);
    return true;
  }

  /** Sets the goal from the target's nearest point. Returns false if the target has no position. */
  #aimAtTarget(entity: number, spline: SplineCache): boolean {
    const { target, nearest, goal, lookAhead } = this.#columns;
    const position = readPosition(this.#outputs, target[entity]);
    if (!position) return false;
    nearest[entity] =
      nearest[entity] === UNKNOWN
        ? spline.shape.nearest(position).distance
        : trackNearest(spline.shape.geometry, position, nearest[entity]);
    goal[entity] = onSpline(spline, nearest[entity] + (lookAhead[entity] || 0));
    return true;
  }

  #easeToGoal(entity: number, spline: SplineCache, dt: number): void {
    const { goal, distance, damping } = this.#columns;
    if (Number.isNaN(goal[entity])) return;
    const to = onSpline(spline, goal[entity]);
    if (!(damping[entity] > 0)) {
      distance[entity] = to;
      return;
    }
    const from = onSpline(spline, distance[entity]);
    const isLongWay = spline.shape.isClosed && Math.abs(to - from) > spline.length / 2;
    const way = to - from - (isLongWay ? Math.sign(to - from) * spline.length : 0);
    distance[entity] = from + way * (1 - 0.5 ** (dt / damping[entity]));
  }

  #place(entity: number, spline: SplineCache): void {
    const { distance, offset, height } = this.#columns;
    const { pose } = this.#writer;
    pose[DISTANCE] = distance[entity] = onSpline(spline, distance[entity]);
    pose[DIRECTION] = 1;
    pose[OFFSET] = offset[entity];
    pose[HEIGHT] = height[entity];
    ensurePositionObject(this.#outputs, entity);
    this.#writer.write(entity, spline);
  }
}

export const dollyMoverOf: (setup: WorldSetup) => DollyMover = /* @__PURE__ */ perWorld(
  (setup) => new DollyMover(setup),
);
