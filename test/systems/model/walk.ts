import { nextRandomState, randomAt } from "../../../src/core/random.ts";
import {
  type Follower,
  type Happening,
  type Link,
  type Marker,
  type Timing,
  clamp,
  exitOf,
  landingOf,
  lengthOf,
  openLinks,
  samePlace,
  settled,
} from "./things.ts";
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

/** One step of one follower, from each place where something is to the next. */
export class Walk {
  readonly happenings: Happening[] = [];
  #time = 0;
  #sign = 0;

  constructor(
    readonly follower: Follower,
    dt: number,
  ) {
    const { left, timing } = follower;
    const jumped = left.path !== follower.path || left.distance !== follower.distance;
    if (left.path !== follower.path) follower.route = undefined;
    if (jumped) Object.assign(follower, { resting: false, hops: [], blurred: false });
    follower.distance = settled(follower);
    if (timing && jumped) timing.clock = clockAt(follower, timing);
    if (timing) this.#runClock(timing, dt);
    else this.#travel(dt);
    const mayFold = this.happenings.filter(({ type }) => type === "junction").length > 64;
    if (mayFold) follower.torn = true;
    follower.left = { path: follower.path, distance: follower.distance };
  }

  get #velocity(): number {
    const { speed, direction } = this.follower;
    return Number.isFinite(speed) ? speed * direction : 0;
  }

  #fire(type: string, marker?: Marker): void {
    const { path } = this.follower;
    this.happenings.push({ type, path, marker, direction: this.#sign, time: this.#time });
  }

  #fireMarkers(isHere = (place: number) => samePlace(this.follower, place)): void {
    for (const marker of this.follower.path.markers) {
      if (isHere(clamp(marker.path, marker.distance))) this.#fire("marker", marker);
    }
  }

  #travel(dt: number): void {
    const { follower } = this;
    const speed = Math.abs(this.#velocity);
    const whole = speed * dt;
    if (follower.distance < lengthOf(follower.path) || follower.mode !== "once")
      follower.resting = false;
    if (whole === 0) return;
    this.#sign = Math.sign(this.#velocity);
    if (
      this.#sign > 0 &&
      follower.mode === "once" &&
      follower.distance === lengthOf(follower.path)
    ) {
      this.#arrive(follower.resting);
    } else if (this.#sign > 0 && follower.mode !== "pingPong" && this.#routeChoice()?.ahead === 0) {
      this.#take(this.#routeChoice()!.link);
    }
    for (let rest = whole; rest > 0;) {
      if (!this.#leave()) return;
      const stop = this.#nextStop();
      const gap = Math.abs(stop - follower.distance);
      follower.resting = false;
      if (gap > rest) return this.#moveTo(follower.distance + this.#sign * rest);
      const waited = follower.distance < 0;
      this.#moveTo(stop);
      rest -= gap;
      this.#time = (whole - rest) / speed;
      this.#arrive(false, waited);
    }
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
    }
    return true;
  }

  #crossSeam(): void {
    const { path, distance, hops } = this.follower;
    hops.push({ from: { path, distance }, landing: 0, seam: true });
    this.follower.distance = 0;
  }

  #turn(): void {
    this.follower.direction *= -1;
    this.#sign *= -1;
  }

  #nextStop(): number {
    const { path, distance } = this.follower;
    const markers = path.markers.map((marker) => clamp(path, marker.distance));
    const stops = [0, lengthOf(path), ...markers, ...path.links.map(exitOf)];
    return this.#sign > 0
      ? Math.min(...stops.filter((stop) => stop > distance))
      : Math.max(...stops.filter((stop) => stop < distance));
  }

  #arrive(again: boolean, waited = false, landed = false): void {
    const { follower } = this;
    const { path, distance, mode } = follower;
    const atEnd = distance === (this.#sign > 0 ? lengthOf(path) : 0);
    if (!again) this.#fireMarkers();
    if (waited) this.#fire("enter");
    if (atEnd && mode === "loop" && !landed) this.#fire("lap");
    if (atEnd && mode === "pingPong") {
      this.#fire("turn");
      return this.#turn();
    }
    const link = this.#sign > 0 && mode !== "pingPong" ? this.#choose() : undefined;
    if (link) return this.#take(link);
    if (!atEnd || mode !== "once") return;
    if (this.#sign < 0) return this.#fire("start");
    if (follower.route?.length) {
      this.#crossSeam();
      follower.resting = false;
      return this.#arrive(false);
    }
    if (!again) this.#fire("end");
    follower.resting = true;
  }

  #take(link: Link): void {
    const { follower } = this;
    const { path, distance } = follower;
    follower.hops.push({ from: { path, distance }, landing: landingOf(link) });
    follower.route = follower.route?.slice(1);
    Object.assign(follower, { path: link.to, distance: landingOf(link), resting: false });
    this.#fire("junction");
    this.#arrive(false, false, true);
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
      }
      const from = timing.clock;
      const bends = timing.bends.filter((bend) => way * (bend - from) > 0);
      const bend = bends.at(way > 0 ? 0 : -1) ?? -Infinity;
      const to = Math.abs(bend - from) <= rest ? bend : from + way * rest;
      const [here, there] = [placeAt(from), placeAt(to)];
      const timeAt = (clock: number) => (whole - rest + Math.abs(clock - from)) / rate;
      const places = follower.path.markers.map(({ distance }) => clamp(follower.path, distance));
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
