/* Questions about where a follower is going, which change nothing. */
import type { World } from "bitecs";
import { readPosition } from "../dolly/add-dolly.ts";
import { checkFollower } from "./add-follower.ts";
import { Flag } from "../../components/layout.ts";
import type { PathRuntime } from "../runtime/path-runtime.ts";
import { DIRECTION, DISTANCE, HEIGHT, OFFSET, PoseWriter } from "../placement/pose-writer.ts";
import { synced, trackOf } from "../runtime/sync.ts";
import type { WorldSetup } from "../../components/world-setup.ts";
import { checkNonNegative, checkObject } from "../../src/core/checks.ts";
import { type Vec3, setVec3, vec3 } from "../../src/core/vector.ts";
import { Journey } from "./journey.ts";
import { type GraphNode, ShortestPaths } from "../junctions/shortest-paths.ts";

/** Up to this many links, every call checks every weight, even in an array that a user has kept. */
const FEW_LINKS = 32;

const forecasters: WeakMap<PathRuntime, LookAhead> = /* @__PURE__ */ new WeakMap();

/**
 * How far a follower has left to go: to the end of its route, or else by the shortest open way to
 * an end with no links out. It is `Infinity` if there is none, as behind a closed gate, or if it is lost.
 * A follower that takes no links measures to the end that it faces.
 */
export function remainingDistance(world: World, entity: number): number {
  const setup = synced(world);
  const forecaster = forecasterOf(setup.paths);
  return forecaster.begin(setup, entity) ? forecaster.remaining() : Infinity;
}

/**
 * Where a follower will be in `seconds`, at its present speed and through the links that it will
 * take, with its offset and height. A lost one gives where it is.
 */
export function positionAhead(
  world: World,
  entity: number,
  seconds: number,
  out: Vec3 = vec3(),
): Vec3 {
  const setup = synced(world);
  const forecaster = forecasterOf(setup.paths);
  checkNonNegative(seconds, "seconds");
  checkObject(out, "out");
  if (forecaster.begin(setup, entity)) return forecaster.ahead(seconds, out);
  const { x, y, z } = readPosition(setup, entity) ?? vec3();
  return setVec3(out, x, y, z);
}

function forecasterOf(paths: PathRuntime): LookAhead {
  return forecasters.get(paths) ?? forecasters.set(paths, new LookAhead(paths)).get(paths)!;
}

class LookAhead {
  readonly #paths: PathRuntime;
  readonly #journey: Journey;
  readonly #placer: PoseWriter;
  // In the order x, y, z, this would share its shape with vectors, and V8 would box their numbers.
  readonly #position = { z: new Float64Array(1), y: new Float64Array(1), x: new Float64Array(1) };
  /** The ways for `"once"` followers and for `"loop"` ones, kept while the network stays the same. */
  #ways: (ShortestPaths | undefined)[] = [];
  #revision = -1;
  #open: boolean[] = [];

  constructor(paths: PathRuntime) {
    const { table, riders, components } = paths;
    this.#paths = paths;
    this.#journey = new Journey(paths);
    this.#placer = new PoseWriter(table, riders, components.PathFollower, {
      position: this.#position,
    });
  }

  /** Returns false if the follower is on no spline. */
  begin(setup: WorldSetup, entity: number): boolean {
    checkFollower(this.#paths, entity);
    const track = trackOf(setup, setup.components.PathFollower.spline[entity]);
    if (track) this.#journey.begin(entity, track);
    return track !== undefined;
  }

  ahead(seconds: number, out: Vec3): Vec3 {
    const { table, riders, components } = this.#paths;
    const journey = this.#journey;
    const { entity } = journey;
    const { pose } = this.#placer;
    journey.dt = seconds;
    journey.run();
    pose[DISTANCE] = journey.distance;
    pose[DIRECTION] = journey.direction;
    pose[OFFSET] = components.PathFollower.offset[entity];
    pose[HEIGHT] = components.PathFollower.height[entity];
    this.#placer.place(0, journey.track, riders.row[entity]);
    const { x, y, z } = this.#position;
    // Planar rows have no z, and in them height is all that makes one.
    const lift = Number.isFinite(pose[HEIGHT]) ? pose[HEIGHT] * table.up.z + 0 : 0;
    return setVec3(out, x[0], y[0], table.spatial ? z[0] : lift);
  }

  remaining(): number {
    const journey = this.#journey;
    const { track, distance, loops } = journey;
    if (loops && track.spline.isClosed && !journey.mayLink) return Infinity;
    if (!journey.mayLink)
      return journey.direction < 0 ? Math.max(distance, 0) : track.length - distance;
    if (journey.flags & Flag.routed) {
      const { length } = journey.plan.plan(journey, false);
      if (length < Infinity) return length;
    }
    const ways = this.#currentWays(loops);
    let fork = ways.forkAhead(journey, false);
    if (loops && distance === track.length && fork.next) {
      // It has had its pick of the links at the seam, and must go round to meet them again.
      journey.at = 0;
      fork = ways.forkAhead(journey, false);
    }
    return fork.stop.at - journey.at + fork.cost;
  }

  #currentWays(loops: boolean): ShortestPaths {
    const paths = this.#paths;
    const { fittings } = paths;
    const links = fittings.links.list;
    let stale = this.#revision !== paths.revision;
    if (stale || fittings.weightsFetched || links.length <= FEW_LINKS) {
      for (let index = 0; index < links.length; index++) {
        const open = fittings.isOpen(links[index]);
        stale ||= open !== this.#open[index];
        this.#open[index] = open;
      }
      fittings.weightsFetched = false;
    }
    if (stale) this.#ways = [];
    this.#revision = paths.revision;
    return (this.#ways[loops ? 1 : 0] ??= findEnds(paths, loops));
  }
}

function findEnds(paths: PathRuntime, loops: boolean): ShortestPaths {
  const isEnd = ({ track, stop }: GraphNode): boolean =>
    !(loops && track.spline.isClosed) && stop.links.length === 0;
  return new ShortestPaths(paths, isEnd, () => loops);
}
