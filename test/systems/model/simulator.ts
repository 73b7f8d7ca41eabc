import type { Vec3, VecLike } from "../../../index.ts";
import {
  type Follower,
  type Happening,
  type Place,
  type Thing,
  type Trailer,
  clamp,
  wrapped,
} from "./things.ts";
import { Walk } from "./walk.ts";

/** The follower at the front of a train, unless the train is broken. */
export function headOf(thing: Follower | Trailer): Follower | undefined {
  if (thing.gone) return undefined;
  return thing.kind === "follower" ? thing : headOf(thing.leader);
}

const gapOf = (thing: Follower | Trailer): number =>
  thing.kind === "follower" ? 0 : thing.side * thing.gap + gapOf(thing.leader);

/** Where a trailer belongs, found by retracing the hops of the follower at the front. */
export function trailerPlace(trailer: Trailer, head: Follower): Place {
  let { path } = head;
  let distance = Math.max(head.distance, 0);
  let back = gapOf(trailer);
  const hops = back > 0 ? [...head.hops] : [];
  for (let hop = hops.pop(); hop && back > distance - hop.landing; hop = hops.pop()) {
    const { landing } = hop;
    // A spline that it left from where it landed is no part of its way.
    while (hops.at(-1)?.landing === hop.from.distance) hop = hops.pop()!;
    if (hop.from.path.gone) break;
    back -= distance - landing;
    ({ path, distance } = hop.from);
  }
  const wraps = path.spline.isClosed || head.mode === "loop";
  return { path, distance: (wraps ? wrapped : clamp)(path, distance - back) };
}

/** What the systems should do, slowly, on the exact `Spline` methods and with no caches. */
export class Simulator {
  things: Thing[] = [];
  followersAdded = 0;

  constructor(readonly up: VecLike) {}

  all<Kind extends Thing["kind"]>(kind: Kind) {
    return this.things.filter((thing): thing is Thing & { kind: Kind } => thing.kind === kind);
  }

  /** Returns what was on it, and goes with it. */
  remove(removed: Thing): Thing[] {
    const touches = (thing: Thing) =>
      ((thing.kind === "marker" || thing.kind === "zone" || thing.kind === "stop") &&
        thing.path === removed) ||
      (thing.kind === "link" && (thing.from === removed || thing.to === removed));
    const orphans = this.things.filter(touches);
    const stays = (thing: Thing) => thing !== removed && !touches(thing);
    Object.assign(removed, { gone: true });
    for (const follower of this.all("follower")) {
      if (follower.path === removed && follower.left.path === removed) follower.lost = "due";
    }
    this.things = this.things.filter(stays);
    for (const path of this.all("path")) {
      path.markers = path.markers.filter(stays);
      path.links = path.links.filter(stays);
      path.zones = path.zones.filter(stays);
      path.stops = path.stops.filter(stays);
    }
    for (const follower of this.all("follower")) follower.zones = follower.zones.filter(stays);
    return orphans;
  }

  leads(follower: Follower): boolean {
    return this.all("trailer").some((trailer) => headOf(trailer) === follower);
  }

  step(dt: number): Map<Thing, Happening[]> {
    const happenings = new Map<Thing, Happening[]>();
    const lose = (thing: Follower | Trailer) => {
      if (thing.lost !== "told") happenings.set(thing, [{ type: "lost", direction: 0, time: 0 }]);
      thing.lost = "told";
    };
    for (const follower of this.all("follower")) {
      if (follower.path.gone || follower.lost === "due") lose(follower);
      if (follower.path.gone) {
        const leaves = follower.zones
          .splice(0)
          .map((zone) => ({ type: "leave", zone, direction: 0, time: 0 }));
        happenings.set(follower, [...(happenings.get(follower) ?? []), ...leaves]);
      } else {
        follower.lost = undefined;
        const met = new Walk(follower, dt).happenings;
        happenings.set(follower, [...(happenings.get(follower) ?? []), ...met]);
      }
      if (!this.leads(follower) && follower.history === 0)
        Object.assign(follower, { hops: [], blurred: false });
    }
    for (const trailer of this.all("trailer")) if (trailer.leader.gone) lose(trailer);
    return happenings;
  }

  positionAt({ path, distance }: Place, { offset, height }: Follower): Vec3 {
    const { spline } = path;
    const parameter = spline.parameterAtDistance(distance);
    const { position, normal, binormal } = path.carried
      ? spline.carriedFrameAt(parameter, this.up)
      : spline.frameAt(parameter, this.up);
    const along = (axis: keyof Vec3) =>
      position[axis] + offset * binormal[axis] + height * normal[axis];
    return { x: along("x"), y: along("y"), z: along("z") };
  }
}
