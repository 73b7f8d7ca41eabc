import { type World, addComponent } from "bitecs";
import { type WorldSetup, checkEntity } from "../../components/world-setup.ts";
import { checkNonNegative, refuse, checkObject } from "../../src/core/checks.ts";
import { SplineError } from "../../src/core/spline-error.ts";
import { type OptionNames, checkNames } from "../../src/core/option-names.ts";
import { IS_DEVELOPMENT } from "../../src/core/warnings.ts";
import { followerIndexOf } from "../follow/follower-index.ts";
import { poseWriterOf } from "../placement/pose-writer.ts";
import { checkPlaceable, ensurePositionObject } from "../placement/positions.ts";
import { loadedSetup } from "../runtime/load-sync.ts";
import { userErrorsOf } from "../runtime/user-errors.ts";
import { onSpline } from "../splines/spline-cache.ts";
import { splineIndexOf } from "../splines/spline-index.ts";
import { type TrailerGraph, trailerGraphOf } from "./trailer-graph.ts";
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
  if (IS_DEVELOPMENT) checkNames(options, OPTION_NAMES);
  const { leader, gap } = checkObject(options, "options");
  checkNonNegative(gap, "gap");
  checkLeader(setup, entity, leader);
  checkPlaceable(setup.outputs, entity);

  const graph = trailerGraphOf(setup);
  const { store } = graph;
  const { columns } = store;
  store.makeRoom(entity);
  columns.leader[entity] = leader;
  columns.gap[entity] = gap;
  columns.flags[entity] = columns.spline[entity] = columns.distance[entity] = 0;
  const followsTrailer = graph.has(leader);
  columns.side[entity] = (followsTrailer ? columns.side : followerIndexOf(setup).columns.direction)[
    leader
  ];
  ensurePositionObject(setup.outputs, entity);
  graph.add(entity);
  const mover = trailerMoverOf(setup);
  if (mover.cursor.begin(graph.heads[entity], false)) {
    mover.moveBehindHead(entity);
    mover.place(entity);
  } else if (followsTrailer) {
    placeBehindTrailer(setup, entity, leader);
  }
  addComponent(world, entity, setup.outputs.position);
  store.add(entity);
  userErrorsOf(setup).throwFirst();
}

/** A train with no follower at its front stands still, so its new trailer is placed just this once. */
function placeBehindTrailer(setup: WorldSetup, entity: number, leader: number): void {
  const { spline, distance, gap, side } = trailerGraphOf(setup).store.columns;
  const cache = splineIndexOf(setup).get(spline[leader]);
  if (!cache) return;
  const writer = poseWriterOf(setup);
  spline[entity] = cache.entity;
  distance[entity] = onSpline(cache, distance[leader] - gap[entity] * side[entity]);
  writer.pose.set([distance[entity], side[entity], 0, 0]);
  writer.write(entity, cache);
}

function checkLeader(setup: WorldSetup, entity: number, leader: number): void {
  const followers = followerIndexOf(setup);
  const graph = trailerGraphOf(setup);
  if (leader === entity || isAhead(graph, entity, leader)) {
    throw new SplineError(
      `entity ${entity} would lead itself; choose a leader that is ahead of it.`,
    );
  }
  if (followers.has(entity)) {
    throw new SplineError(`entity ${entity} is a follower; remove its PathFollower first.`);
  }
  const canLead = typeof leader === "number" && (followers.has(leader) || graph.has(leader));
  if (!canLead) refuse("leader", leader, "a follower or a trailer");
}

function isAhead(graph: TrailerGraph, entity: number, trailer: number): boolean {
  if (!graph.has(entity)) return graph.has(trailer) && graph.heads[trailer] === entity;
  // A ring, which only writing to `leader` can make, has no front.
  for (let left = graph.store.entities().length; left > 0 && graph.has(trailer); left--) {
    trailer = graph.store.columns.leader[trailer];
    if (trailer === entity) return true;
  }
  return false;
}
