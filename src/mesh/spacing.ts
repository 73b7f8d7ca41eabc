/* Spaces rings along a leg: each goes as far past the last as the tolerance allows. */
import type { Leg } from "./legs.ts";
import { PARAMETER, type Section, rotationBetween } from "./section.ts";
import { sagOf, warpOf } from "./span-error.ts";
import type { Sweep } from "./sweep.ts";

/** The share of the tolerance that samples may use. The rest is for the peaks between them. */
const MARGIN = 0.92;
/** A band turns by 60° at most, so that however loose the tolerance, no face turns inward. */
const MOST_ROTATION = 1;
/** A span whose load is from `FULL` to 1 is long enough, and each guess aims between the two. */
const FULL = 0.92;
const AIM = 0.965;
/** A span with fewer of its leg's sections than this is sampled afresh. */
const ENOUGH_SAMPLES = 7;
/** A span this narrow, in parameter, is taken whatever its load. */
const NARROWEST = 1e-9;

export class LegSpacer {
  readonly #sweep: Sweep;
  readonly #leg: Leg;
  /** Where in the leg the last span began, which is near where the next will. */
  #cursor = 0;

  constructor(sweep: Sweep, leg: Leg) {
    this.#sweep = sweep;
    this.#leg = leg;
  }

  /** The sections from `first` to `last`, both included. `placed` counts the rings of earlier legs. */
  space(first: Section, last: Section, placed: number): Section[] {
    const sections = [first];
    let step = 1;
    for (let from = first; from !== last;) {
      const to = this.#furthest(from, last, step);
      step = to[PARAMETER] - from[PARAMETER];
      this.#sweep.checkRingCount(placed + sections.push(to));
      from = to;
    }
    if (sections.length > 2) this.#shareLastSpan(sections);
    return sections;
  }

  /** Whether one band will do between two sections, of which either may be a mitre. */
  fits(from: Section, to: Section): boolean {
    return this.#load(from, to) <= 1;
  }

  /** The number of equal spans that this one should be, as a fraction. So it grows in step with the span. */
  #load(from: Section, to: Section, rotation = 0): number {
    const sweep = this.#sweep;
    const { profile } = sweep;
    const leg = this.#leg;
    const start = from[PARAMETER];
    const end = to[PARAMETER];
    while (this.#cursor > 0 && leg[this.#cursor][PARAMETER] > start) this.#cursor--;
    while (this.#cursor < leg.length - 1 && leg[this.#cursor][PARAMETER] <= start) this.#cursor++;
    let sag = 0;
    let at = this.#cursor;
    for (; at < leg.length && leg[at][PARAMETER] < end; at++) {
      sag = Math.max(sag, sagOf(profile, from, to, leg[at]));
      if (rotation > 0) rotation = Math.max(rotation, rotationBetween(from, leg[at]));
    }
    for (let quarter = 1; quarter < 4 && at - this.#cursor < ENOUGH_SAMPLES; quarter++) {
      sag = Math.max(
        sag,
        sagOf(profile, from, to, sweep.sectionAt(start + ((end - start) * quarter) / 4, 1)),
      );
    }
    // Cut in n, a span has sag / n² + warp / n of error.
    const allowed = sweep.tolerance * MARGIN;
    const warp = warpOf(profile, from, to) / allowed;
    return Math.max(
      (warp + Math.sqrt(warp * warp + (4 * sag) / allowed)) / 2,
      rotation / MOST_ROTATION,
    );
  }

  /** The load of a span between unsheared sections, which counts how far it turns. */
  #turningLoad(from: Section, to: Section): number {
    return this.#load(from, to, rotationBetween(from, to) + Number.MIN_VALUE);
  }

  /** Searches from a first guess of `step`, keeping the answer between a span that fits and one that doesn't. */
  #furthest(from: Section, last: Section, step: number): Section {
    const start = from[PARAMETER];
    let best = from;
    let low = 0;
    let high = Infinity;
    for (;;) {
      const to = start + step < last[PARAMETER] ? this.#sweep.sectionAt(start + step, -1) : last;
      if (to === last) step = last[PARAMETER] - start;
      const load = this.#turningLoad(from, to);
      if (step <= NARROWEST && load > 1) return to;
      if (load <= 1) {
        if (to === last) return to;
        best = to;
        low = step;
        if (load >= FULL) break;
      } else high = step;
      if (high - low <= (1 - FULL) * Math.min(low, 0.25)) break;
      step *= Math.min(Math.max(AIM / load, 1 / 16), 4);
      const inset = low > 0 && high < Infinity ? (high - low) / 4 : 0;
      step = Math.min(Math.max(step, low + inset), high - inset);
    }
    return this.#endOfStraight(from, best, start + (high - low < 0.25 ? high : low)) ?? best;
  }

  /** A ring just past the end of a straight would skew the whole of it, so it goes on the end instead. */
  #endOfStraight(from: Section, best: Section, reached: number): Section | undefined {
    const { segments } = this.#sweep.spline.geometry;
    const point = Math.min(
      Math.floor(reached),
      Math.ceil(this.#leg[this.#leg.length - 1][PARAMETER]) - 1,
    );
    if (
      point <= from[PARAMETER] ||
      !segments[point - 1].straight ||
      segments[point - 1].length === 0
    )
      return undefined;
    const end = this.#sweep.sectionAt(point, -1);
    const distance = this.#sweep.distanceOf(end);
    const isNear =
      this.#sweep.distanceOf(best) - distance < (distance - this.#sweep.distanceOf(from)) / 4;
    return isNear && this.#turningLoad(from, end) <= 1 ? end : undefined;
  }

  /** What is left at the end may be a sliver, so the last two spans are evened out. */
  #shareLastSpan(sections: Section[]): void {
    const [from, between, to] = sections.slice(-3);
    const span = to[PARAMETER] - from[PARAMETER];
    if (to[PARAMETER] - between[PARAMETER] > span / 5 || Number.isInteger(between[PARAMETER]))
      return;
    const centre = this.#sweep.sectionAt(from[PARAMETER] + span / 2, 1);
    if (Math.max(this.#turningLoad(from, centre), this.#turningLoad(centre, to)) <= 1) {
      sections[sections.length - 2] = centre;
    }
  }
}
