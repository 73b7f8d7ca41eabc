/* Cuts a spline into legs, along each of which the frame turns smoothly. */
import { add, dot, magnitude, scratchVector, store } from "../core/vector-algebra.ts";
import type { MeasuredSegment } from "../spline/measured-segment.ts";
import { POINT_STRIDE, ROLL } from "../spline/packed-points.ts";
import { ORIGIN, PARAMETER, SIDE, type Section, WIDTH, gapOf, rotationBetween } from "./section.ts";
import { roughnessOf } from "./surface-fit.ts";
import type { Sweep } from "./sweep.ts";

/** Sections in order, so close that nothing happens unseen between them. A corner, a cusp or a flip ends it. */
export type Leg = Section[];

/** Radians that the frame may turn from one section of a leg to the next. */
const MOST_TURN = 0.25;
/** A corner of more radians than this is mitred, however thin the profile. */
const SLIGHT_CORNER = 0.02;
/** Carried frames are only this smooth, so no tolerance asks more of a fit. */
const FRAME_NOISE = 2e-6;
/** A stretch of parameter this narrow is not halved again. */
const NARROWEST = 1e-8;

const start = /* @__PURE__ */ scratchVector();
const middle = /* @__PURE__ */ scratchVector();
const end = /* @__PURE__ */ scratchVector();

/** Whether the surface jumps between two sections at one place, by more than a band can pass over. */
export function isCorner({ profile, tolerance }: Sweep, before: Section, after: Section): boolean {
  const rotation = rotationBetween(before, after);
  const widening = Math.abs(after[WIDTH] - before[WIDTH]) * profile.halfWidth;
  return rotation > SLIGHT_CORNER || rotation * profile.radius + widening > tolerance / 4;
}

/** Finds the legs, and refuses as soon as they show that the mesh would be past the limit. */
export function findLegs(sweep: Sweep): Leg[] {
  return withoutSpecks(new LegFinder(sweep).legs, sweep.hair);
}

/** Corners within a hair of each other are one corner, so the legs between them go. */
function withoutSpecks(legs: readonly Leg[], hair: number): Leg[] {
  let corner = legs[0][0];
  const kept = legs.filter((leg) => {
    if (leg.length < 2 || leg.every((section) => gapOf(corner, section) < hair)) return false;
    corner = leg[leg.length - 1];
    return true;
  });
  return kept.length > 0 ? kept : legs.filter((leg) => leg.length > 1);
}

class LegFinder {
  readonly legs: Leg[] = [];
  readonly #sweep: Sweep;
  #leg: Leg = [];
  /** An estimate, on the low side, of the rings needed so far. */
  #rings = 0;

  constructor(sweep: Sweep) {
    this.#sweep = sweep;
    const { segments } = sweep.spline.geometry;
    // A roll of many turns could look like none, so it is cut up first.
    const rolls = segments.map(({ length }, index) => (length > 0 ? this.#rollOver(index) : 0));
    sweep.checkRingCount(rolls.reduce((sum, roll) => sum + roll));
    segments.forEach((segment, index) => {
      if (segment.length > 0) this.#addSegment(segment, index, rolls[index]);
    });
  }

  #rollOver(index: number): number {
    const { geometry } = this.#sweep.spline;
    return Math.abs(geometry.endRoll(index) - geometry.packed[index * POINT_STRIDE + ROLL]);
  }

  #addSegment(segment: MeasuredSegment, index: number, roll: number): void {
    const sweep = this.#sweep;
    const first = sweep.sectionAt(index, 1);
    const last = sweep.sectionAt(index + 1, -1);
    const previous = this.#leg.at(-1);
    if (!previous || isCorner(sweep, previous, first)) this.#startLeg(first);
    else if (previous[PARAMETER] < index || rotationBetween(previous, first) > 1e-6)
      this.#leg.push(first);
    if (
      segment.straight &&
      roll === 0 &&
      first[WIDTH] === last[WIDTH] &&
      rotationBetween(first, last) < 1e-12
    ) {
      // In a prism only the origin moves, so the costly frame is not read again.
      const inner = [0.25, 0.5, 0.75].map((t) => {
        const section = first.slice();
        store(segment.positionAt(t, start), section, ORIGIN);
        return section;
      });
      sweep.fit.add([first, ...inner, last]);
      this.#leg.push(last);
      return;
    }
    const parts = Math.max(1, Math.ceil(roll / MOST_TURN / 4));
    for (let part = 1, from = first; part <= parts; part++) {
      const to = part < parts ? sweep.sectionAt(index + part / parts, 1) : last;
      this.#cover(segment, index, from, this.#halfway(from, to), to);
      from = to;
    }
  }

  #halfway(from: Section, to: Section): Section {
    return this.#sweep.sectionAt((from[PARAMETER] + to[PARAMETER]) / 2, 1);
  }

  #startLeg(first: Section): void {
    if (this.#leg.length > 1) this.#leg[this.#leg.length - 1][SIDE] = -1;
    this.#leg = [first];
    this.legs.push(this.#leg);
    this.#sweep.checkRingCount(++this.#rings);
  }

  /** Adds the sections after `from`, up to `to`, halving the stretch until a quartic fits it or it is a corner. */
  #cover(
    segment: MeasuredSegment,
    index: number,
    from: Section,
    centre: Section,
    to: Section,
  ): void {
    const sweep = this.#sweep;
    const { profile, tolerance } = sweep;
    const width = to[PARAMETER] - from[PARAMETER];
    const sections = [from, this.#halfway(from, centre), centre, this.#halfway(centre, to), to];
    const turns = sections.some(
      (section, at) => at > 0 && rotationBetween(sections[at - 1], section) > MOST_TURN,
    );
    const isRough = roughnessOf(sections) > Math.max(tolerance / profile.radius / 4, FRAME_NOISE);
    // The velocity over the stretch is a quadratic Bézier curve with these three controls.
    segment.velocityAt(from[PARAMETER] - index, start);
    segment.velocityAt(to[PARAMETER] - index, end);
    add(start, segment.accelerationAt(from[PARAMETER] - index, middle), width / 2, middle);
    if (turns || isRough || (!segment.straight && this.#mayTurnBack())) {
      const longest = width * Math.max(magnitude(start), magnitude(middle), magnitude(end));
      const isShort = turns && longest <= Math.min(sweep.hair, segment.length / 1000);
      if (width > NARROWEST && !isShort) {
        this.#cover(segment, index, from, sections[1], centre);
        this.#cover(segment, index, centre, sections[3], to);
        return;
      }
      if (turns) return this.#startLeg(to);
    }
    sweep.fit.add(sections);
    this.#leg.push(sections[1], centre, sections[3], to);
    const band = this.#sweep.band.between(from, to);
    const needed = Math.max(Math.sqrt(band.sagAt(centre) / tolerance), band.warp() / tolerance);
    if (needed > 1) sweep.checkRingCount((this.#rings += needed));
  }

  /** Two cusps close together, or two flips of an upright frame, would cancel out between samples. */
  #mayTurnBack(): boolean {
    const { up, carried } = this.#sweep;
    const rounding = -1e-15 * dot(middle, middle);
    const climb = carried ? 0 : dot(middle, up);
    return (
      Math.min(dot(start, middle), dot(end, middle)) < rounding ||
      Math.min(
        dot(start, middle) - dot(start, up) * climb,
        dot(end, middle) - dot(end, up) * climb,
      ) < rounding
    );
  }
}
