import { MAX_SPLINE_POINTS } from "../core/limits.ts";
import { SplineError } from "../core/spline-error.ts";
import type { Vec3 } from "../core/vector.ts";
import type { Attributes } from "../spline/attributes.ts";
import { POINT_STRIDE, TANGENT_IN, TANGENT_OUT } from "../spline/packed-points.ts";
import { SplineGeometry } from "../spline/spline-geometry.ts";
import {
  add,
  gapBetween,
  load,
  magnitude,
  scale,
  store,
  subtract,
} from "../core/vector-algebra.ts";

/** Whether two points differ by no more than rounding, in a shape of the given size. */
export function coincide(a: Vec3, b: Vec3, size: number): boolean {
  return gapBetween(a, b) <= 1e-9 * size + 1e-15 * magnitude(a);
}

/** Builds a spline as a pen draws it, one segment after another. */
export class SegmentChain {
  /** Where the pen is. */
  end: Vec3;
  readonly #numbers: number[];
  #size = 0;

  constructor(start: Vec3, roll = 0) {
    this.end = start;
    this.#numbers = [start.x, start.y, start.z, 0, 0, 0, 0, 0, 0, roll];
  }

  get pointCount(): number {
    return this.#numbers.length / POINT_STRIDE;
  }

  /** Whether the pen is at `point`, to within rounding. */
  isAt(point: Vec3): boolean {
    return coincide(this.end, point, this.#size);
  }

  curveTo(startVelocity: Vec3, end: Vec3, endVelocity: Vec3, roll = 0): void {
    const numbers = this.#numbers;
    const at = numbers.length;
    // One point more than the limit may yet merge with the first.
    if (at > MAX_SPLINE_POINTS * POINT_STRIDE) {
      throw new SplineError(
        "This shape needs more than the limit of 250,000 points; simplify it, or loosen its tolerance.",
      );
    }
    numbers.push(0, 0, 0, 0, 0, 0, 0, 0, 0, roll);
    store(startVelocity, numbers, at - POINT_STRIDE + TANGENT_OUT);
    store(end, numbers, at);
    store(scale(endVelocity, -1), numbers, at + TANGENT_IN);
    this.#size = Math.max(this.#size, gapBetween(this.end, end), magnitude(startVelocity));
    this.end = end;
  }

  lineTo(end: Vec3): void {
    const chord = subtract(end, this.end);
    this.curveTo(chord, end, chord);
  }

  /** Closing merges ends that meet, and joins others with a straight line. */
  finish(closed: boolean, attributes?: Attributes): SplineGeometry {
    const numbers = this.#numbers;
    const start = load(numbers, 0);
    if (numbers.length === POINT_STRIDE) this.lineTo(start);
    if (closed) {
      if (!this.isAt(start)) this.lineTo(start);
      const arrival = load(numbers.splice(-POINT_STRIDE), TANGENT_IN);
      store(arrival, numbers, TANGENT_IN);
      if (numbers.length === POINT_STRIDE)
        return halveLoop(start, load(numbers, TANGENT_OUT), arrival);
    }
    return new SplineGeometry(new Float64Array(numbers), closed, attributes);
  }
}

/** A spline needs two points, so a loop of one segment gets another at its middle. */
function halveLoop(start: Vec3, tangentOut: Vec3, tangentIn: Vec3): SplineGeometry {
  const chain = new SegmentChain(start);
  const velocity = scale(subtract(tangentIn, tangentOut), 1 / 8);
  chain.curveTo(scale(tangentOut, 0.5), add(start, add(tangentOut, tangentIn), 1 / 8), velocity);
  chain.curveTo(velocity, start, scale(tangentIn, -0.5));
  return chain.finish(true);
}
