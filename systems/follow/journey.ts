/*
 * The slow path: one follower's step, from event point to event point. This is where it fires
 * markers, laps, turns and crosses links. It works on a copy of the follower, and writes nothing back.
 * Optional features override its protected methods: see journey-layers.ts.
 */
import * as Flag from "../../components/follower-flags.ts";
import {
  FollowMode,
  PATH_FOLLOWER,
  type PathFollowerComponent,
} from "../../components/path-follower.ts";
import { PATH_LINK, type PathLinkComponent } from "../../components/path-link.ts";
import { type WorldSetup, storeOf } from "../../components/world-setup.ts";
import { wrap } from "../../src/spline/spline-geometry.ts";
import { hasOpenExit, isZeroLengthCycle, pickLink } from "../junctions/link-choice.ts";
import { LinkCounts } from "../junctions/link-counts.ts";
import { RoutePlan } from "../junctions/route-plan.ts";
import type { EventLog, FollowEventType } from "../runtime/event-log.ts";
import {
  type EventPoint,
  type EventPointIndex,
  type EventPoints,
  type Link,
  eventPointIndexOf,
  lastPointAtOrBefore,
} from "../splines/event-points.ts";
import { type SplineCache, clampDistance } from "../splines/spline-cache.ts";
import { splineIndexOf } from "../splines/spline-index.ts";
import { easeShare, shareCell } from "../timed/timed-easing.ts";
import { type TimedMotion, timeAt } from "../timed/timed-motion.ts";
import { type TimedIndex, timedIndexOf } from "../timed/timed-index.ts";

/** Repeats within one step beyond this many are folded. */
const MAX_REPEATS = 64;
/** A follower stops for the step after this many links, or this many laps past open ones. */
export const MAX_LINKS = 100_000;
/** Leaves room to add distances to a step without overflow. */
export const LONGEST_STEP = 1e300;
const NO_ROUTE: readonly number[] = [];

/** A distance that a user gave, brought on to the spline. NaN is the start. */
export function distanceOn({ length }: SplineCache, mode: number, distance: number): number {
  if (distance >= 0 && distance <= length) return distance;
  if (mode === FollowMode.loop) return wrap(distance, length);
  return distance < 0 && mode !== FollowMode.pingPong ? distance : clampDistance(distance, length);
}

export class Journey {
  dt: number = NaN;
  entity = 0;
  spline!: SplineCache;
  /** Distance, or time for a timed follower. */
  at: number = NaN;
  distance: number = NaN;
  speed: number = NaN;
  direction = 1;
  random = 0;
  flags = 0;
  /** The splines that it has yet to enter, and the index of the next. */
  route: readonly number[] = NO_ROUTE;
  routeIndex = 0;
  loops = false;
  /** How far back it keeps its trail, even with no trailers. */
  remembers = 0;
  /** Whether a user moved it since the last step. Known only where `lastDistance` is kept up. */
  jumped = false;
  /** Seams crossed forward, less those crossed backward, since the step began or the last link. */
  laps: number = NaN;
  /** 1 while it travels toward the end, and −1 toward the start. */
  sign = 1;
  /** Seconds into the step at which it came to `at`. */
  secondsIntoStep: number = NaN;
  /** The number of identical laps folded into this one. */
  count: number = NaN;
  /** Told of each link as it is taken, before the follower has moved. */
  onLink: ((link: Link) => void) | undefined;
  linksTaken = 0;
  readonly plan: RoutePlan;

  protected readonly followerColumns: PathFollowerComponent;
  protected readonly eventPointIndex: EventPointIndex;
  readonly #links: PathLinkComponent;
  readonly #timed: TimedIndex;
  readonly #linkCounts = new LinkCounts();
  protected readonly events: EventLog | undefined;
  protected eventPoints!: EventPoints;
  protected timedMotion: TimedMotion | undefined;
  /** What an event point's `at` is multiplied by: a timed follower's duration, or else 1. */
  #scale = NaN;
  /** The `at` of the far end. */
  protected span: number = NaN;
  /** Where it is, in the units of its event points. */
  readonly #place = { at: NaN };
  protected pingPongs = false;
  /** Where the step would end if the spline went on for ever. */
  protected stepEnd: number = NaN;
  /** The `at` that it covers in a second. `travelled / pace` is the time that has gone by. */
  protected pace: number = NaN;
  protected travelled: number = NaN;
  #unfoldedLaps = 0;
  /** The ends left to reach in the lap that is being folded. */
  protected foldedEnds = 0;

  /** With no log, it only looks ahead. */
  constructor(setup: WorldSetup, events?: EventLog) {
    this.followerColumns = storeOf(setup, PATH_FOLLOWER).columns;
    this.eventPointIndex = eventPointIndexOf(setup);
    this.#links = storeOf(setup, PATH_LINK).columns;
    this.#timed = timedIndexOf(setup);
    this.events = events;
    this.plan = new RoutePlan(splineIndexOf(setup), this.#links, this.eventPointIndex);
  }

  /** Reads a follower, and makes sense of whatever a user has written to it. */
  begin(entity: number, spline: SplineCache): void {
    const follower = this.followerColumns;
    const mode = follower.mode[entity];
    const switched = follower.lastSpline[entity] !== spline.entity;
    this.entity = entity;
    this.spline = spline;
    this.loops = mode === FollowMode.loop;
    this.pingPongs = mode === FollowMode.pingPong;
    this.speed = follower.speed[entity];
    this.direction = follower.direction[entity] < 0 ? -1 : 1;
    this.random = follower.random[entity] | 0;
    this.flags = follower.flags[entity] & ~(switched ? Flag.routed : 0);
    this.route = this.flags & Flag.routed ? follower.route[entity]! : NO_ROUTE;
    this.routeIndex = 0;
    // Adding 0 turns −0 into 0, as the kernel's sum does.
    this.at = follower.distance[entity] + 0;
    this.jumped = switched || this.at !== follower.lastDistance[entity];
    if (!(this.at >= 0 && this.at <= spline.length)) this.at = distanceOn(spline, mode, this.at);
    this.distance = this.at;

    const motion = this.flags & Flag.timed ? this.#timed.get(entity) : undefined;
    this.timedMotion = motion;
    const byDistance = this.eventPointIndex.of(spline);
    this.eventPoints = motion ? motion.easing.pointsByShare(byDistance) : byDistance;
    this.#scale = motion ? motion.duration : 1;
    this.span = motion ? motion.duration : spline.length;
    if (motion) {
      const time = follower.time[entity];
      const isStale = this.jumped || (time < 0 && this.at >= 0 && spline.length > 0);
      this.at = isStale ? timeAt(motion, this.at, spline.length) : time;
    }
    const rests = this.at >= this.span && !this.jumped && !this.loops && !this.pingPongs;
    if (!rests) this.flags &= ~Flag.resting;
  }

  /** Moves it by `dt`. */
  run(): void {
    const velocity = this.speed * this.direction;
    const step = Number.isFinite(velocity) ? velocity * this.dt : 0;
    this.laps = this.linksTaken = 0;
    if (step !== 0) {
      this.sign = step > 0 ? 1 : -1;
      this.pace = Math.abs(velocity);
      this.stepEnd = this.at + Math.max(-LONGEST_STEP, Math.min(step, LONGEST_STEP));
      this.#linkCounts.reset();
      this.travelled = this.#unfoldedLaps = this.foldedEnds = 0;
      this.count = 1;
      this.secondsIntoStep = 0;
      this.fireAtStart();
      this.#travel();
      this.events?.unfold();
      if (this.at < this.span) this.flags &= ~Flag.resting;
    }
    this.distance = this.at;
    if (!this.timedMotion) return;
    shareCell[0] = this.at / this.#scale;
    easeShare(this.timedMotion.easing.curve);
    this.distance = this.spline.length * shareCell[0];
  }

  /** Handles the place where the step starts: the end of a wait, a spline's end, or a route's next link. */
  protected fireAtStart(): void {
    // A timed follower's own event points hold only the markers that its easing comes to.
    const { points } = this.eventPointIndex.of(this.spline).forward;
    if (this.at < 0) {
      if (this.stepEnd < 0) return;
      this.travelled = -this.at;
      this.secondsIntoStep = Math.min(this.travelled / this.pace, this.dt);
      this.at = 0;
      this.fireMarkers(points[0]);
      this.fire("enter");
      this.followLinksFrom(points[0]);
    } else if (this.sign < 0) {
      return;
    } else if (this.at === this.span && !this.loops && !this.pingPongs) {
      const point = this.timedMotion ? points[points.length - 1] : this.pointHere()!;
      if (!(this.flags & Flag.arrived)) this.fireMarkers(point);
      this.followLinksFrom(point);
    } else if (this.routeIndex < this.route.length && this.movesTowardLinks()) {
      const point = this.pointHere();
      if (point?.links.length && this.#leavesHere(this.plan.plan(this, true).next))
        this.followLinksFrom(point);
    }
  }

  #travel(): void {
    const place = this.#place;
    const scale = this.#scale;
    place.at = this.at / scale;
    while (this.at >= 0 && this.stepEnd / scale !== place.at) {
      if (this.isAtEnd()) {
        if (!this.#wrapOrTurn()) return;
        place.at = this.at / scale;
      }
      const point = this.nextPoint();
      if (this.sign * (point.at - this.stepEnd / scale) > 0) break;
      this.travelled += Math.abs(point.at * scale - this.at);
      this.secondsIntoStep = Math.min(this.travelled / this.pace, this.dt);
      this.at = point.at * scale;
      this.arrive(point);
      // Dividing might round a timed follower back to before the point.
      place.at = this.timedMotion ? point.at : this.at;
    }
    this.at = this.stepEnd;
  }

  /** The point that it sets off for. It is not at the end that it is going toward. */
  protected nextPoint(): EventPoint {
    const { points } = this.sign > 0 ? this.eventPoints.forward : this.eventPoints.backward;
    const index = lastPointAtOrBefore(points, this.#place);
    return points[this.sign > 0 || points[index].at === this.#place.at ? index + this.sign : index];
  }

  protected arrive(place: EventPoint): void {
    const sequence = this.sign > 0 ? this.eventPoints.forward : this.eventPoints.backward;
    const point = this.isAtEnd() && this.loops ? sequence.seam : place;
    this.fireMarkers(point);
    this.goOnFrom(point);
  }

  /** All that follows the markers at a point: a turn, a lap, a link or an end. */
  protected goOnFrom(point: EventPoint): void {
    const atEnd = this.isAtEnd();
    if (atEnd && this.pingPongs) {
      this.fire("turn");
      this.#turnRound();
      return;
    }
    if (atEnd && this.loops) this.fire("lap");
    if (this.loops && point.links.length === 0 && this.routeIndex === this.route.length) return;
    if (this.sign > 0) this.followLinksFrom(point);
    else if (atEnd && !this.loops) this.fire("start");
  }

  /** Takes a link from a point, and then any from where that lands. At a dead end it fires "end". */
  protected followLinksFrom(from: EventPoint): void {
    for (let point: EventPoint | undefined = from; point;) {
      const link = this.chooseLink(point);
      if (link) this.crossLink(link);
      else if (this.routeCrossesSeam()) this.crossSeam();
      else return;
      point = this.pointHere();
      // The links at the far end are left for later, or it could skip the spline that it has joined.
      if (point)
        this.fireMarkers(this.loops && this.at === 0 ? this.eventPoints.forward.seam : point);
    }
  }

  protected chooseLink(point: EventPoint): Link | undefined {
    const atEnd = this.isAtEnd();
    let link: Link | undefined;
    if (this.movesTowardLinks() && (atEnd || point.links.length > 0)) {
      const next =
        this.routeIndex < this.route.length ? this.plan.plan(this, true).next : undefined;
      if (!next && this.routeIndex < this.route.length) {
        this.flags &= ~Flag.routed;
        this.route = NO_ROUTE;
        this.routeIndex = 0;
      }
      const routed = this.flags & Flag.routed;
      const mustLeave = atEnd && !this.loops;
      const exhausted = this.linksTaken === MAX_LINKS;
      if (
        exhausted ||
        (mustLeave && !routed && isZeroLengthCycle(this.#links, this.eventPointIndex, this.spline))
      ) {
        if (mustLeave) this.flags |= Flag.arrived;
        this.stepEnd = this.at;
        return undefined;
      }
      if (routed) link = this.#leavesHere(next) ? next : undefined;
      else link = pickLink(this.#links, point, !mustLeave, this);
    }
    if (!link && atEnd && !this.pingPongs && !this.loops && !this.routeCrossesSeam()) {
      if (!(this.flags & Flag.ended)) this.fire("end");
      this.flags |= Flag.resting;
    }
    return link;
  }

  protected crossLink(link: Link): void {
    this.onLink?.(link);
    const spline = link.to;
    const leftover = ++this.linksTaken < MAX_LINKS ? this.stepEnd - this.at : 0;
    this.spline = spline;
    this.eventPoints = this.eventPointIndex.of(spline);
    this.span = spline.length;
    this.at = clampDistance(link.toDistance, spline.length);
    this.stepEnd = this.at + leftover;
    this.laps = 0;
    this.flags &= ~Flag.resting;
    if (this.routeIndex < this.route.length) this.routeIndex++;
    if (this.#linkCounts.add(link) > MAX_REPEATS + 1) this.events?.fold();
    this.fire("junction");
  }

  /** Leaves the end that it has come to. Returns false if it must stay there. */
  #wrapOrTurn(): boolean {
    if (this.span === 0 || !(this.pingPongs || this.loops)) return false;
    if (this.pingPongs) {
      this.#turnRound();
    } else {
      this.crossSeam();
      this.beginLap();
    }
    return true;
  }

  protected crossSeam(): void {
    this.at = this.span - this.at;
    this.stepEnd -= this.sign * this.span;
    this.laps += this.sign;
    this.flags &= ~Flag.resting;
  }

  #turnRound(): void {
    this.stepEnd = 2 * this.at - this.stepEnd;
    this.sign = -this.sign;
    this.direction = -this.direction;
    this.beginLap();
  }

  /** Where many identical laps lie ahead, runs one and counts it as all of them. */
  protected beginLap(): void {
    const period = this.lapLength();
    if (this.foldedEnds > 0 && --this.foldedEnds === 0) {
      this.travelled += (this.count - 1) * period;
      this.count = 1;
    }
    const left = Math.abs(this.stepEnd - this.at);
    if (this.foldedEnds > 0 || left <= MAX_REPEATS * period) return;
    const onLastLeg = this.flags & Flag.routed && this.routeIndex === this.route.length;
    if (this.movesTowardLinks() && !onLastLeg && hasOpenExit(this.#links, this.eventPoints)) {
      if (++this.#unfoldedLaps > MAX_REPEATS) this.events?.fold();
      if (this.#unfoldedLaps === MAX_LINKS) this.stepEnd = this.at;
      return;
    }
    const rest = left % period;
    this.count = Math.min(Math.round((left - rest) / period), LONGEST_STEP);
    this.stepEnd = this.at + this.sign * (period + rest);
    this.foldedEnds = this.pingPongs ? 2 : 1;
    if (!this.pingPongs) this.laps += this.sign * (this.count - 1);
  }

  /** How much of a step one whole lap uses up. */
  protected lapLength(): number {
    return this.span * (this.pingPongs ? 2 : 1);
  }

  protected isAtEnd(): boolean {
    return this.at === (this.sign > 0 ? this.span : 0);
  }

  protected movesTowardLinks(): boolean {
    return this.sign > 0 && !this.pingPongs && !this.timedMotion;
  }

  /** Whether it is a `"once"` follower at the end of a closed spline, with its next link behind it. */
  protected routeCrossesSeam(): boolean {
    if (this.loops || this.routeIndex === this.route.length) return false;
    if (!this.movesTowardLinks() || !this.isAtEnd()) return false;
    const { next } = this.plan.plan(this, true);
    return next !== undefined && next.fromDistance < this.at && this.at > 0;
  }

  #leavesHere(link: Link | undefined): boolean {
    if (!link) return false;
    const at = clampDistance(link.fromDistance, this.spline.length);
    return at === this.at || (at === 0 && this.loops && this.isAtEnd());
  }

  /** The point at this very place, for a follower that is going forward. */
  protected pointHere(): EventPoint | undefined {
    const { points, seam } = this.eventPoints.forward;
    const point = points[lastPointAtOrBefore(points, this)];
    if (point.at !== this.at) return undefined;
    return this.isAtEnd() && this.loops ? seam : point;
  }

  protected fireMarkers({ markers, sense }: EventPoint): void {
    for (let index = 0; index < markers.length; index++) {
      this.events?.add("marker", this, markers[index], sense);
    }
  }

  protected fire(type: FollowEventType): void {
    this.events?.add(type, this);
  }
}
