/* Cuts a spline into legs, along each of which the frame turns smoothly. */
import { add, dot, magnitude, scratchVector } from "../core/vector-algebra.ts";
import type { MeasuredSegment } from "../spline/measured-segment.ts";
import { POINT_STRIDE, ROLL } from "../spline/packed-points.ts";
import { PARAMETER, SIDE, type Section, WIDTH, gapOf, rotationBetween } from "./section.ts";
import { sagOf, warpOf } from "./span-error.ts";
import type { Sweep } from "./sweep.ts";

/** Sections in order, so close that nothing happens unseen between them. A corner, a cusp or a flip ends it. */
export type Leg = Section[];

/** Radians that the frame may turn from one section of a leg to the next. */
const MOST_TURN = 0.25;
/** A corner of more radians than this is mitred, however thin the profile. */
const SLIGHT_CORNER = 0.02;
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
      rotationBetween(first, last) < MOST_TURN
    ) {
      this.#leg.push(last);
      return;
    }
    const parts = Math.max(2, Math.ceil(roll / MOST_TURN / 2));
    for (let part = 1, from = first; part <= parts; part++) {
      const to = part < parts ? sweep.sectionAt(index + part / parts, 1) : last;
      this.#cover(segment, index, from, to);
      from = to;
    }
  }

  #startLeg(first: Section): void {
    if (this.#leg.length > 1) this.#leg[this.#leg.length - 1][SIDE] = -1;
    this.#leg = [first];
    this.legs.push(this.#leg);
    this.#sweep.checkRingCount(++this.#rings);
  }

  /** Adds the sections after `from`, up to `to`, halving the stretch until it turns little or is a corner. */
  #cover(segment: MeasuredSegment, index: number, from: Section, to: Section): void {
    const sweep = this.#sweep;
    const width = to[PARAMETER] - from[PARAMETER];
    const centre = sweep.sectionAt(from[PARAMETER] + width / 2, 1);
    const turns = Math.max(rotationBetween(from, centre), rotationBetween(centre, to)) > MOST_TURN;
    // The velocity over the stretch is a quadratic Bézier curve with these three controls.
    segment.velocityAt(from[PARAMETER] - index, start);
    segment.velocityAt(to[PARAMETER] - index, end);
    add(start, segment.accelerationAt(from[PARAMETER] - index, middle), width / 2, middle);
    if (turns || (!segment.straight && this.#mayTurnBack())) {
      const longest = width * Math.max(magnitude(start), magnitude(middle), magnitude(end));
      if (width > NARROWEST && longest > Math.min(sweep.hair, segment.length / 1000)) {
        this.#cover(segment, index, from, centre);
        this.#cover(segment, index, centre, to);
        return;
      }
      if (turns) return this.#startLeg(to);
    }
    this.#leg.push(centre, to);
    const { profile, tolerance } = sweep;
    const needed = Math.max(
      Math.sqrt(sagOf(profile, from, to, centre) / tolerance),
      warpOf(profile, from, to) / tolerance,
    );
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
