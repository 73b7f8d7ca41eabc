import type { Vec3 } from "../core/vector.ts";
import { copy, store, subtract } from "../core/vector-algebra.ts";

/** Up to here, binomials and powers stay far from overflow and underflow. */
const MAX_HORNER_DEGREE = 64;

/** A Bézier curve of any degree, laid out to be evaluated many times. */
export class Bernstein {
  readonly #degree: number;
  readonly #first: Vec3;
  readonly #last: Vec3;
  /** Each point, measured from the first so that a small curve far from the origin keeps its digits. */
  readonly #offsets: number[] = [];
  /** Each binomial coefficient; or, at a high degree, its ratio to the one before. */
  readonly #factors: number[] = [1];

  constructor(points: readonly Vec3[]) {
    const degree = (this.#degree = points.length - 1);
    this.#first = points[0];
    this.#last = points[degree];
    points.forEach((point, index) => {
      store(subtract(point, points[0]), this.#offsets, 3 * index);
      const before = degree > MAX_HORNER_DEGREE ? 1 : this.#factors[index];
      this.#factors.push((before * (degree - index)) / (index + 1));
    });
  }

  /** Clamps `t`, and is exactly the end points at 0 and 1. */
  evaluate(t: number, out: Vec3): Vec3 {
    if (!(t > 0 && t < 1)) return copy(t >= 1 ? this.#last : this.#first, out);
    if (this.#degree > MAX_HORNER_DEGREE) return this.#sumFromPeak(t, out);
    const offsets = this.#offsets;
    const factors = this.#factors;
    const rest = 1 - t;
    let x = 0;
    let y = 0;
    let z = 0;
    for (let index = 1, power = t; index <= this.#degree; index++, power *= t) {
      const weight = factors[index] * power;
      x = x * rest + weight * offsets[3 * index];
      y = y * rest + weight * offsets[3 * index + 1];
      z = z * rest + weight * offsets[3 * index + 2];
    }
    out.x = this.#first.x + x;
    out.y = this.#first.y + y;
    out.z = this.#first.z + z;
    return out;
  }

  /** Works outward from the largest weight, taken as 1, until the weights are too small to count. */
  #sumFromPeak(t: number, out: Vec3): Vec3 {
    const offsets = this.#offsets;
    const degree = this.#degree;
    const peak = Math.round(t * degree);
    let x = offsets[3 * peak];
    let y = offsets[3 * peak + 1];
    let z = offsets[3 * peak + 2];
    let total = 1;
    for (let side = -1; side <= 1; side += 2) {
      const odds = side > 0 ? t / (1 - t) : (1 - t) / t;
      for (
        let index = peak + side, weight = 1;
        index >= 0 && index <= degree && weight > 1e-20;
        index += side
      ) {
        weight *= odds * this.#factors[side > 0 ? index : degree - index];
        total += weight;
        x += weight * offsets[3 * index];
        y += weight * offsets[3 * index + 1];
        z += weight * offsets[3 * index + 2];
      }
    }
    out.x = this.#first.x + x / total;
    out.y = this.#first.y + y / total;
    out.z = this.#first.z + z / total;
    return out;
  }
}
