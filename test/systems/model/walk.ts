import { nextRandomState, randomAt } from "../../../src/core/random.ts";
import {
  type Follower,
  type Happening,
  type Link,
  type Marker,
  type Timing,
  clamp,
  edgesOf,
  exitOf,
  landingOf,
  lengthOf,
  openLinks,
  ownSign,
  samePlace,
  settled,
  stopsUnder,
  waitUnder,
  zonesAt,
} from "./things.ts";
import { ahead, goalOf, linkOf, plan, takesLinks, wraps } from "./goals.ts";
import { routeChoices } from "./ways.ts";

/** The time in `from..to` at which a function that only rises or falls there reaches `value`. */
function timeOf(curve: (time: number) => number, value: number, from: number, to: number): number {
  const sign = Math.sign(curve(to) - curve(from));
  for (let round = 0; round < 80; round++) {
    const middle = (from + to) / 2;
    if (sign * (curve(middle) - value) >= 0) to = middle;
    else from = middle;
  }
  return to;
}

/** The first time at which a timed follower is at its distance. */
export function clockAt({ path, distance }: Follower, { ease, bends }: Timing): number {
  const share = distance / lengthOf(path);
  if (!(share > 0)) return Math.min(share, 0) || 0;
  if (share === 1) return 1;
  const piece = bends.findIndex((bend) => ease(bend) >= share);
  return ease(bends[piece]) === share
    ? bends[piece]
    : ease(share) === share
      ? share
      : timeOf(ease, share, bends[piece - 1], bends[piece]);
}

/** Takes in what has been done to a follower since its last step. */
export function settle(follower: Follower): void {
  const { left, timing, distance } = follower;
  const jumped = left.path !== follower.path || left.distance !== distance;
  follower.goal = goalOf(follower);
  if (left.path !== follower.path) follower.route = undefined;
  if (jumped) Object.assign(follower, { resting: false, held: false, hops: [], blurred: false });
  follower.distance = settled(follower);
  const wasShifted = follower.distance !== distance && stopsUnder(follower).length === 0;
  if (jumped || wasShifted) follower.stood = undefined;
  if (timing && jumped) timing.clock = clockAt(follower, timing);
  const { goal, path } = follower;
  if (goal && (jumped || follower.distance !== clamp(path, goal.distance))) goal.arrived = false;
  if (goal && !goal.arrived && follower.resting)
    Object.assign(follower, { resting: false, held: true });
  if (goal && jumped && (takesLinks(follower) || goal.legs.length > 0)) plan(follower, goal);
  if (!timing && !goal?.arrived && (follower.distance < lengthOf(path) || follower.mode !== "once"))
    follower.resting = follower.held = false;
  follower.left = { path, distance: follower.distance };
}

export function isGateInTheWay(follower: Follower, sign: number): boolean {
  if (follower.stood === undefined || waitUnder(follower) < Infinity) return false;
  return sign === ownSign(follower) ? follower.stood < Infinity : !!follower.isPastGate;
}

/** Has it begin to stand at a stop, unless it was pushed there against its own way. */
export function beginWait(follower: Follower, isAgainst: boolean): void {
  Object.assign(follower, { stood: isAgainst ? Infinity : 0, isPastGate: isAgainst });
}

/** One step of one follower, from each place where something is to the next. With `dash`, it goes that far at once. */
export class Walk {
  readonly happenings: Happening[] = [];
  #time = 0;
  #sign = 0;
  /** What is left of the step, as the distance that it would cover outside zones. */
  #rest = 0;

  constructor(
    readonly follower: Follower,
    readonly dt: number,
    readonly dash?: number,
  ) {
    settle(follower);

    if (follower.timing) this.#runClock(follower.timing, dt);
    else this.#travel(dt);
    const mayFold = this.happenings.filter(({ type }) => type === "junction").length > 64;
    if (mayFold) follower.torn = true;
    follower.left = { path: follower.path, distance: follower.distance };
  }

  get #velocity(): number {
    const { direction } = this.follower;
    const speed = this.dash ?? this.follower.speed;
    return Number.isFinite(speed) ? speed * direction : 0;
  }

  #fire(type: string, marker?: Marker): void {
    const { path } = this.follower;
    this.happenings.push({ type, path, marker, direction: this.#sign, time: this.#time });
  }

  /** Has it be in just the zones that hold a distance. */
  #visit(distance: number): void {
    const { follower } = this;
    if (this.dash) return;
    const [before, after] = [follower.zones, zonesAt(follower.path, distance)];
    for (const zone of new Set([...before, ...after])) {
      if (before.includes(zone) === after.includes(zone)) continue;
      const type = after.includes(zone) ? "enter" : "leave";
      this.happenings.push({ type, zone, direction: 0, time: this.#time });
    }
    follower.zones = after;
  }

  #fireMarkers(isHere = (place: number) => samePlace(this.follower, place)): void {
    for (const marker of this.follower.path.markers) {
      if (isHere(clamp(marker.path, marker.distance))) this.#fire("marker", marker);
    }
  }

  #travel(dt: number): void {
    const { follower } = this;
    const speed = Math.abs(this.#velocity);
    const whole = (this.#rest = speed * dt);
    this.#visit(follower.distance);
    if (whole === 0 && follower.stood !== undefined) follower.stood += dt;
    if (whole === 0) return;
    this.#sign = Math.sign(this.#velocity);
    this.#setOff();
    while (this.#rest > 0) {
      if (!this.#leave()) return;
      const stop = this.#nextStop();
      const gap = Math.abs(stop - follower.distance);
      const between = follower.distance + (this.#sign * Math.min(gap, 1)) / 2;
      const zones = this.dash ? [] : zonesAt(follower.path, between);
      const scale = zones.reduce((product, zone) => product * zone.speedScale, 1);
      if (scale === 0) return;
      this.#visit(between);
      follower.resting = follower.held = false;
      if (gap > this.#rest * scale)
        return this.#moveTo(follower.distance + this.#sign * this.#rest * scale);
      const waited = follower.distance < 0;
      this.#moveTo(stop);
      this.#rest -= gap / scale;
      this.#time = (whole - this.#rest) / speed;
      this.#arrive(waited);
    }
  }

  /** What happens where the step finds it. */
  #setOff(): void {
    const { follower } = this;
    const { goal, mode, distance, path } = follower;
    const heedsLinks = this.#sign > 0 && mode !== "pingPong";
    const isGated = this.dash && isGateInTheWay(follower, this.#sign);
    if (this.dash && this.#sign !== ownSign(follower) && !isGated) follower.stood = undefined;
    if (isGated) {
      this.#rest = 0;
    } else if (follower.stood !== undefined) {
      if (!this.dash && this.#standsOutStep()) return;
      follower.stood = undefined;
      this.#goOn();
    } else if (this.dash && this.#sign !== ownSign(follower) && this.#isAtGoal()) {
      goal!.arrived = false;
    } else if (goal?.arrived) {
      this.#rest = 0;
    } else if (heedsLinks && mode === "once" && distance === lengthOf(path)) {
      if (!follower.resting && !follower.held) this.#fireMarkers();
      this.#goOn();
    } else if (goal) {
      const isDue = heedsLinks && (this.#isAtExit() || distance === lengthOf(path));
      if (isDue || this.#isAtGoal()) this.#goOn(true);
    } else if (heedsLinks && this.#routeChoice()?.ahead === 0) {
      this.#take(this.#routeChoice()!.link);
    }
  }

  /** Stands at the stops here for as long as they say, or as the step has left. */
  #standsOutStep(): boolean {
    const { follower } = this;
    const speed = Math.abs(this.#velocity);
    const due = waitUnder(follower) - follower.stood!;
    if (!(due > 0)) return false;
    const stays = due * speed > this.#rest;
    follower.stood! += this.#rest / speed;
    this.#time += due;
    this.#rest = stays ? 0 : this.#rest - due * speed;
    return stays;
  }

  #isAt(distance: number): boolean {
    const { follower } = this;
    const isAtSeam = follower.distance === (this.#sign > 0 ? lengthOf(follower.path) : 0);
    return isAtSeam ? samePlace(follower, distance) : follower.distance === distance;
  }

  #isAtGoal(): boolean {
    const { goal, path } = this.follower;
    return goal?.path === path && this.#isAt(clamp(path, goal.distance));
  }

  #isAtExit(): boolean {
    const { goal, path } = this.follower;
    return goal!.legs.length > 0 && this.#isAt(clamp(path, goal!.legs[0].fromDistance));
  }

  #moveTo(distance: number): void {
    const { follower } = this;
    const last = follower.hops.at(-1);
    if (last && distance < last.landing) follower.hops = [];
    follower.distance = distance;
  }

  /** Gets it off an end that it faces, and says whether it can move. */
  #leave(): boolean {
    const { follower } = this;
    const { path, distance, mode, hops } = follower;
    const length = lengthOf(path);
    if (distance !== (this.#sign > 0 ? length : 0)) return true;
    if (mode === "once" || length === 0) return false;
    if (mode === "pingPong") this.#turn();
    else if (this.#sign > 0) this.#crossSeam();
    else {
      if (hops.at(-1)?.seam) hops.pop();
      else follower.hops = [];
      follower.distance = length;
      this.#visit(length);
    }
    return true;
  }

  #crossSeam(): void {
    const { path, distance, hops } = this.follower;
    hops.push({ from: { path, distance }, landing: 0, seam: true });
    this.follower.distance = 0;
    this.#visit(0);
  }

  #turn(): void {
    this.follower.direction *= -1;
    this.#sign *= -1;
  }

  #nextStop(): number {
    const { path, distance, goal } = this.follower;
    const places = [...path.markers, ...path.stops, ...(goal?.path === path ? [goal] : [])];
    const stops = [0, lengthOf(path), ...path.links.map(exitOf), ...edgesOf(path)];
    stops.push(...places.map((place) => clamp(path, place.distance)));
    if (goal?.legs[0]) stops.push(clamp(path, goal.legs[0].fromDistance));
    return this.#sign > 0
      ? Math.min(...stops.filter((stop) => stop > distance))
      : Math.max(...stops.filter((stop) => stop < distance));
  }

  #arrive(waited = false, landed = false): void {
    const { follower } = this;
    this.#visit(follower.distance);
    this.#fireMarkers();
    if (waited) this.#fire("enter");
    const wait = waitUnder(follower);
    if (this.dash ? wait === Infinity : wait > 0) {
      beginWait(follower, !!this.dash && this.#sign !== ownSign(follower));
      if (this.dash) this.#rest = 0;
      if (this.dash || this.#standsOutStep()) return;
      follower.stood = undefined;
    }
    this.#goOn(landed && (wait === 0 || !!this.dash));
  }

  /** All that comes after the markers and the wait. */
  #goOn(hasLapped = false): void {
    const { follower } = this;
    const { path, distance, mode } = follower;
    const atEnd = distance === (this.#sign > 0 ? lengthOf(path) : 0);
    if (atEnd && mode === "loop" && !hasLapped) this.#fire("lap");
    if (this.#isAtGoal()) return this.#comeToRest();
    if (atEnd && mode === "pingPong") {
      this.#fire("turn");
      return this.#turn();
    }
    const heedsLinks = this.#sign > 0 && mode !== "pingPong";
    if (heedsLinks && follower.goal) return this.#steer(atEnd);
    const link = heedsLinks ? this.#choose() : undefined;
    if (link) return this.#take(link);
    if (!atEnd || mode !== "once") return;
    if (this.#sign < 0) return this.#fire("start");
    if (follower.route?.length) return this.#goRound();
    if (!follower.resting) this.#fire("end");
    follower.resting = true;
  }

  #goRound(): void {
    this.#crossSeam();
    this.follower.resting = this.follower.held = false;
    this.#arrive();
  }

  #comeToRest(): void {
    const { follower } = this;
    const goal = follower.goal!;
    const there = clamp(follower.path, goal.distance);
    if (follower.distance !== there && this.#sign > 0) this.#crossSeam();
    else if (follower.distance !== there) this.#leave();
    this.#rest = 0;
    if (this.dash) return;
    Object.assign(goal, { arrived: true, legs: [] });
    follower.resting = true;
    this.#fire("end");
  }

  #steer(atEnd: boolean): void {
    const { follower } = this;
    const { path, distance, mode } = follower;
    const isFork = path.links.some((link) => exitOf(link) === distance);
    if (!atEnd && !isFork && !this.#isAtExit()) return;
    const [leg] = follower.goal!.legs;
    const next = leg ? linkOf(path, leg) && leg.fromDistance : follower.goal!.distance;
    const canGoOn = next !== undefined && ahead(follower, follower, next) < Infinity;
    if (canGoOn || plan(follower, follower.goal!)) {
      if (this.#isAtExit()) return this.#take(linkOf(path, follower.goal!.legs[0])!);
    } else if (this.#isAtExit() || (atEnd && !wraps(follower, path))) {
      follower.held = atEnd;
      this.#rest = 0;
      return;
    }
    if (atEnd && mode === "once") this.#goRound();
  }

  #take(link: Link): void {
    const { follower } = this;
    const { path, distance, goal } = follower;
    follower.hops.push({ from: { path, distance }, landing: landingOf(link) });
    follower.route = follower.route?.slice(1);
    if (goal) goal.legs = goal.legs.slice(1);
    Object.assign(follower, {
      path: link.to,
      distance: landingOf(link),
      resting: false,
      held: false,
    });
    this.#fire("junction");
    this.#arrive(false, true);
  }

  /** The zones that a timed follower meets between two clocks, on a stretch where its easing never turns. */
  #easeThroughZones(here: number, there: number, timeAt: (distance: number) => number): void {
    const sign = Math.sign(there - here);
    const edges = [...new Set([here, 0, ...edgesOf(this.follower.path), there])]
      .filter((edge) => sign * (edge - here) >= 0 && sign * (there - edge) >= 0)
      .toSorted((a, b) => sign * (a - b));
    for (let index = 1; sign !== 0 && index < edges.length; index++) {
      const [edge, next] = [edges[index - 1], edges[index]];
      this.#time = timeAt(edge + sign * 1e-12);
      this.#visit((edge + next) / 2);
      this.#time = timeAt(next);
      this.#visit(next);
    }
  }

  /** The first link of the shortest way through as much of its route as is open. */
  #routeChoice() {
    const { follower } = this;
    for (let legs = follower.route?.length ?? 0; legs > 0; legs--) {
      const [best, second] = routeChoices(
        follower,
        follower.route!.slice(0, legs),
        follower.mode === "loop",
      )
        .filter(({ whole }) => whole < Infinity)
        .toSorted((a, b) => a.whole - b.whole);
      if (second && second.whole - best.whole < 1e-6) follower.torn = true;
      if (best) return best;
    }
    return undefined;
  }

  #choose(): Link | undefined {
    const { follower } = this;
    const { path, distance, mode, route } = follower;
    const atEnd = distance === lengthOf(path);
    const isHere = (link: Link) =>
      atEnd ? samePlace(follower, exitOf(link)) : exitOf(link) === distance;
    if (route?.length === 0 || !(atEnd || path.links.some(isHere))) return undefined;
    if (route) {
      const best = this.#routeChoice();
      if (best) return isHere(best.link) ? best.link : undefined;
      follower.route = undefined;
    }
    const options: (Link | undefined)[] = openLinks(path).filter(isHere);
    if (!atEnd || mode === "loop") options.push(undefined);
    if (options.length < 2) return options[0];
    const weights = options.map((link) => link?.weight ?? 1);
    follower.random = nextRandomState(follower.random);
    let draw = randomAt(follower.random) * weights.reduce((sum, weight) => sum + weight);
    return options[weights.findIndex((weight) => (draw -= weight) < 0)];
  }

  #runClock(timing: Timing, dt: number): void {
    const { follower } = this;
    const length = lengthOf(follower.path);
    const start = { clock: timing.clock, distance: follower.distance };
    const curve = (clock: number) => (clock < 0 ? clock : timing.ease(clock)) * length;
    const placeAt = (clock: number) => {
      // The clock of a follower that was put on a marker gives its distance only to within rounding.
      const unmoved = clock === start.clock && Math.abs(curve(clock) - start.distance) < 1e-9;
      if (unmoved) return start.distance;
      return clock < 0 ? curve(clock) : clamp(follower.path, curve(clock));
    };
    const rate = Math.abs(this.#velocity) / timing.duration;
    const whole = rate * dt;
    let way = Math.sign(this.#velocity);
    // On a path of no length, a distance to wait gives no time to wait.
    if (timing.clock === -Infinity || (timing.clock < 0 && length === 0)) follower.torn = true;
    if (timing.clock < 0 && follower.mode !== "once") timing.clock = clockAt(follower, timing);
    if (timing.clock < 1 || follower.mode !== "once") follower.resting = false;
    this.#sign = way;
    this.#visit(placeAt(timing.clock));
    if (whole > 0 && way > 0 && follower.mode === "once" && timing.clock === 1) {
      follower.distance = length;
      if (!follower.resting) this.#fireMarkers();
      if (!follower.resting) this.#fire("end");
      follower.resting = true;
    }
    for (let rest = whole; rest > 0;) {
      if (timing.clock === (way > 0 ? 1 : 0)) {
        if (follower.mode === "once") break;
        if (follower.mode === "loop") timing.clock = 1 - timing.clock;
        else [way, follower.direction] = [-way, -follower.direction];
        this.#visit(timing.clock * length);
      }
      const from = timing.clock;
      const bends = timing.bends.filter((bend) => way * (bend - from) > 0);
      const bend = bends.at(way > 0 ? 0 : -1) ?? -Infinity;
      const to = Math.abs(bend - from) <= rest ? bend : from + way * rest;
      const [here, there] = [placeAt(from), placeAt(to)];
      const timeAt = (clock: number) => (whole - rest + Math.abs(clock - from)) / rate;
      const places = follower.path.markers.map(({ distance }) => clamp(follower.path, distance));
      this.#easeThroughZones(here, there, (place) => timeAt(timeOf(curve, place, from, to)));
      this.#sign = Math.sign(there - here);
      const met = [...new Set(places)]
        .filter((place) => this.#sign * (place - here) > 0 && this.#sign * (there - place) >= 0)
        .toSorted((a, b) => this.#sign * (a - b));
      for (const place of met) {
        follower.distance = place;
        this.#time = timeAt(timeOf(curve, place, from, to));
        this.#fireMarkers((other) => other === place);
      }
      [this.#time, this.#sign] = [timeAt(to), way];
      rest = to === bend ? rest - Math.abs(to - from) : 0;
      timing.clock = to;
      follower.resting = follower.mode === "once" && to === 1;
      if (from < 0 && to === 0) this.#fire("enter");
      if (to !== (way > 0 ? 1 : 0)) continue;
      if (follower.mode === "loop") this.#fireMarkers((place) => place === (way > 0 ? 0 : length));
      this.#fire({ once: way > 0 ? "end" : "start", loop: "lap", pingPong: "turn" }[follower.mode]);
      if (follower.mode === "pingPong") [way, follower.direction] = [-way, -follower.direction];
    }
    follower.distance = placeAt(timing.clock);
  }
}
