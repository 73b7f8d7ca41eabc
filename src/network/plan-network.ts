import { type Vec3, vec3 } from "../core/vector.ts";
import type { Spline } from "../spline/spline.ts";
import { ArcPath } from "./arc-path.ts";
import { findCrossings } from "./crossings.ts";
import { type NetworkSettings, dimensionsOf } from "./dimensions.ts";
import { GroundPlane } from "./ground-plane.ts";
import { laneWithAttributes, turnWithAttributes } from "./lane-attributes.ts";
import { layOut } from "./layout.ts";
import { simplified } from "./polylines.ts";
import { arcsAlong } from "./routes.ts";
import { knotAt, splineAlong } from "./spline-along.ts";
import { streetGraphOf } from "./street-graph.ts";

/** One street of a drawing. */
export interface Street {
  readonly spline: Spline;
  readonly oneWay: boolean;
  readonly priority: boolean;
}

/** A lane of a plan. */
export interface PlannedLane {
  readonly spline: Spline;
  /** Its street's index in the drawing. */
  readonly street: number;
  /** Whether it runs the way that its street was drawn. */
  readonly forward: boolean;
  /** The points of the street's rounded centre line that its start and its end are abreast of. */
  readonly abreast: readonly [start: Vec3, end: Vec3];
}

/** A turn of a plan. It is linked from the end of one lane, and to the start of another. */
export interface PlannedTurn {
  readonly spline: Spline;
  /** Indices into the plan's lanes. */
  readonly from: number;
  readonly to: number;
}

/** A crossing of a plan. Its lists are of indices into the plan's turns. */
export interface PlannedCrossing {
  readonly turns: readonly number[];
  readonly priority: readonly number[];
  readonly clearance: number;
}

/** All that a network is made of. */
export interface NetworkPlan {
  readonly lanes: readonly PlannedLane[];
  readonly turns: readonly PlannedTurn[];
  readonly crossings: readonly PlannedCrossing[];
}

/** Lays out the lanes, turns and crossings of a drawing, in the plane across the unit vector `up`. */
export function planNetwork(
  streets: readonly Street[],
  settings: NetworkSettings,
  up: Vec3,
): NetworkPlan {
  const hasTwoWayStreets = streets.some(({ oneWay }) => !oneWay);
  const sizes = dimensionsOf(settings, hasTwoWayStreets);
  const plane = new GroundPlane(up, streets[0]?.spline.evaluate(0) ?? vec3());
  const lines = streets.map(({ spline, oneWay }) => {
    const points = spline.flatten(sizes.tolerance / 2).map((point) => plane.fromWorld(point));
    return { points: simplified(points, sizes.tolerance / 20), oneWay, closed: spline.isClosed };
  });
  const graph = streetGraphOf(lines, sizes);
  const { lanes, routes, shapes } = layOut(graph, sizes);

  const paths = lanes.map(({ course, entry, exit }) => new ArcPath(arcsAlong(course, entry, exit)));
  const entries = paths.map((path) => knotAt(path, 0, sizes));
  const exits = paths.map((path) => knotAt(path, path.length, sizes));
  const hasPriority = ({ course }: (typeof lanes)[number]): boolean =>
    streets[course.road.shape.street].priority;
  const planned = lanes.map(({ index, course, entry, exit }): PlannedLane => {
    const { street, centre } = course.road.shape;
    const { forward } = course;
    const [start, end] = [entry, exit].map((at) => plane.pointToWorld(centre.poseAt(at)));
    const bare = splineAlong(paths[index], entries[index], exits[index], plane, sizes);
    const [from, to] = forward ? [start, end] : [end, start];
    const spline = laneWithAttributes(bare, streets[street].spline, from, to);
    return { spline, street, forward, abreast: [start, end] };
  });
  return {
    lanes: planned,
    turns: routes.map(({ from: { index: from }, to: { index: to } }, turn) => {
      const bare = splineAlong(shapes[turn].path, exits[from], entries[to], plane, sizes);
      return {
        spline: turnWithAttributes(bare, planned[from].spline, planned[to].spline),
        from,
        to,
      };
    }),
    crossings: findCrossings(graph, routes, shapes, sizes).map(({ turns, clearance }) => ({
      turns,
      priority: turns.filter((at) => hasPriority(routes[at].from) && hasPriority(routes[at].to)),
      clearance,
    })),
  };
}
