/*
 * One follower's step in full, from stop to stop. The kernel does the same for the followers that
 * meet nothing. Fractions travel in fields, because passing them between functions makes garbage.
 */
import { distanceOn, timingOf } from "./add-follower.ts";
import { Flag, FollowMode } from "../../components/layout.ts";
import type { PathRuntime } from "../runtime/path-runtime.ts";
import type { TimedCrossing } from "../timed/timed-crossing.ts";
import {
  type EventPoints,
  type EventPoint,
  clampDistance,
  pointIndex,
} from "../splines/event-points.ts";
import type { Link } from "../junctions/link-index.ts";
import type { SplineCache } from "../splines/spline-cache.ts";
import type { EventLog, FollowEventType } from "../runtime/events.ts";
import { hasOpenExit, isTrap, pickLink } from "../junctions/link-choice.ts";
import { RoutePlan } from "../junctions/route-plan.ts";

/** Repeats within one step beyond this many are folded. */
const MAX_REPEATS = 64;
/** A follower stops for the step after this many links, or this many laps past open ones. */
const MAX_LINKS = 100_000;
/** Leaves room to add distances to a step without overflow. */
const LONGEST_STEP = 1e300;
const RESTING = Flag.arrived | Flag.ended;
const NO_ROUTE: readonly number[] = [];

let journeys = 0;

export class Journey {
  dt: number = NaN;
  entity = 0;
  track!: SplineCache;
  /** Distance, or time for a timed follower. */
  at: number = NaN;
  distance: number = NaN;
  direction = 1;
  random = 0;
  flags = 0;
  route: readonly number[] = NO_ROUTE;
  leg = 0;
  loops = false;
  /** Whether a user moved it since the last step. Known only if it is timed, leads or rests. */
  jumped = false;
  /** Seams crossed forward, less those crossed backward, since the step began or the last link. */
  laps: number = NaN;
  /** The way that it is travelling. */
  sign = 1;
  /** Seconds into the step at which it came to `at`. */
  time: number = NaN;
  /** How many times over the present lap stands for. */
  count: number = NaN;
  /** Told of each link as it is taken, before the follower has moved. */
  onLink: ((link: Link) => void) | undefined;
  readonly plan: RoutePlan;

  readonly #paths: PathRuntime;
  readonly #events: EventLog | undefined;
  #course!: EventPoints;
  #timing: TimedCrossing | undefined;
  #bounces = false;
  /** Where the step would end if the course went on for ever. */
  #target = NaN;
  #rate = NaN;
  #travelled = NaN;
  #serial = 0;
  #linksTaken = 0;
  #unfoldedLaps = 0;
  /** The edges left in the lap that is being folded. */
  #foldedEdges = 0;

  /** With no log, it only looks ahead. */
  constructor(paths: PathRuntime, events?: EventLog) {
    this.#paths = paths;
    this.#events = events;
    this.plan = new RoutePlan(paths);
  }

  get spline(): number {
    return this.track.entity;
  }

  /** Whether it is of a kind that takes links, and faces the way that they lead. */
  get mayLink(): boolean {
    return this.direction > 0 && !this.#bounces && !this.#timing;
  }

  /** Reads a follower, and makes sense of whatever a user has written to it. */
  begin(entity: number, track: SplineCache): void {
    const follower = this.#paths.components.PathFollower;
    const mode = follower.mode[entity];
    const switched = follower.lastSpline[entity] !== track.entity;
    this.entity = entity;
    this.track = track;
    this.loops = mode === FollowMode.loop;
    this.#bounces = mode === FollowMode.pingPong;
    this.direction = follower.direction[entity] < 0 ? -1 : 1;
    this.random = follower.random[entity] | 0;
    this.flags = follower.flags[entity] & ~(switched ? Flag.routed : 0);
    this.route = this.flags & Flag.routed ? follower.route[entity]! : NO_ROUTE;
    this.leg = 0;
    // Adding 0 turns −0 into 0, as the kernel's sum does.
    this.at = follower.distance[entity] + 0;
    this.jumped = switched || this.at !== follower.lastDistance[entity];
    if (!(this.at >= 0 && this.at <= track.length)) this.#bringOnTrack(mode);
    this.distance = this.at;

    const timing = this.flags & Flag.timed ? timingOf(this.#paths, entity) : undefined;
    this.#timing = timing;
    this.#course = timing ? timing.courseOn(track) : track.course;
    if (timing) this.#readClock(timing);
    const rests = this.at >= this.#course.span && !this.jumped && !this.loops && !this.#bounces;
    if (!rests) this.flags &= ~RESTING;
  }

  /** Moves it by `dt`. */
  run(): void {
    const velocity = this.#paths.components.PathFollower.speed[this.entity] * this.direction;
    const step = Number.isFinite(velocity) ? velocity * this.dt : 0;
    this.laps = 0;
    if (step !== 0) {
      this.sign = step > 0 ? 1 : -1;
      this.#rate = Math.abs(velocity);
      this.#target = this.at + Math.max(-LONGEST_STEP, Math.min(step, LONGEST_STEP));
      this.#serial = journeys = (journeys + 1) & 0x3fffffff;
      this.#travelled = this.#linksTaken = this.#unfoldedLaps = this.#foldedEdges = 0;
      this.count = 1;
      this.time = 0;
      this.#setOut();
      this.#travel();
      this.#events?.unfold();
      if (this.at < this.#course.span) this.flags &= ~RESTING;
    }
    if (this.#timing) this.#timing.locate(this);
    else this.distance = this.at;
  }

  #bringOnTrack(mode: number): void {
    // Waves are common, and a call would make garbage for each follower that waits.
    if (this.at < 0 && !this.loops && !this.#bounces) return;
    this.at = distanceOn(this.track, mode, this.at);
  }

  #readClock(timing: TimedCrossing): void {
    const time = this.#paths.components.PathFollower.time[this.entity];
    const stale = this.jumped || (time < 0 && this.at >= 0 && this.track.length > 0);
    this.at = stale ? timing.timeAt(this.at, this.track.length) : time;
  }

  /** The ways in which something can happen to a follower at the place where it starts. */
  #setOut(): void {
    // A timed follower's own course has only the markers that its easing comes to.
    const { stops } = this.track.course.forward;
    if (this.at < 0) {
      if (this.#target < 0) return;
      this.#travelled = -this.at;
      this.time = Math.min(this.#travelled / this.#rate, this.dt);
      this.at = 0;
      this.#fireMarkers(stops[0]);
      this.#fire("enter");
      this.#goOn(stops[0]);
    } else if (this.sign < 0) {
      return;
    } else if (this.at === this.#course.span && !this.loops && !this.#bounces) {
      const stop = this.#timing ? stops[stops.length - 1] : this.#stopHere()!;
      if (!(this.flags & Flag.arrived)) this.#fireMarkers(stop);
      this.#goOn(stop);
    } else if (this.leg < this.route.length && this.#takesLinks()) {
      const stop = this.#stopHere();
      if (stop?.links.length && this.#leavesHere(this.plan.plan(this, true).next)) this.#goOn(stop);
    }
  }

  #travel(): void {
    while (this.at >= 0 && this.#target !== this.at) {
      if (this.#atEdge() && !this.#crossEdge()) return;
      const { stops } = this.sign > 0 ? this.#course.forward : this.#course.backward;
      let index = pointIndex(stops, this);
      if (this.sign > 0 || stops[index].at === this.at) index += this.sign;
      if (this.sign * (stops[index].at - this.#target) > 0) break;
      this.#travelled += Math.abs(stops[index].at - this.at);
      this.time = Math.min(this.#travelled / this.#rate, this.dt);
      this.at = stops[index].at;
      this.#arrive(stops[index]);
    }
    this.at = this.#target;
  }

  #arrive(place: EventPoint): void {
    const edge = this.#atEdge();
    const lane = this.sign > 0 ? this.#course.forward : this.#course.backward;
    const stop = edge && this.loops ? lane.seam : place;
    this.#fireMarkers(stop);
    if (edge && this.#bounces) {
      this.#fire("turn");
      this.#turnRound();
      return;
    }
    if (edge && this.loops) this.#fire("lap");
    if (this.loops && stop.links.length === 0 && this.leg === this.route.length) return;
    if (this.sign > 0) this.#goOn(stop);
    else if (edge && !this.loops) this.#fire("start");
  }

  /** Takes the links that it will from a stop and from where they land, and ends if it must. */
  #goOn(from: EventPoint): void {
    for (let stop: EventPoint | undefined = from; stop;) {
      const link = this.#choose(stop);
      if (link) this.#take(link);
      else if (this.#routeCrossesSeam()) this.#crossSeam();
      else return;
      stop = this.#stopHere();
      // The links at the far end are left for later, or it could skip the spline that it has joined.
      if (stop) this.#fireMarkers(this.loops && this.at === 0 ? this.#course.forward.seam : stop);
    }
  }

  #choose(stop: EventPoint): Link | undefined {
    const { fittings } = this.#paths;
    const edge = this.#atEdge();
    let link: Link | undefined;
    if (this.#takesLinks() && (edge || stop.links.length > 0)) {
      const next = this.leg < this.route.length ? this.plan.plan(this, true).next : undefined;
      if (!next && this.leg < this.route.length) this.#dropRoute();
      const routed = this.flags & Flag.routed;
      const mustLeave = edge && !this.loops;
      const exhausted = this.#linksTaken === MAX_LINKS;
      if (exhausted || (mustLeave && !routed && isTrap(fittings, this.track))) {
        if (mustLeave) this.flags |= Flag.arrived;
        this.#target = this.at;
        return undefined;
      }
      if (routed) link = this.#leavesHere(next) ? next : undefined;
      else link = pickLink(fittings, stop, !mustLeave, this);
    }
    if (!link && edge && !this.#bounces && !this.loops && !this.#routeCrossesSeam()) {
      if (!(this.flags & Flag.ended)) this.#fire("end");
      this.flags |= RESTING;
    }
    return link;
  }

  #take(link: Link): void {
    this.onLink?.(link);
    const track = link.to!;
    const leftover = ++this.#linksTaken < MAX_LINKS ? this.#target - this.at : 0;
    this.track = track;
    this.#course = track.course;
    this.at = clampDistance(link.toDistance, track.length);
    this.#target = this.at + leftover;
    this.laps = 0;
    this.flags &= ~RESTING;
    if (this.flags & Flag.routed) this.leg++;
    link.visits = link.journey === this.#serial ? link.visits + 1 : 1;
    link.journey = this.#serial;
    if (link.visits > MAX_REPEATS + 1) this.#events?.fold();
    this.#fire("junction");
  }

  /** Leaves an edge that it is heading out of. Returns false if it must stay there. */
  #crossEdge(): boolean {
    const { span } = this.#course;
    if (span === 0 || !(this.#bounces || this.loops)) return false;
    if (this.#bounces) {
      this.#turnRound();
    } else {
      this.#crossSeam();
      if (this.count > 1 || Math.abs(this.#target - this.at) > span) this.#beginLap();
    }
    return true;
  }

  #crossSeam(): void {
    const { span } = this.#course;
    this.at = span - this.at;
    this.#target -= this.sign * span;
    this.laps += this.sign;
    this.flags &= ~RESTING;
  }

  #turnRound(): void {
    this.#target = 2 * this.at - this.#target;
    this.sign = -this.sign;
    this.direction = -this.direction;
    this.#beginLap();
  }

  /** Where many whole laps lie ahead that must all be alike, runs one and counts it as all of them. */
  #beginLap(): void {
    const period = this.#course.span * (this.#bounces ? 2 : 1);
    if (this.#foldedEdges > 0 && --this.#foldedEdges === 0) {
      this.#travelled += (this.count - 1) * period;
      this.count = 1;
    }
    const left = Math.abs(this.#target - this.at);
    if (this.#foldedEdges > 0 || left <= MAX_REPEATS * period) return;
    const onLastLeg = this.flags & Flag.routed && this.leg === this.route.length;
    if (this.#takesLinks() && !onLastLeg && hasOpenExit(this.#paths.fittings, this.track)) {
      if (++this.#unfoldedLaps > MAX_REPEATS) this.#events?.fold();
      if (this.#unfoldedLaps === MAX_LINKS) this.#target = this.at;
      return;
    }
    const rest = left % period;
    this.count = Math.min(Math.round((left - rest) / period), LONGEST_STEP);
    this.#target = this.at + this.sign * (period + rest);
    this.#foldedEdges = this.#bounces ? 2 : 1;
    if (!this.#bounces) this.laps += this.sign * (this.count - 1);
  }

  #dropRoute(): void {
    this.flags &= ~Flag.routed;
    this.route = NO_ROUTE;
    this.leg = 0;
  }

  #atEdge(): boolean {
    return this.at === (this.sign > 0 ? this.#course.span : 0);
  }

  #takesLinks(): boolean {
    return this.sign > 0 && !this.#bounces && !this.#timing;
  }

  /** Whether it is a `"once"` follower at the end of a closed spline, with its next link behind it. */
  #routeCrossesSeam(): boolean {
    if (this.loops || this.leg === this.route.length) return false;
    if (!this.#takesLinks() || !this.#atEdge()) return false;
    const { next } = this.plan.plan(this, true);
    return next !== undefined && next.distance < this.at && this.at > 0;
  }

  #leavesHere(link: Link | undefined): boolean {
    if (!link) return false;
    const at = clampDistance(link.distance, this.track.length);
    return at === this.at || (at === 0 && this.loops && this.#atEdge());
  }

  /** The stop at this very place, for a follower that is going forward. */
  #stopHere(): EventPoint | undefined {
    const { stops, seam } = this.#course.forward;
    const stop = stops[pointIndex(stops, this)];
    if (stop.at !== this.at) return undefined;
    return this.#atEdge() && this.loops ? seam : stop;
  }

  #fireMarkers({ markers, sense }: EventPoint): void {
    for (let index = 0; index < markers.length; index++) {
      this.#events?.add("marker", this, markers[index], sense);
    }
  }

  #fire(type: FollowEventType): void {
    this.#events?.add(type, this);
  }
}
