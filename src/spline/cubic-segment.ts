import { checkFinite, refuse } from "../core/checks.ts";
import { type Vec3, type VecLike, readVector, vec3 } from "../core/vector.ts";
import { checkOut } from "../core/arguments.ts";
import { EaseSolver, easingCoefficients } from "../easing/ease-solver.ts";
import { POINT_STRIDE, TANGENT_IN, TANGENT_OUT, readTangent } from "./packed-points.ts";
import { load, scale, store, subtract } from "../core/vector-algebra.ts";

export function checkSegment(value: unknown, name: string): CubicSegment {
  return value instanceof CubicSegment ? value : refuse(name, value, "a CubicSegment");
}

/** One cubic, `a + b·t + c·t² + d·t³`, in 3D. A new one is all zeros, and 2D input has z = 0. */
export class CubicSegment {
  /** @internal The x, y and z of a, then of b, c and d. */
  readonly coefficients: number[] = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
  #solver: EaseSolver | undefined;

  /** The cubic from `p0` to `p3`, with the handles `p1` and `p2`. */
  static fromBezier(p0: VecLike, p1: VecLike, p2: VecLike, p3: VecLike): CubicSegment {
    const [start, leaving, arriving, end] = [p0, p1, p2, p3].map((point, index) =>
      readVector(point, `p${index}`),
    );
    return CubicSegment.fromHermite(
      start,
      scale(subtract(leaving, start), 3),
      end,
      scale(subtract(end, arriving), 3),
    );
  }

  /** The cubic that leaves `p0` with velocity `v0`, and reaches `p1` with velocity `v1`. */
  static fromHermite(p0: VecLike, v0: VecLike, p1: VecLike, v1: VecLike): CubicSegment {
    const ends = new Float64Array(2 * POINT_STRIDE);
    store(readVector(p0, "p0"), ends, 0);
    store(readTangent(v0, "v0"), ends, TANGENT_OUT);
    store(readVector(p1, "p1"), ends, POINT_STRIDE);
    store(scale(readTangent(v1, "v1"), -1), ends, POINT_STRIDE + TANGENT_IN);
    return new CubicSegment().span(ends, 0, POINT_STRIDE);
  }

  /**
   * The easing curve from (0, 0) to (1, 1) that CSS writes as `cubic-bezier(p1.x, p1.y, p2.x, p2.y)`.
   * Each x must be within 0..1; a y outside that range overshoots.
   */
  static newBezier(p1: VecLike, p2: VecLike): CubicSegment {
    const segment = new CubicSegment();
    Object.assign(segment.coefficients, easingCoefficients(p1, p2));
    return segment;
  }

  /** The point at `t`. Outside 0..1 the cubic carries on. */
  position(t: number, out: Vec3 = vec3()): Vec3 {
    return this.#sum(1, checkFinite(t, "t"), t * t, t * t * t, out);
  }

  /** The first derivative at `t`. */
  velocity(t: number, out: Vec3 = vec3()): Vec3 {
    return this.#sum(0, 1, 2 * checkFinite(t, "t"), 3 * t * t, out);
  }

  /** The second derivative at `t`. */
  acceleration(t: number, out: Vec3 = vec3()): Vec3 {
    return this.#sum(0, 0, 2, 6 * checkFinite(t, "t"), out);
  }

  /**
   * The y at which x equals `time`, which is clamped to 0..1 (NaN counts as 0). On an easing curve
   * the ends are exactly 0 and 1. Refused unless the segment's x rises from 0 to 1.
   */
  ease(time: number): number {
    return (this.#solver ??= new EaseSolver(this.coefficients)).valueAt(time);
  }

  /** A new segment with the same coefficients. */
  clone(): CubicSegment {
    return new CubicSegment().copy(this);
  }

  /** Takes the coefficients of `source`, and returns this segment. */
  copy(source: CubicSegment): this {
    const { coefficients } = checkSegment(source, "source");
    for (let at = 0; at < coefficients.length; at++) this.coefficients[at] = coefficients[at];
    this.#solver = source.#solver;
    return this;
  }

  /** Whether `other` is a segment with exactly the same coefficients. */
  equals(other: CubicSegment): boolean {
    return (
      other instanceof CubicSegment &&
      this.coefficients.every((value, at) => value === other.coefficients[at])
    );
  }

  /** The four coefficients, lowest power first. */
  toString(): string {
    const terms = [0, 3, 6, 9].map(
      (at) => `(${Object.values(load(this.coefficients, at)).join(", ")})`,
    );
    return `CubicSegment(${terms.join(", ")})`;
  }

  /** @internal Becomes the cubic between the packed points that begin at `from` and `to`. */
  span(packed: Float64Array, from: number, to: number): this {
    const k = this.coefficients;
    for (let axis = 0; axis < 3; axis++) {
      const chord = packed[to + axis] - packed[from + axis];
      const startLag = chord - packed[from + TANGENT_OUT + axis];
      const endLag = chord + packed[to + TANGENT_IN + axis];
      k[axis] = packed[from + axis];
      k[3 + axis] = packed[from + TANGENT_OUT + axis];
      k[6 + axis] = endLag + 2 * startLag;
      k[9 + axis] = 0 - (startLag + endLag);
    }
    this.#solver = undefined;
    return this;
  }

  #sum(a: number, b: number, c: number, d: number, out: Vec3): Vec3 {
    checkOut(out);
    const k = this.coefficients;
    out.x = k[9] * d + k[6] * c + k[3] * b + k[0] * a + 0;
    out.y = k[10] * d + k[7] * c + k[4] * b + k[1] * a + 0;
    out.z = k[11] * d + k[8] * c + k[5] * b + k[2] * a + 0;
    return out;
  }
}
