/* A knock-back: along the trail while that is remembered, and then through the oldest links. */
import { GOAL, hasDestination, writeExtras } from "../../components/follower-extras.ts";
import * as Flag from "../../components/follower-flags.ts";
import { FollowMode, type PathFollowerComponent } from "../../components/path-follower.ts";
import type { WorldSetup } from "../../components/world-setup.ts";
import { followerIndexOf } from "../follow/follower-index.ts";
import { MAX_LINKS } from "../follow/journey.ts";
import { type LinkIndex, linkIndexOf } from "../junctions/link-index.ts";
import type { Attachment } from "../splines/attachment-index.ts";
import { clampDistance } from "../splines/spline-cache.ts";
import { type SplineIndex, splineIndexOf } from "../splines/spline-index.ts";
import { trailerGraphOf } from "../trailers/trailer-graph.ts";
import type { ExtendedJourney } from "./extended-journey.ts";

/** A link that was taken, which may be gone by now. */
type Hop = Pick<Attachment, "from" | "fromDistance" | "to" | "toDistance">;

export class Retreat {
  hasMoved = false;

  /** The links that it has gone back through, in that order. */
  readonly #hops: Hop[] = [];
  readonly #journey: ExtendedJourney;
  readonly #columns: PathFollowerComponent;
  readonly #splines: SplineIndex;
  readonly #links: LinkIndex;
  /** How far behind the place where it began a link may be, and still be remembered. */
  readonly #memory: number;
  /** The legs of the trail that it has gone back to, or −1 once it has left the trail. */
  #leg = -1;
  /** Where it joined its present spline, less a length for each lap since. */
  #landing = NaN;

  constructor(setup: WorldSetup, journey: ExtendedJourney) {
    const { entity, spline } = journey;
    this.#journey = journey;
    this.#columns = followerIndexOf(setup).columns;
    this.#splines = splineIndexOf(setup);
    this.#links = linkIndexOf(setup);
    this.#memory = trailerGraphOf(setup).hasTrailers(entity) ? Infinity : journey.remembers;
    if (!(this.#columns.flags[entity] & Flag.trailed)) return;
    const [landing, laps] = this.#columns.legs[entity]!;
    this.#leg = 0;
    this.#landing = landing - laps * spline.length;
  }

  run(distance: number): void {
    const journey = this.#journey;
    const mode = this.#columns.mode[journey.entity];
    const loops = mode === FollowMode.loop;
    if (journey.direction < 0 || mode === FollowMode.pingPong) return this.#dash(distance, loops);
    // This plans again after a jump, which must come before the first hop.
    journey.dash(0);
    /** The links that it has gone back through since it last covered any ground. */
    const idle = new Set<Hop>();
    for (let covered = 0; covered < distance && this.#hops.length < MAX_LINKS;) {
      const { spline, at } = journey;
      const remembered = this.#rememberedHop(covered);
      const hop = remembered ?? (loops && spline.shape.isClosed ? undefined : this.#oldestLink());
      const room = remembered ? at - this.#landing : hop || !loops ? at : Infinity;
      const crossesSeam = room - at > 1e-9 * spline.length;
      this.#dash(Math.min(room, distance - covered), crossesSeam);
      covered += room;
      if (room > 0) idle.clear();
      if (journey.isHalted || !hop || !(covered < distance) || idle.has(hop)) break;
      idle.add(hop);
      this.#hopBack(hop, hop === remembered);
      if (journey.isHalted) break;
    }
    journey.loops = loops;
  }

  /** Brings the trail and the route up to date, once the journey has been written back. */
  write(): void {
    const { entity, at } = this.#journey;
    const { flags, trail, legs } = this.#columns;
    if (this.#leg < 0 || !(at >= this.#landing && this.#landing > -Infinity)) {
      flags[entity] &= ~Flag.trailed;
    } else {
      trail[entity] = trail[entity]!.slice(this.#leg);
      legs[entity] = [this.#landing, 0].concat(legs[entity]!.slice(2 + 2 * this.#leg));
    }
    if (this.#hops.length > 0) this.#giveBackRoute();
  }

  #dash(distance: number, loops: boolean): void {
    const journey = this.#journey;
    if (!(distance > 0)) return;
    const before = journey.at;
    journey.loops = loops;
    journey.dash(-distance);
    this.hasMoved ||= journey.at !== before || journey.hasTravelled();
    this.#landing -= journey.laps * journey.spline.length;
    journey.laps = 0;
  }

  #rememberedHop(covered: number): Hop | undefined {
    const { entity, spline, at } = this.#journey;
    const since = at - this.#landing;
    if (this.#leg < 0 || since < 0 || since === Infinity || covered + since > this.#memory) {
      return undefined;
    }
    const from = this.#splines.get(this.#columns.trail[entity]![this.#leg] ?? 0);
    if (!from) return undefined;
    const fromDistance = Math.min(this.#columns.legs[entity]![2 + 2 * this.#leg], from.length);
    const laps = Math.max(Math.ceil(-this.#landing / spline.length - 1e-9), 0) || 0;
    return { from, fromDistance, to: spline, toDistance: this.#landing + laps * spline.length };
  }

  #oldestLink(): Hop | undefined {
    const { spline } = this.#journey;
    let oldest: Attachment | undefined;
    for (const link of this.#links.byLanding.get(spline.entity)) {
      if (clampDistance(link.toDistance, spline.length) > 0) continue;
      if (!oldest || link.order < oldest.order) oldest = link;
    }
    return oldest;
  }

  #hopBack(hop: Hop, isRemembered: boolean): void {
    const journey = this.#journey;
    const left = clampDistance(hop.fromDistance, hop.from.length);
    this.#hops.push(...(isRemembered ? this.#linksOf(hop) : [hop]));
    this.hasMoved = true;
    this.#leg = isRemembered ? this.#leg + 1 : -1;
    if (isRemembered) this.#landing = left - this.#columns.legs[journey.entity]![2 * this.#leg + 1];
    journey.loops = false;
    journey.backOnTo(hop.from, left);
  }

  /**
   * The links of a remembered hop, the latest first. There may be several, since a trail leaves out a
   * spline that was left from where it was joined.
   */
  #linksOf(hop: Hop): Hop[] {
    const ways: Hop[][] = [[]];
    const met = new Set<Attachment>();
    const { length } = hop.to;
    const loops = this.#columns.mode[this.#journey.entity] === FollowMode.loop;
    const landsRight = ({ to, toDistance }: Attachment): boolean => {
      const miss = Math.abs(clampDistance(toDistance, length) - hop.toDistance);
      return to === hop.to && Math.min(miss, loops ? length - miss : miss) <= 1e-9 * length;
    };
    for (const way of ways) {
      const spline = way[0]?.to ?? hop.from;
      const at = clampDistance(way[0]?.toDistance ?? hop.fromDistance, spline.length);
      const links = [...this.#links.bySpline.get(spline.entity)].sort((a, b) => a.order - b.order);
      for (const link of links) {
        const exit = clampDistance(link.fromDistance, spline.length);
        if (met.has(link) || !(exit === at || (exit === 0 && at === spline.length))) continue;
        if (landsRight(link)) return [link, ...way];
        met.add(link);
        ways.push([link, ...way]);
      }
    }
    return [hop];
  }

  #giveBackRoute(): void {
    const { entity } = this.#journey;
    const columns = this.#columns;
    const { flags, route, stored } = columns;
    const hops = this.#hops.toReversed();
    if (hasDestination(columns, entity)) {
      const cells = stored[entity]!;
      const left = cells.slice(cells.length - 2 * route[entity]!.length);
      const back = hops.flatMap(({ fromDistance, toDistance }) => [fromDistance, toDistance]);
      writeExtras(columns, entity, [cells[GOAL], ...back, ...left]);
    } else if (!(flags[entity] & Flag.routed)) {
      return;
    }
    route[entity] = hops.map(({ to }) => to.entity).concat(route[entity]!);
  }
}
