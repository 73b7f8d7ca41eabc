import { Flag } from "../../components/layout.ts";
import type { PathRuntime } from "../runtime/path-runtime.ts";
import { DIRECTION, DISTANCE, HEIGHT, OFFSET } from "../placement/pose-writer.ts";
import { Status } from "../follow/follower-index.ts";
import { EntityMap } from "../runtime/entity-map.ts";
import { Spot, measureBack } from "./trail.ts";

/** A trailer's place in its train. */
export class TrailerNode {
  readonly entity: number;
  /** Its leader, as that was last read. */
  leader = 0;
  /** The trailer ahead, if its leader is one. */
  ahead: TrailerNode | undefined;
  /** The follower at the front, or 0 if its train has none. */
  head = 0;
  /** How far it is behind `head`, toward the start of the way. */
  back: number = NaN;

  constructor(entity: number) {
    this.entity = entity;
  }
}

const spot = /* @__PURE__ */ new Spot();

/** A world's trailers, and who leads whom. */
export class TrailerGraph {
  readonly wagons: EntityMap<TrailerNode> = new EntityMap();
  readonly #paths: PathRuntime;
  readonly #behind = new Map<number, Set<TrailerNode>>();
  #lineUp: TrailerNode[] | undefined;

  constructor(paths: PathRuntime) {
    this.#paths = paths;
  }

  /** Takes in the leaders that users and loads have written. */
  sync(): void {
    const { leader } = this.#paths.components.PathTrailer;
    const wagons = this.wagons.list;
    for (let index = 0; index < wagons.length; index++) {
      const wagon = wagons[index];
      if (wagon.leader !== leader[wagon.entity]) this.couple(wagon, leader[wagon.entity]);
    }
    const lineUp = this.#inOrder();
    for (let index = 0; index < lineUp.length; index++) this.measure(lineUp[index]);
  }

  /** Puts a trailer behind a leader, or behind none for 0. */
  couple(wagon: TrailerNode, leader: number): void {
    const { status, row } = this.#paths.riders;
    const others = this.#behind.get(wagon.leader);
    if (others?.delete(wagon) && others.size === 0) {
      this.#behind.delete(wagon.leader);
      status[wagon.leader] &= ~Status.leads;
    }
    wagon.leader = leader;
    wagon.ahead = this.wagons.get(leader);
    wagon.head = 0;
    this.#lineUp = undefined;
    if (leader === 0) return;
    this.#behind.set(leader, (this.#behind.get(leader) ?? new Set<TrailerNode>()).add(wagon));
    status[leader] |= Status.leads;
    row[leader] = 0;
  }

  /** Cuts loose the trailers of a leader that is going. */
  abandon(leader: number): void {
    const { PathTrailer } = this.#paths.components;
    for (const wagon of this.#behind.get(leader) ?? []) {
      this.couple(wagon, 0);
      if (PathTrailer.leader[wagon.entity] !== leader) continue;
      PathTrailer.leader[wagon.entity] = 0;
      PathTrailer.flags[wagon.entity] |= Flag.lost;
    }
  }

  /** Every trailer behind a leader, each after the one that it follows. */
  trainOf(leader: number): TrailerNode[] {
    const train = [...(this.#behind.get(leader) ?? [])];
    for (const { entity } of train) {
      // A ring, which only writing to `leader` can make, comes back to where it began.
      if (entity !== leader) for (const next of this.#behind.get(entity) ?? []) train.push(next);
    }
    return train;
  }

  /** How far back from a follower its last trailer is. */
  reachOf(leader: number): number {
    return this.trainOf(leader).reduce((reach, { back }) => Math.max(reach, back), 0);
  }

  /** Sets a trailer's `head` and `back`, from those of the one ahead. */
  measure(wagon: TrailerNode): void {
    const { gap, side } = this.#paths.components.PathTrailer;
    const { entity, ahead } = wagon;
    const length = gap[entity] > 0 ? Math.min(gap[entity], 1e300) : 0;
    wagon.head = ahead ? ahead.head : wagon.leader;
    wagon.back = (ahead ? ahead.back : 0) + (side[entity] < 0 ? -length : length);
  }

  placeAll(): void {
    const lineUp = this.#inOrder();
    for (let index = 0; index < lineUp.length; index++) this.place(lineUp[index]);
  }

  /** Places a trailer behind its head. Returns false if that is on no spline, and it stays put. */
  place(wagon: TrailerNode): boolean {
    const paths = this.#paths;
    const { PathFollower } = paths.components;
    const { head } = wagon;
    const track = paths.built[PathFollower.spline[head]];
    if (!track) return false;
    const distance = PathFollower.distance[head];
    spot.track = track;
    spot.at = distance > 0 ? Math.min(distance, track.length) : 0;
    measureBack(paths, head, spot, wagon);
    const { pose } = paths.placer;
    pose[DIRECTION] = PathFollower.direction[head];
    pose[OFFSET] = PathFollower.offset[head];
    pose[HEIGHT] = PathFollower.height[head];
    this.placeAt(wagon.entity, spot);
    return true;
  }

  /** The rest of the placer's pose must have been set. */
  placeAt(trailer: number, { track, at }: Spot): void {
    const paths = this.#paths;
    const { placer, components } = paths;
    paths.moveToSpline(trailer, track);
    components.PathTrailer.spline[trailer] = track.entity;
    components.PathTrailer.distance[trailer] = placer.pose[DISTANCE] = at;
    placer.place(trailer, track, 0);
  }

  /** Each trailer after the one that it follows. Those in a ring are left out, and so stay put. */
  #inOrder(): TrailerNode[] {
    if (this.#lineUp) return this.#lineUp;
    const { list } = this.wagons;
    for (const wagon of list) wagon.ahead = this.wagons.get(wagon.leader);
    const firsts = list.filter(({ ahead }) => !ahead);
    return (this.#lineUp = firsts.flatMap((first) => [first, ...this.trainOf(first.entity)]));
  }
}
