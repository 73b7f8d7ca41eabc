import type { World } from "bitecs";
import { placeFollower } from "./add-follower.ts";
import { Flag } from "../../components/layout.ts";
import type { PathRuntime } from "../runtime/path-runtime.ts";
import { BATCH, DT } from "../placement/pose-writer.ts";
import { Status } from "./follower-index.ts";
import { sync } from "../runtime/sync.ts";
import type { Link } from "../junctions/link-index.ts";
import { TrailWriter } from "../trailers/trail.ts";
import { setupOf } from "../../components/world-setup.ts";
import { checkNonNegative } from "../../src/core/checks.ts";
import { EventLog, type FollowEvent } from "../runtime/events.ts";
import { Journey } from "./journey.ts";

/**
 * This many followers of each batch get a call each. Once V8 has compiled the kernel in mid-loop, only
 * calls that never loop prompt it to compile the whole, and until then every call makes garbage.
 */
const SINGLES = 32;

const steppers: WeakMap<PathRuntime, Stepper> = /* @__PURE__ */ new WeakMap();

/**
 * Moves every follower and trailer by `dt` seconds, and writes where they are. It returns what they
 * met on the way, which can be read until the next step, with one follower's events in order.
 */
export function followSystem(world: World, dt: number): Iterable<FollowEvent> {
  const setup = setupOf(world);
  const { paths } = setup;
  checkNonNegative(dt, "dt");
  sync(setup);
  if (!steppers.has(paths)) steppers.set(paths, new Stepper(paths));
  return steppers.get(paths)!.step(dt);
}

/** Runs the kernel over the followers, and sends each that it misses on a `Journey`. */
class Stepper {
  readonly #paths: PathRuntime;
  readonly #events: EventLog;
  readonly #journey: Journey;
  readonly #trails: TrailWriter;
  readonly #recordLink = (link: Link): void => this.#trails.extend(this.#journey, link);

  constructor(paths: PathRuntime) {
    this.#paths = paths;
    this.#events = new EventLog(paths.removedSinceStep);
    this.#journey = new Journey(paths, this.#events);
    this.#trails = new TrailWriter(paths);
  }

  step(dt: number): EventLog {
    const { riders, placer, trains, vacatedSplines } = this.#paths;
    this.#events.begin();
    if (vacatedSplines.size > 0) vacatedSplines.clear();
    this.#paths.straySearches = 0;
    this.#journey.dt = placer.pose[DT] = dt;
    riders.tidy();
    for (let from = 0, to = 0; from < riders.count; from = to) {
      to = Math.min(from + (from % BATCH < SINGLES ? 1 : BATCH - SINGLES), riders.count);
      const missed = placer.advanceBatch(from, to);
      for (let index = 0; index < missed; index++) this.#finish(placer.misses[index]);
    }
    this.#reportLostTrailers();
    trains.placeAll();
    return this.#events;
  }

  #finish(miss: number): void {
    const paths = this.#paths;
    const { PathFollower } = paths.components;
    const entity = miss < 0 ? ~miss : miss;
    if (!(paths.riders.status[entity] & Status.follows)) return;
    const spline = PathFollower.spline[entity];
    const track = paths.built[spline];
    if (PathFollower.flags[entity] & Flag.lost || (spline !== 0 && !track)) {
      PathFollower.flags[entity] &= ~Flag.lost;
      this.#reportLost(entity, 0, PathFollower.direction[entity]);
    }
    if (!track) {
      PathFollower.spline[entity] = PathFollower.lastSpline[entity] = 0;
      paths.moveToSpline(entity, undefined);
    } else if (miss < 0) {
      placeFollower(paths, entity, track);
    } else {
      this.#journey.begin(entity, track);
      this.#move(entity);
    }
  }

  #move(entity: number): void {
    const paths = this.#paths;
    const journey = this.#journey;
    const follower = paths.components.PathFollower;
    const leads = paths.riders.status[entity] & Status.leads;
    if (journey.jumped || !leads) follower.flags[entity] &= ~Flag.trailed;
    journey.onLink = leads ? this.#recordLink : undefined;
    journey.run();

    const { track } = journey;
    if (leads) this.#trails.settle(journey);
    follower.spline[entity] = follower.lastSpline[entity] = track.entity;
    follower.distance[entity] = journey.distance;
    // The kernel does not keep this up, so for others it would depend on which path a step took.
    if (leads || journey.flags & (Flag.timed | Flag.arrived)) {
      follower.lastDistance[entity] = journey.distance;
    }
    follower.direction[entity] = journey.direction;
    follower.random[entity] = journey.random;
    follower.flags[entity] =
      (journey.flags & ~Flag.trailed) | (follower.flags[entity] & Flag.trailed);
    if (journey.flags & Flag.timed) follower.time[entity] = journey.at;
    if (journey.leg > 0) follower.route[entity] = journey.route.slice(journey.leg);
    paths.moveToSpline(entity, track);
    placeFollower(paths, entity, track);
  }

  #reportLostTrailers(): void {
    const { flags, spline, side } = this.#paths.components.PathTrailer;
    const wagons = this.#paths.trains.wagons.list;
    for (let index = 0; index < wagons.length; index++) {
      const { entity } = wagons[index];
      if (!(flags[entity] & Flag.lost)) continue;
      flags[entity] &= ~Flag.lost;
      this.#reportLost(entity, spline[entity], side[entity]);
    }
  }

  #reportLost(entity: number, spline: number, facing: number): void {
    this.#events.add("lost", { entity, spline, sign: facing < 0 ? -1 : 1, time: 0, count: 1 });
  }
}
