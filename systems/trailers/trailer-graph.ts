import type { ComponentStore } from "../../components/component-store.ts";
import { PATH_TRAILER, type PathTrailerComponent } from "../../components/path-trailer.ts";
import { type WorldSetup, perWorld, storeOf } from "../../components/world-setup.ts";
import { type FollowerIndex, followerIndexOf } from "../follow/follower-index.ts";
import { EntityGroups, EntityMap } from "../runtime/entity-map.ts";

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

/** A world's trailers, and who leads whom. */
export class TrailerGraph {
  readonly store: ComponentStore<PathTrailerComponent>;
  readonly #followers: FollowerIndex;
  readonly #nodes = new EntityMap<TrailerNode>();
  readonly #byLeader = new EntityGroups<TrailerNode>();
  #frontToBack: TrailerNode[] | undefined;

  constructor(setup: WorldSetup) {
    this.store = storeOf(setup, PATH_TRAILER);
    this.#followers = followerIndexOf(setup);
    this.store.referenceCleared.listen((entity) => {
      const node = this.#nodes.get(entity);
      if (node) this.#readLeader(node);
    });
    this.store.removed.listen((entity) => {
      const node = this.#nodes.get(entity);
      if (node) this.#setLeader(node, 0);
      this.#nodes.delete(entity);
    });
  }

  get nodes(): readonly TrailerNode[] {
    return this.#nodes.list;
  }

  /** Each trailer after the one that it follows. Those in a ring are left out, and so stay put. */
  get frontToBack(): readonly TrailerNode[] {
    if (this.#frontToBack) return this.#frontToBack;
    for (const node of this.nodes) node.ahead = this.#nodes.get(node.leader);
    const firsts = this.nodes.filter(({ ahead }) => !ahead);
    return (this.#frontToBack = firsts.flatMap((first) => [first, ...this.trainOf(first.entity)]));
  }

  get(entity: number): TrailerNode | undefined {
    return this.#nodes.get(entity);
  }

  hasTrailers(entity: number): boolean {
    return this.#byLeader.get(entity).size > 0;
  }

  /** Puts a trailer behind the leader that its column names. */
  add(entity: number): TrailerNode {
    const node = this.#nodes.get(entity) ?? this.#nodes.add(entity, new TrailerNode(entity));
    this.#setLeader(node, this.store.columns.leader[entity]);
    this.#measure(node);
    return node;
  }

  /** Takes in the leaders and gaps that users and loads have written. */
  sync(): void {
    const { nodes } = this;
    for (let index = 0; index < nodes.length; index++) this.#readLeader(nodes[index]);
    const { frontToBack } = this;
    for (let index = 0; index < frontToBack.length; index++) this.#measure(frontToBack[index]);
  }

  /** Every trailer behind a leader, each after the one that it follows. */
  trainOf(leader: number): TrailerNode[] {
    const train = [...this.#byLeader.get(leader)];
    for (const { entity } of train) {
      // A ring, which only writing to `leader` can make, comes back to where it began.
      if (entity !== leader) for (const next of this.#byLeader.get(entity)) train.push(next);
    }
    return train;
  }

  /** How far back from a follower its last trailer is. */
  trainLength(leader: number): number {
    return this.trainOf(leader).reduce((length, { back }) => Math.max(length, back), 0);
  }

  #readLeader(node: TrailerNode): void {
    const leader = this.store.columns.leader[node.entity];
    if (leader !== node.leader) this.#setLeader(node, leader);
  }

  #setLeader(node: TrailerNode, leader: number): void {
    this.#byLeader.delete(node.leader, node);
    node.leader = leader;
    node.ahead = this.#nodes.get(leader);
    node.head = 0;
    this.#frontToBack = undefined;
    this.store.idsChanged.emit(node.entity);
    if (leader === 0) return;
    this.#byLeader.add(leader, node);
    this.#followers.forgetPlace(leader);
  }

  /** Sets a trailer's `head` and `back`, from those of the one ahead. */
  #measure(node: TrailerNode): void {
    const { gap, side } = this.store.columns;
    const { entity, ahead } = node;
    const length = gap[entity] > 0 ? Math.min(gap[entity], 1e300) : 0;
    node.head = ahead ? ahead.head : node.leader;
    node.back = (ahead ? ahead.back : 0) + (side[entity] < 0 ? -length : length);
  }
}

export const trailerGraphOf: (setup: WorldSetup) => TrailerGraph = /* @__PURE__ */ perWorld(
  (setup) => new TrailerGraph(setup),
);
