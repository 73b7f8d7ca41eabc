import { type World, addComponent } from "bitecs";
import { type WorldSetup, checkEntity } from "../../components/world-setup.ts";
import { checkNonNegative, refuse, checkObject } from "../../src/core/checks.ts";
import { SplineError } from "../../src/core/spline-error.ts";
import { type OptionNames, checkNames } from "../../src/core/option-names.ts";
import { IS_DEVELOPMENT } from "../../src/core/warnings.ts";
import { followerIndexOf } from "../follow/follower-index.ts";
import { DIRECTION, DT, poseWriterOf } from "../placement/pose-writer.ts";
import { checkPlaceable, ensurePositionObject } from "../placement/positions.ts";
import { loadedSetup } from "../runtime/load-sync.ts";
import { userErrorsOf } from "../runtime/user-errors.ts";
import { splineIndexOf } from "../splines/spline-index.ts";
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
  const followsTrailer = graph.get(leader) !== undefined;
  columns.side[entity] = (followsTrailer ? columns.side : followerIndexOf(setup).columns.direction)[
    leader
  ];
  ensurePositionObject(setup.outputs, entity);
  const isPlaced = trailerMoverOf(setup).placeBehindHead(graph.add(entity));
  if (!isPlaced && followsTrailer) placeBehindTrailer(setup, entity, leader);
  addComponent(world, entity, setup.outputs.position);
  store.add(entity);
  userErrorsOf(setup).throwNow();
}

/** A train with no follower at its front stands still, so its new trailer is placed just this once. */
function placeBehindTrailer(setup: WorldSetup, entity: number, leader: number): void {
  const mover = trailerMoverOf(setup);
  const { cursor, store } = mover;
  const { spline, distance, gap, side } = store.columns;
  const leaderSpline = splineIndexOf(setup).get(spline[leader]);
  if (!leaderSpline) return;
  cursor.spline = leaderSpline;
  cursor.at = distance[leader];
  // Entity 0 has no trail, so this stays on the leader's spline.
  cursor.moveBack(0, { back: gap[entity] * side[entity] });
  poseWriterOf(setup).pose.fill(0, 0, DT)[DIRECTION] = side[entity];
  mover.placeAtCursor(entity);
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
