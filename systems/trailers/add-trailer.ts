import { type World, addComponent } from "bitecs";
import { checkNonNegative, checkObject, refuse } from "../../src/core/checks.ts";
import { SplineError } from "../../src/core/spline-error.ts";
import { growColumns } from "../../components/columns.ts";
import type { PathRuntime } from "../runtime/path-runtime.ts";
import { DIRECTION } from "../placement/pose-writer.ts";
import { Status } from "../follow/follower-index.ts";
import { checkPlaceable, makePlaceable, synced } from "../runtime/sync.ts";
import { measureBack } from "./trail.ts";
import { TrailerNode } from "./trailer-graph.ts";
import { checkEntity } from "../../components/world-setup.ts";

export interface TrailerOptions {
  /** A follower, or another trailer. */
  readonly leader: number;
  /** Distance behind the leader, 0 or more. */
  readonly gap: number;
}

/**
 * Keeps an entity behind a leader, on the way that the leader took, and writes its position at once.
 * It shares the direction, offset and height of the follower at the front. `followSystem` moves it.
 */
export function addTrailer(world: World, entity: number, options: TrailerOptions): void {
  const setup = synced(world);
  const { paths } = setup;
  const { trains, components } = paths;
  const { PathFollower, PathTrailer } = components;
  checkEntity(world, entity);
  const { leader, gap } = checkObject(options, "options");
  checkNonNegative(gap, "gap");
  checkLeader(paths, entity, leader);
  checkPlaceable(setup, entity);

  paths.makeRoomForRider(entity);
  growColumns(PathTrailer, entity);
  const wagon = trains.wagons.get(entity) ?? trains.wagons.add(entity, new TrailerNode(entity));
  trains.couple(wagon, leader);
  PathTrailer.leader[entity] = leader;
  PathTrailer.gap[entity] = gap;
  PathTrailer.side[entity] = (wagon.ahead ? PathTrailer.side : PathFollower.direction)[leader];
  PathTrailer.flags[entity] = PathTrailer.spline[entity] = PathTrailer.distance[entity] = 0;
  paths.moveToSpline(entity, undefined);
  makePlaceable(setup, entity);
  trains.measure(wagon);
  if (!trains.place(wagon) && wagon.ahead) placeBehindStranded(paths, entity, leader);
  addComponent(world, entity, setup.position);
  addComponent(world, entity, PathTrailer);
}

function checkLeader({ trains, riders }: PathRuntime, entity: number, leader: number): void {
  if (leader === entity || trains.trainOf(entity).some((wagon) => wagon.entity === leader)) {
    throw new SplineError(
      `entity ${entity} would lead itself; choose a leader that is ahead of it.`,
    );
  }
  if (riders.status[entity] & Status.follows) {
    throw new SplineError(`entity ${entity} is a follower; remove its PathFollower first.`);
  }
  const follows = typeof leader === "number" && riders.status[leader] & Status.follows;
  if (!follows && !trains.wagons.get(leader)) refuse("leader", leader, "a follower or a trailer");
}

/** A train with no follower at its front stands still, so its new trailer is placed just this once. */
function placeBehindStranded(paths: PathRuntime, entity: number, leader: number): void {
  const { spline, distance, gap, side } = paths.components.PathTrailer;
  const track = paths.built[spline[leader]];
  if (!track) return;
  const spot = { track, at: distance[leader] };
  measureBack(paths, 0, spot, { back: gap[entity] * side[entity] });
  paths.placer.pose.fill(0)[DIRECTION] = side[entity];
  paths.trains.placeAt(entity, spot);
}
