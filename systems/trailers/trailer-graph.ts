import type { ComponentStore } from "../../components/component-store.ts";
import { PATH_TRAILER, type PathTrailerComponent } from "../../components/path-trailer.ts";
import { type WorldSetup, perWorld, storeOf } from "../../components/world-setup.ts";
import { grown } from "../../src/core/typed-arrays.ts";
import { followerIndexOf } from "../follow/follower-index.ts";

/** A world's trailers, and who leads whom. A head is the follower at the front of a train. */
export interface TrailerGraph {
  readonly store: ComponentStore<PathTrailerComponent>;
  /** By trailer, its head, or 0 in a ring. */
  heads: Int32Array;
  /** By trailer, how far it is behind its head, toward the start of the way. By head, the most of those. */
  backs: Float64Array;
  /** The first `headCount` cells are the heads. */
  readonly headList: number[];
  headCount: number;
  /** Room for a list of trailers, which `measureAll` and each step overwrite. */
  order: Int32Array;
  has(entity: number): boolean;
  /** For a follower, during a step. */
  hasTrailers(entity: number): boolean;
  /** Puts a trailer behind the leader that its column names. */
  add(entity: number): void;
  /** Takes in the leaders and gaps that users and loads have written. */
  measureAll(): void;
}

function createTrailerGraph(setup: WorldSetup): TrailerGraph {
  const store = storeOf(setup, PATH_TRAILER);
  const followers = followerIndexOf(setup);
  let isTrailer = new Uint8Array(0);
  /** By trailer, its leader as that was last read. */
  let leaders = new Uint32Array(0);
  /** By trailer or head, the last round of `measureAll` that met it. */
  let rounds = new Int32Array(0);
  let round = 1;
  let hasChanged = false;

  const graph: TrailerGraph = {
    store,
    heads: new Int32Array(0),
    backs: new Float64Array(0),
    headList: [],
    headCount: 0,
    order: new Int32Array(0),
    has: (entity) => isTrailer[entity] === 1,
    hasTrailers: (entity) => graph.headCount > 0 && rounds[entity] === round,
    add(entity) {
      makeRoom();
      hasChanged = true;
      isTrailer[entity] = 1;
      rounds[entity] = 0;
      measure([entity]);
    },
    measureAll() {
      const { leader, gap } = store.watched;
      // Only a column that has been fetched can have been written, though at any time since.
      if (!hasChanged && leader.fetches + gap.fetches === 0) return;
      graph.headCount = 0;
      round = (round + 1) | 0;
      makeRoom();
      measure(store.entities());
      hasChanged = false;
    },
  };

  /** Measures those that this round has not, each after the trailers ahead of it. */
  function measure(trailers: readonly number[]): void {
    const { leader, gap, side } = store.columns;
    const { heads, backs, headList, order } = graph;
    for (let index = 0; index < trailers.length; index++) {
      let ahead = trailers[index];
      let count = 0;
      for (; isTrailer[ahead] === 1 && rounds[ahead] !== round; ahead = leader[ahead]) {
        rounds[ahead] = round;
        heads[ahead] = 0;
        order[count++] = ahead;
      }
      const followsTrailer = isTrailer[ahead] === 1;
      const head = followsTrailer ? heads[ahead] : ahead;
      let back = followsTrailer ? backs[ahead] : 0;
      if (rounds[head] !== round) {
        rounds[head] = round;
        backs[head] = 0;
        headList[graph.headCount++] = head;
      }
      while (count > 0) {
        const entity = order[--count];
        if (leader[entity] !== leaders[entity]) changeLeader(entity, leader[entity]);
        const length = gap[entity] > 0 ? (gap[entity] < 1e300 ? gap[entity] : 1e300) : 0;
        heads[entity] = head;
        backs[entity] = back += side[entity] < 0 ? -length : length;
        if (back > backs[head]) backs[head] = back;
      }
    }
  }

  function changeLeader(entity: number, leader: number): void {
    // A follower with no trailers left drops its trail on the slow path.
    followers.forgetPlace(leaders[entity]);
    leaders[entity] = leader;
    hasChanged = true;
    store.idsChanged.emit(entity);
  }

  function makeRoom(): void {
    const length = Math.max(store.columns.gap.length, followers.row.length);
    if (length <= rounds.length) return;
    graph.heads = grown(graph.heads, length);
    graph.backs = grown(graph.backs, length);
    graph.order = grown(graph.order, length);
    isTrailer = grown(isTrailer, length);
    leaders = grown(leaders, length);
    rounds = grown(rounds, length);
    followers.makeRoom(length);
    followers.replaced.emit();
  }

  store.referenceCleared.listen((entity) => graph.has(entity) && graph.add(entity));
  store.removed.listen((entity) => {
    if (!graph.has(entity)) return;
    changeLeader(entity, 0);
    isTrailer[entity] = 0;
  });
  return graph;
}

export const trailerGraphOf: (setup: WorldSetup) => TrailerGraph =
  /* @__PURE__ */ perWorld(createTrailerGraph);
