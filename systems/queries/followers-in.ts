import type { World } from "bitecs";
import { type WorldSetup, perWorld } from "../../components/world-setup.ts";
import { checkObject, refuse } from "../../src/core/checks.ts";
import { grown } from "../../src/core/typed-arrays.ts";
import { followerIndexOf } from "../follow/follower-index.ts";
import { featuresOf } from "../runtime/feature-list.ts";
import { loadedSetup } from "../runtime/load-sync.ts";
import { type SplineCache, clampDistance } from "../splines/spline-cache.ts";
import { splineIndexOf } from "../splines/spline-index.ts";
import { type Span, checkSpan } from "./places.ts";
import { type SortSpace, SortedFollowers } from "./sorted-followers.ts";

/**
 * The followers in some spans: span by span, and in each from `from` to `to`. Those that wait in a wave are
 * left out. It may miss a direct write to `spline` or `distance` until the next step. `out` is refilled.
 */
export function followersIn(
  world: World,
  spans: Readonly<Span> | readonly Readonly<Span>[],
  out: number[] = [],
): number[] {
  const setup = loadedSetup(world);
  const list: readonly Readonly<Span>[] = Array.isArray(spans) ? spans : [spans];
  if (!Array.isArray(out)) refuse("out", out, "an array to fill; or leave out `out`");
  for (const span of list) checkSpan(setup, checkObject(span, "span"), "span.");

  const splines = splineIndexOf(setup);
  const sortedOn = followersBySplineOf(setup);
  let count = 0;
  for (const span of list) {
    const spline = splines.get(span.spline)!;
    const sorted = sortedOn(spline);
    if (!sorted) continue;
    const from = clampDistance(span.from, spline.length);
    // After an edit, a follower may be past the end until the next step.
    const to = span.to >= spline.length ? Infinity : Math.max(span.to, 0);
    count = sorted.collect(from, from > to ? Infinity : to, out, count);
    if (from > to) count = sorted.collect(0, to, out, count);
  }
  out.length = count;
  return out;
}

/** A function that gives a spline's followers, sorted. Keeping them by spline starts with the first query. */
const followersBySplineOf = /* @__PURE__ */ perWorld((setup: WorldSetup) => {
  const followers = followerIndexOf(setup);
  const { store, columns } = followers;
  const splines = splineIndexOf(setup);
  const empty = new Int32Array(0);
  const space: SortSpace = { columns, slots: empty, buckets: empty };
  const lists = new Map<number, SortedFollowers>();
  /** By follower, the spline in whose list it is, or 0. */
  let listedOn = empty;
  let steps = 0;
  let mayBeLoaded = true;

  /** Takes a follower out of its list, and puts it on the tail of the right one. */
  function relist(entity: number): void {
    if (entity >= listedOn.length) {
      listedOn = grown(listedOn, columns.spline.length);
      space.slots = grown(space.slots, listedOn.length);
    }
    lists.get(listedOn[entity])?.remove(entity);
    const id = columns.spline[entity];
    listedOn[entity] = followers.has(entity) && splines.get(id) ? id : 0;
    if (listedOn[entity] === 0) return;
    if (!lists.has(id)) lists.set(id, new SortedFollowers(space));
    lists.get(id)!.add(entity);
  }

  function readLoads(): void {
    for (const entity of store.entities()) {
      if (listedOn[entity] !== columns.spline[entity]) relist(entity);
    }
    mayBeLoaded = false;
    steps++;
  }

  store.idsChanged.listen(relist);
  store.referenceCleared.listen(relist);
  store.serializing.listen(() => (mayBeLoaded = true));
  store.addedFromOutside.listen(() => (mayBeLoaded = true));
  splines.removed.listen(({ entity }) => lists.get(entity)?.isEmpty() && lists.delete(entity));
  featuresOf(setup).push({ afterMove: () => steps++ });

  return (spline: SplineCache): SortedFollowers | undefined => {
    if (mayBeLoaded) readLoads();
    const list = lists.get(spline.entity);
    if (list && (list.sortedAt !== steps || list.isUntidy())) {
      list.sort();
      list.sortedAt = steps;
    }
    return list;
  };
});
