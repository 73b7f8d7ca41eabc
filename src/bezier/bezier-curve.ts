import { checkFinite, checkInteger, refuse } from "../core/checks.ts";
import { MAX_OUTPUT_POINTS } from "../core/limits.ts";
import { type Vec3, type VecLike, vec3 } from "../core/vector.ts";
import { type Sampler, approximate, reachOf, readTolerance } from "../builders/approximation.ts";
import { checkNumber, checkOut } from "../core/arguments.ts";
import { Bernstein } from "./bernstein.ts";
import { BezierLengths, firstCuts } from "./bezier-lengths.ts";
import { readControlPoints } from "./bezier.ts";
import { SegmentChain } from "../builders/segment-chain.ts";
import { Spline } from "../spline/spline.ts";
import { copy, gapBetween, load, scale, subtract } from "../core/vector-algebra.ts";

/** One Bézier curve of any degree up to 10,000, with `t` from 0 to 1. It never changes. */
export class BezierCurve {
  /** The control points, frozen. */
  readonly points: readonly Readonly<Vec3>[];
  /** One less than the number of points. */
  readonly degree: number;
  readonly #position: Bernstein;
  readonly #velocity: Bernstein;
  #lengths: BezierLengths | undefined;

  /** Takes one or more control points, and copies them. */
  constructor(points: readonly VecLike[]) {
    const controls = readControlPoints(points, "points", "point");
    const degree = controls.length - 1;
    const steps = controls
      .slice(1)
      .map((point, index) => scale(subtract(point, controls[index]), degree));
    this.points = Object.freeze(controls.map((point) => Object.freeze(copy(point))));
    this.degree = degree;
    this.#position = new Bernstein(controls);
    this.#velocity = new Bernstein(degree > 0 ? steps : [vec3()]);
  }

  /** The arc length, which is measured on first use. */
  get length(): number {
    return this.degree === 1 ? gapBetween(this.points[0], this.points[1]) : this.#measured().length;
  }

  /** The point at `t`, which is clamped to 0..1. NaN gives the start. */
  position(t: number, out: Vec3 = vec3()): Vec3 {
    return this.#position.evaluate(checkNumber(t, "t"), checkOut(out));
  }

  /** The derivative at `t`, which is clamped to 0..1. */
  velocity(t: number, out: Vec3 = vec3()): Vec3 {
    return this.#velocity.evaluate(checkNumber(t, "t"), checkOut(out));
  }

  /** The parts before and after a `t` within 0..1, each of the same degree. */
  split(t: number): [BezierCurve, BezierCurve] {
    if (checkFinite(t, "t") < 0 || t > 1) refuse("t", t, "from 0 to 1");
    // De Casteljau's triangle, in place: each level leaves its last point behind for the later part.
    const numbers = new Float64Array(this.points.flatMap(({ x, y, z }) => [x, y, z]));
    const before = [load(numbers, 0)];
    for (let end = 3 * this.degree; end > 0; end -= 3) {
      if (t === 1) numbers.copyWithin(0, 3, end + 3);
      else for (let at = 0; at < end; at++) numbers[at] += t * (numbers[at + 3] - numbers[at]);
      before.push(load(numbers, 0));
    }
    return [
      new BezierCurve(before),
      new BezierCurve(before.map((_, index) => load(numbers, 3 * index))),
    ];
  }

  /** 1 to 5,000,000 points, evenly spaced by distance, from the start to the end. */
  sample(count: number): Vec3[] {
    checkInteger(count, "count", 1, MAX_OUTPUT_POINTS);
    const lengths = this.#measured();
    return Array.from({ length: count }, (_, index) =>
      this.position(lengths.parameterAt(lengths.length * (index / (count - 1)))),
    );
  }

  /**
   * An open spline within `tolerance` of the curve, by default a millionth of its size. Up to
   * degree 3 it is one segment, and exact.
   */
  toSpline(tolerance?: number): Spline {
    const allowed = readTolerance(tolerance, this.points);
    const sample: Sampler = (t, position, velocity) => {
      this.position(t, position);
      this.velocity(t, velocity);
    };
    const chain = new SegmentChain(this.position(0));
    const cuts = firstCuts(this.degree);
    for (let piece = 1; piece < cuts.length; piece++)
      approximate(chain, sample, cuts[piece - 1], cuts[piece], allowed);
    return new Spline(chain.finish(false));
  }

  #measured(): BezierLengths {
    return (this.#lengths ??= new BezierLengths(this.#velocity, this.degree, reachOf(this.points)));
  }
}
