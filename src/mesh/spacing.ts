/* Spaces rings along a leg: each goes as far past the last as the tolerance allows. */
import type { Leg } from "./legs.ts";
import { PARAMETER, type Section, newSection, rotationBetween } from "./section.ts";
import type { Sweep } from "./sweep.ts";

/** The share of the tolerance that samples may use. The rest is for the peaks between them, and for the fit. */
const MARGIN = 0.95;
/** An arc sags 3/4 as much at its quarters as at its middle. Past this share, the peak is sought elsewhere. */
const LOPSIDED = 0.87;
/** A band turns by 60° at most, so that however loose the tolerance, no face turns inward. */
const MOST_ROTATION = 1;
/** A band whose load is from `FULL` to 1 is long enough, and each guess aims between the two. */
const FULL = 0.89;
const AIM = 0.96;
/** A band this narrow, in parameter, is taken whatever its load. */
const NARROWEST = 1e-9;

const trial = /* @__PURE__ */ newSection();
const sample = /* @__PURE__ */ newSection();

export class LegSpacer {
  readonly #sweep: Sweep;
  readonly #leg: Leg;
  /** Where in the leg the last band began, which is near where the next will. */
  #cursor = 0;
  /** The step of parameter that would have given the last band the load aimed at. */
  #ideal = 1;

  constructor(sweep: Sweep, leg: Leg) {
    this.#sweep = sweep;
    this.#leg = leg;
  }

  /** The sections from `first` to `last`, both included. `placed` counts the rings of earlier legs. */
  space(first: Section, last: Section, placed: number): Section[] {
    const sections = [first];
    for (let from = first, guess = 1, before = 0; from !== last;) {
      const to = this.#furthest(from, last, guess);
      // Bands lengthen and shorten gradually, so the trend makes most first guesses right.
      guess = this.#ideal * (before > 0 ? Math.min(Math.max(this.#ideal / before, 0.8), 1.25) : 1);
      before = this.#ideal;
      this.#sweep.checkRingCount(placed + sections.push(to));
      from = to;
    }
    if (sections.length > 2) this.#shareLastBand(sections);
    return sections;
  }

  /** Whether one band will do between two sections, of which either may be a mitre. */
  fits(from: Section, to: Section): boolean {
    return this.#load(from, to, false) <= 1;
  }

  /** The number of equal bands that this one should be, as a fraction. So it grows in step with its length. */
  #load(from: Section, to: Section, countsRotation: boolean): number {
    const { tolerance } = this.#sweep;
    const leg = this.#leg;
    const band = this.#sweep.band.between(from, to);
    const start = from[PARAMETER];
    const end = to[PARAMETER];
    while (this.#cursor > 0 && leg[this.#cursor][PARAMETER] > start) this.#cursor--;
    while (this.#cursor < leg.length - 1 && leg[this.#cursor][PARAMETER] <= start) this.#cursor++;
    let sag = 0;
    let rotation = rotationBetween(from, to);
    for (let at = this.#cursor; at < leg.length && leg[at][PARAMETER] < end; at++) {
      sag = Math.max(sag, band.sagAt(leg[at]));
      rotation = Math.max(rotation, rotationBetween(from, leg[at]));
    }
    const middle = this.#sagAt(start + (end - start) / 2);
    const sides = Math.max(
      this.#sagAt(start + (end - start) / 4),
      this.#sagAt(end - (end - start) / 4),
    );
    sag = Math.max(sag, middle, sides);
    for (let eighth = 1; eighth < 8 && sides > LOPSIDED * middle; eighth += 2) {
      sag = Math.max(sag, this.#sagAt(start + ((end - start) * eighth) / 8));
    }
    // Cut in n, a band has sag / n² + warp / n of error.
    const allowed = tolerance * MARGIN;
    const warp = band.warp() / allowed;
    const load = (warp + Math.sqrt(warp * warp + (4 * sag) / allowed)) / 2;
    return countsRotation ? Math.max(load, rotation / MOST_ROTATION) : load;
  }

  #sagAt(parameter: number): number {
    const { band, fit } = this.#sweep;
    return band.sagAt(fit.sectionAt(parameter, 1, sample));
  }

  /** Searches from a first guess of `step`, keeping the answer between a band that fits and one that doesn't. */
  #furthest(from: Section, last: Section, step: number): Section {
    const sweep = this.#sweep;
    const start = from[PARAMETER];
    const rest = last[PARAMETER] - start;
    let low = 0;
    let high = Infinity;
    for (;;) {
      step = Math.min(step, rest);
      const load = this.#load(
        from,
        step < rest ? sweep.fit.sectionAt(start + step, -1, trial) : last,
        true,
      );
      if (load <= 1 || step <= NARROWEST) {
        if (step === rest) return last;
        low = step;
        this.#ideal = (step * AIM) / Math.min(Math.max(load, FULL), 1);
        if (load >= FULL) break;
      } else high = step;
      if (high - low <= (1 - FULL) * Math.min(low, 0.25)) break;
      step *= Math.min(Math.max(AIM / load, 1 / 16), 4);
      const inset = low > 0 && high < Infinity ? (high - low) / 4 : 0;
      step = Math.min(Math.max(step, low + inset), high - inset);
    }
    const best = sweep.fittedSectionAt(start + low);
    return this.#endOfStraight(from, best, last, start + (high - low < 0.25 ? high : low)) ?? best;
  }

  /** A ring just past the end of a straight would skew the whole of it, so it goes on the end instead. */
  #endOfStraight(
    from: Section,
    best: Section,
    last: Section,
    reached: number,
  ): Section | undefined {
    const sweep = this.#sweep;
    const point = Math.min(Math.floor(reached), Math.ceil(last[PARAMETER]) - 1);
    if (point <= from[PARAMETER]) return undefined;
    const { straight, length } = sweep.spline.geometry.segments[point - 1];
    if (!straight || length === 0) return undefined;
    const end = sweep.sectionAt(point, -1);
    const distance = sweep.distanceOf(end);
    const isNear = sweep.distanceOf(best) - distance < (distance - sweep.distanceOf(from)) / 4;
    return isNear && this.#load(from, end, true) <= 1 ? end : undefined;
  }

  /** What is left at the end may be a sliver, so the last two bands are evened out. */
  #shareLastBand(sections: Section[]): void {
    const [from, between, to] = sections.slice(-3);
    const span = to[PARAMETER] - from[PARAMETER];
    if (to[PARAMETER] - between[PARAMETER] > span / 5 || Number.isInteger(between[PARAMETER]))
      return;
    const centre = this.#sweep.sectionAt(from[PARAMETER] + span / 2, 1);
    if (Math.max(this.#load(from, centre, true), this.#load(centre, to, true)) <= 1) {
      sections[sections.length - 2] = centre;
    }
  }
}
