import { type World, addComponent } from "bitecs";
import { type WorldSetup, checkEntity } from "../../components/world-setup.ts";
import { checkNonNegative, refuse, checkObject } from "../../src/core/checks.ts";
import { SplineError } from "../../src/core/spline-error.ts";
import { CHECKS_NAMES, type OptionNames, checkNames } from "../../src/core/option-names.ts";
import { followerIndexOf } from "../follow/follower-index.ts";
import { checkPlaceable } from "../placement/positions.ts";
import { loadedSetup } from "../runtime/load-sync.ts";
import { userErrorsOf } from "../runtime/user-errors.ts";
import { trailerGraphOf } from "./trailer-graph.ts";
import { trailerMoverOf } from "./trailer-mover.ts";

export interface TrailerOptions {
  /** A follower, or another trailer. */
  readonly leader: number;
  /** Distance behind the leader, 0 or more. */
  readonly gap: number;
}

const OPTION_NAMES: OptionNames = {
  call: "addTrailer",
  names: "leader gap",
};

/**
 * Keeps an entity behind a leader, on the way that the leader took, and writes its position at once.
 * It shares the direction, offset and height of the follower at the front. `followSystem` moves it.
 */
export function addTrailer(world: World, entity: number, options: TrailerOptions): void {
  const setup = loadedSetup(world);
  checkEntity(world, entity);
  if (CHECKS_NAMES) checkNames(options, OPTION_NAMES);
  const { leader, gap } = checkObject(options, "options");
  checkNonNegative(gap, "gap");
  checkLeader(setup, entity, leader);
  checkPlaceable(setup.outputs, entity);

  const mover = trailerMoverOf(setup);
  const { store } = mover;
  const { columns } = store;
  store.makeRoom(entity);
  columns.leader[entity] = leader;
  columns.gap[entity] = gap;
  columns.flags[entity] = columns.spline[entity] = columns.distance[entity] = 0;
  mover.add(entity);
  addComponent(world, entity, setup.outputs.position);
  store.add(entity);
  userErrorsOf(setup).throwNow();
}

function checkLeader(setup: WorldSetup, entity: number, leader: number): void {
  const followers = followerIndexOf(setup);
  const graph = trailerGraphOf(setup);
  if (leader === entity || graph.trainOf(entity).some((node) => node.entity === leader)) {
    throw new SplineError(
      `entity ${entity} would lead itself; choose a leader that is ahead of it.`,
    );
  }
  if (followers.has(entity)) {
    throw new SplineError(`entity ${entity} is a follower; remove its PathFollower first.`);
  }
  const isFollower = typeof leader === "number" && followers.has(leader);
  if (!isFollower && !graph.get(leader)) refuse("leader", leader, "a follower or a trailer");
}
