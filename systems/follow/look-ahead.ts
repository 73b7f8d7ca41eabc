/* Questions about where a follower is going, which change nothing. */
import type { World } from "bitecs";
import * as Flag from "../../components/follower-flags.ts";
import { FollowMode } from "../../components/path-follower.ts";
import { type WorldSetup, perWorld } from "../../components/world-setup.ts";
import { checkNonNegative, checkObject } from "../../src/core/checks.ts";
import { type Vec3, setVec3, vec3 } from "../../src/core/vector.ts";
import type { ExtendedJourney } from "../extended/extended-journey.ts";
import { type JourneyLayers, journeyLayersOf } from "../extended/journey-layers.ts";
import { type DeadEndFinder, deadEndFindersOf } from "../junctions/dead-end-finder.ts";
import {
  DIRECTION,
  DISTANCE,
  HEIGHT,
  type PoseWriter,
  createPoseWriter,
} from "../placement/pose-writer.ts";
import { readPosition } from "../placement/positions.ts";
import { PLANAR_CELLS, type RowTable, rowTableOf } from "../placement/row-table.ts";
import { loadedSetup } from "../runtime/load-sync.ts";
import { type SplineIndex, splineIndexOf } from "../splines/spline-index.ts";
import { type FollowerIndex, checkFollower, followerIndexOf } from "./follower-index.ts";

/**
 * How far a follower has left to go: to its destination or the end of its route, or else by the shortest
 * open way to an end with no links out. It is `Infinity` if there is none, as behind a closed gate, or if it is lost.
 * A follower that takes no links measures to the end that it faces.
 */
export function remainingDistance(world: World, entity: number): number {
  const lookAhead = lookAheadOf(loadedSetup(world));
  return lookAhead.begin(entity) ? lookAhead.remainingDistance() : Infinity;
}

/**
 * Where a follower will be in `seconds`, at its present speed and through the links that it will
 * take, with its offset and height. It allows for zones and stops as they are now. A lost one gives where it is.
 */
export function positionAhead(
  world: World,
  entity: number,
  seconds: number,
  out: Vec3 = vec3(),
): Vec3 {
  const setup = loadedSetup(world);
  const lookAhead = lookAheadOf(setup);
  checkNonNegative(seconds, "seconds");
  checkObject(out, "out");
  if (lookAhead.begin(entity)) return lookAhead.positionIn(seconds, out);
  const { x, y, z } = readPosition(setup.outputs, entity) ?? vec3();
  return setVec3(out, x, y, z);
}

/** Runs a follower's journey with no events, and into outputs of its own. */
class LookAhead {
  readonly #followers: FollowerIndex;
  readonly #splines: SplineIndex;
  readonly #table: RowTable;
  readonly #up: Vec3;
  readonly #deadEndFinders: readonly DeadEndFinder[];
  readonly #layers: JourneyLayers;
  readonly #writer: PoseWriter;
  #journey!: ExtendedJourney;
  // In the order x, y, z, this would share its shape with vectors, and V8 would box their numbers.
  readonly #position = { z: new Float64Array(1), y: new Float64Array(1), x: new Float64Array(1) };

  constructor(setup: WorldSetup) {
    const { up, upGiven } = setup.outputs;
    this.#followers = followerIndexOf(setup);
    this.#splines = splineIndexOf(setup);
    this.#up = up;
    this.#table = rowTableOf(setup);
    this.#deadEndFinders = deadEndFindersOf(setup);
    this.#layers = journeyLayersOf(setup);
    this.#writer = createPoseWriter(setup, { position: this.#position, up, upGiven });
  }

  /** Returns false if the follower is on no spline. */
  begin(entity: number): boolean {
    checkFollower(this.#followers, entity);
    const spline = this.#splines.get(this.#followers.columns.spline[entity]);
    this.#journey = this.#layers.forCalls();
    if (spline) this.#journey.begin(entity, spline);
    return spline !== undefined;
  }

  positionIn(seconds: number, out: Vec3): Vec3 {
    const { columns } = this.#followers;
    const journey = this.#journey;
    const { entity } = journey;
    const { pose } = this.#writer;
    journey.dt = seconds;
    journey.run();
    this.#writer.poseLike(columns, entity);
    pose[DISTANCE] = journey.distance;
    pose[DIRECTION] = journey.direction;
    this.#writer.write(0, journey.spline);
    const { x, y, z } = this.#position;
    // Planar rows have no z, so there it comes from the height alone.
    const lift = Number.isFinite(pose[HEIGHT]) ? pose[HEIGHT] * this.#up.z + 0 : 0;
    return setVec3(
      out,
      x[0],
      y[0],
      this.#table.strideOf(journey.spline) > PLANAR_CELLS ? z[0] : lift,
    );
  }

  remainingDistance(): number {
    const journey = this.#journey;
    const { spline, distance, loops } = journey;
    const toGoal = journey.distanceToGoal();
    if (toGoal !== undefined) return toGoal;
    const pingPongs = this.#followers.columns.mode[journey.entity] === FollowMode.pingPong;
    if (journey.direction < 0 || pingPongs || journey.flags & Flag.timed) {
      if (loops && spline.shape.isClosed) return Infinity;
      return journey.direction < 0 ? Math.max(distance, 0) : spline.length - distance;
    }
    if (journey.flags & Flag.routed) {
      const { length } = journey.plan.plan(journey, false);
      if (length < Infinity) return length;
    }
    const finder = this.#deadEndFinders[loops ? 1 : 0];
    finder.measure(journey);
    if (loops && distance === spline.length && !finder.endsAtNextNode) {
      // It has passed up the links at the seam, and must go round to meet them again.
      journey.at = 0;
      finder.measure(journey);
    }
    return finder.distance;
  }
}

const lookAheadOf = /* @__PURE__ */ perWorld((setup) => new LookAhead(setup));
