import { checkObject, checkPositive } from "../core/checks.ts";
import { MAX_OUTPUT_POINTS } from "../core/limits.ts";
import { type Vec3, type VecLike, vec3 } from "../core/vector.ts";
import { readPositions } from "../core/arguments.ts";
import { readClosed } from "./cubic-chains.ts";
import { withoutRepeats } from "./polyline.ts";
import { SegmentChain } from "./segment-chain.ts";
import type { SplineGeometry } from "../spline/spline-geometry.ts";
import {
  add,
  dot,
  gapBetween,
  magnitude,
  normalize,
  scale,
  scratchVector,
  subtract,
} from "../core/vector-algebra.ts";
import { CLOSED_SYNONYMS, type OptionNames, checkNames } from "../core/option-names.ts";
import { IS_DEVELOPMENT } from "../core/warnings.ts";

/** Options of `Spline.fit`. */
export interface FitOptions {
  /** How far any of the positions may be from the spline. Above 0; best set above the noise. */
  readonly tolerance: number;
  /** Whether the stroke is a loop. False by default. */
  readonly closed?: boolean;
}

/** The cosine of the gentlest turn that is kept as a corner. */
const CORNER = 0.55;
/** Directions are read over at least this many tolerances, which sees past noise. */
const SIGHT = 4;
/** Neighbours on each side that may take a corner from a point. */
const MAX_RIVALS = 64;
const ROUNDS = 12;

const offset = /* @__PURE__ */ scratchVector();
const work = /* @__PURE__ */ scratchVector();

const OPTION_NAMES: OptionNames = {
  call: "Spline.fit",
  names: "tolerance closed",
  synonyms: CLOSED_SYNONYMS,
};

/** Covers the stroke from corner to corner, each time with the longest cubic that fits. */
export function fitGeometry(positions: readonly VecLike[], options: FitOptions): SplineGeometry {
  if (IS_DEVELOPMENT) checkNames(options, OPTION_NAMES);
  const tolerance = checkPositive(checkObject(options, "options").tolerance, "tolerance");
  const closed = readClosed(options);
  const points = withoutRepeats(readPositions(positions, 2, MAX_OUTPUT_POINTS), closed);
  if (closed && points.length > 1) points.push(points[0]);
  const stroke = new Stroke(points, closed, tolerance);
  const chain = new SegmentChain(points[0]);
  let heading = stroke.seamHeading;
  for (let from = 0, corner = 0; from < points.length - 1;) {
    while (corner <= from || !(corner === points.length - 1 || stroke.corners[corner])) corner++;
    let best: Vec3[] | undefined;
    let reached = from;
    const tryReach = (to: number): boolean => {
      const velocities = stroke.fit(from, to, corner, heading);
      if (velocities) [best, reached] = [velocities, to];
      return reached === to;
    };
    // The reach doubles past a failure or two, since noise can spoil a short cubic and spare a
    // longer one, and is then narrowed to within a sixteenth.
    for (let span = 1; reached < corner && span <= 4 * (reached - from + 1); span *= 2) {
      if (!tryReach(Math.min(corner, from + span)) && from + span >= corner) break;
    }
    for (
      let failed = Math.min(corner, 2 * reached - from);
      failed - reached > 1 + (reached - from) / 16;
    ) {
      const to = (reached + failed) >> 1;
      if (!tryReach(to)) failed = to;
    }
    from = Math.max(reached, from + 1);
    if (best) chain.curveTo(best[0], points[from], best[1]);
    else chain.lineTo(points[from]);
    heading = best && from < corner ? normalize(best[1]) : undefined;
  }
  return chain.finish(closed);
}

/** Points that do not repeat, but for the last of a closed stroke, which is the first again. */
class Stroke {
  readonly corners: boolean[];
  /** The direction with which both ends meet, if the stroke is closed and has no corner there. */
  readonly seamHeading: Vec3 | undefined;
  readonly #points: readonly Vec3[];
  readonly #closed: boolean;
  readonly #tolerance: number;
  /** The length of the stroke up to each point, and each point's parameter on the cubic in hand. */
  readonly #distances: Float64Array;
  readonly #parameters: Float64Array;

  constructor(points: readonly Vec3[], closed: boolean, tolerance: number) {
    this.#points = points;
    this.#closed = closed;
    this.#tolerance = tolerance;
    const distances = (this.#distances = new Float64Array(points.length));
    this.#parameters = new Float64Array(points.length);
    // Measuring from the last point that is out of the noise keeps jitter from adding length.
    for (let index = 1, anchor = 0; index < points.length; index++) {
      const step = gapBetween(points[index], points[anchor]);
      distances[index] = Math.max(distances[index - 1], distances[anchor] + step);
      if (step >= tolerance) anchor = index;
    }
    const turns = points.map((_, index) => this.#turnAt(index, SIGHT));
    // A corner is seen from the points around it too, and only the sharpest of them counts.
    this.corners = turns.map((turn, index) => {
      // Unlike a tight bend, it is still sharp from close by.
      if (turn >= CORNER || this.#turnAt(index, SIGHT / 2) >= CORNER) return false;
      return [-1, 1].every((side) => {
        for (let step = 1; step <= MAX_RIVALS; step++) {
          const other = index + side * step;
          if (!points[other] || gapBetween(points[other], points[index]) >= SIGHT * tolerance)
            break;
          if (side < 0 ? turns[other] <= turn : turns[other] < turn) return false;
        }
        return true;
      });
    });
    const isSmoothLoop = closed && points.length > 2 && !this.corners[0];
    const span = Math.ceil(points.length / 16);
    this.seamHeading = isSmoothLoop ? this.#direction(0, 1, span, span) : undefined;
  }

  /**
   * The end velocities of a cubic that covers the points `from` to `to`, if one can be found.
   * It leaves along `heading` when that is given. The stroke is smooth as far as `corner`.
   */
  fit(from: number, to: number, corner: number, heading?: Vec3): Vec3[] | undefined {
    const points = this.#points;
    const parameters = this.#parameters;
    let length = this.#distances[to] - this.#distances[from] || this.#tolerance;
    const chord = subtract(points[to], points[from]);
    const leaving = heading ?? this.#direction(from, 1, to - from, 0);
    const arriving =
      (to === points.length - 1 && this.seamHeading) ||
      this.#direction(to, -1, to - from, corner - to);
    const velocities = [vec3(), vec3()];
    /** The cubic at `t`, as seen from point `index`. */
    const missAt = (t: number, index: number): Vec3 => {
      add(subtract(points[from], points[index], offset), chord, t * t * (3 - 2 * t), offset);
      return add(
        add(offset, velocities[0], t * (1 - t) * (1 - t), offset),
        velocities[1],
        t * t * (t - 1),
        offset,
      );
    };
    for (let index = from; index <= to; index++)
      parameters[index] = (this.#distances[index] - this.#distances[from]) / length;

    for (let round = 0, before = Infinity; round < ROUNDS; round++) {
      // Least squares for the two speeds, drawn faintly to the stroke's length so that it has one answer.
      let [aa, ab, bb, ax, bx] = [1e-6, 0, 1e-6, 1e-6 * length, 1e-6 * length];
      for (const velocity of velocities) scale(velocity, 0, velocity);
      for (let index = from + 1; index < to; index++) {
        const t = parameters[index];
        const a = t * (1 - t) * (1 - t);
        const b = t * t * (t - 1);
        aa += a * a;
        ab += a * b * dot(leaving, arriving);
        bb += b * b;
        ax -= a * dot(missAt(t, index), leaving);
        bx -= b * dot(offset, arriving);
      }
      [ax * bb - bx * ab, bx * aa - ax * ab].forEach((speed, end) => {
        const bounded = Math.min(Math.max(speed / (aa * bb - ab * ab), length / 20), 3 * length);
        scale(end === 0 ? leaving : arriving, bounded, velocities[end]);
      });

      // Each point then slides toward its nearest place on the cubic.
      let worst = 0;
      for (let index = from + 1; index < to; index++) {
        const t = parameters[index];
        add(scale(chord, 6 * t * (1 - t), work), velocities[0], (1 - t) * (1 - 3 * t), work);
        add(work, velocities[1], t * (3 * t - 2), work);
        const slid = t - (dot(missAt(t, index), work) / dot(work, work) || 0);
        parameters[index] = Math.min(1, Math.max(slid, 0));
        worst = Math.max(worst, magnitude(missAt(parameters[index], index)));
      }
      if (worst <= 0.95 * this.#tolerance) {
        if (this.#staysBetweenPoints(from, to, missAt)) return velocities;
        if (to > from + 1) break;
        // Shorter handles draw a single step toward its chord, and keep its joints smooth.
        length *= 0.6;
      }
      if (worst > 0.98 * before) break;
      before = worst;
    }
    return undefined;
  }

  /** Whether the cubic keeps near each step of the stroke, or bows only as the turns around it suggest. */
  #staysBetweenPoints(
    from: number,
    to: number,
    missAt: (t: number, index: number) => Vec3,
  ): boolean {
    const parameters = this.#parameters;
    for (let index = from; index < to; index++) {
      const step = subtract(this.#points[index + 1], this.#points[index], work);
      for (let share = 1 / 8; share < 1; share += 1 / 8) {
        const miss = missAt(
          parameters[index] + share * (parameters[index + 1] - parameters[index]),
          index,
        );
        const along = Math.min(1, Math.max(0, dot(miss, step) / dot(step, step)));
        const stray = magnitude(add(miss, step, -along, miss));
        if (!(stray <= 0.95 * this.#tolerance || stray <= this.#bow(index, step, miss)))
          return false;
      }
    }
    return true;
  }

  /** The cosine of the turn at a point, seen from `sight` tolerances away. */
  #turnAt(index: number, sight: number): number {
    const back = this.#look(index, -1, 1, sight);
    const ahead = this.#look(index, 1, 1, sight);
    // Where the stroke ends or lingers within sight, it shows no turn.
    const isClear = Math.min(magnitude(back), magnitude(ahead)) > this.#tolerance;
    return isClear ? -dot(normalize(back), normalize(ahead)) : 1;
  }

  /**
   * How far the `step` from a point may bow toward `out`. The stroke must fall away at both of its
   * ends, as round a circle, and a much shorter step is little sign of that.
   */
  #bow(index: number, step: Vec3, out: Vec3): number {
    const drops = [0, 1].map((end) => {
      const beside = this.#look(index + end, 2 * end - 1, 1);
      const ratio = magnitude(beside) / magnitude(step);
      // An open end has no say.
      if (ratio === 0) return Infinity;
      const weight = this.corners[index + end] ? 0 : Math.min(1 / ratio, 10 * ratio * ratio);
      return -weight * dot(beside, normalize(out));
    });
    return Math.min(...drops, magnitude(step)) / 4;
  }

  /**
   * The step from a point to one that is out of the noise, ahead (`side` 1) or behind (−1), and
   * at least `least` points away. It stops short at an open end.
   */
  #look(index: number, side: number, least: number, sight = SIGHT): Vec3 {
    const points = this.#points;
    const last = points.length - 1;
    const room = this.#closed ? last >> 1 : side > 0 ? last - index : index;
    const step = vec3();
    for (let count = least; ; count += 1 + (count >> 3)) {
      const other = index + side * Math.min(count, room);
      subtract(
        points[other < 0 ? other + last : other > last ? other - last : other],
        points[index],
        step,
      );
      if (count >= room || magnitude(step) >= sight * this.#tolerance) return step;
    }
  }

  /**
   * The direction of travel at one end of a cubic over `span` points, which lie on `side` of it.
   * It is the tangent of a circle through two more points; the longer the cubic, the farther off
   * they are taken, and the less noise counts. `beyond` points lie between it and the next corner.
   */
  #direction(index: number, side: number, span: number, beyond: number): Vec3 {
    const least = Math.ceil(span / 10);
    const near = this.#look(index, side, least);
    if (beyond === 0 && span < 2) return normalize(scale(near, side));
    const other =
      beyond > 0
        ? this.#look(index, -side, Math.min(least, beyond))
        : this.#look(index, side, 2 * least);
    const tangent = add(scale(near, dot(other, other)), other, -dot(near, near));
    const isSound = beyond > 0 || dot(other, other) > 2 * dot(near, near);
    return normalize(scale(isSound && dot(tangent, near) > 0 ? tangent : near, side));
  }
}
