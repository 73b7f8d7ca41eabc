import type { Bernstein } from "./bernstein.ts";
import { lastAtOrBelow } from "../spline/measured-segment.ts";
import { GAUSS } from "../spline/arc-length-integrator.ts";
import { gapBetween, magnitude, scratchVector } from "../core/vector-algebra.ts";

const velocity = /* @__PURE__ */ scratchVector();
const central = /* @__PURE__ */ scratchVector();

/** Cuts of 0..1 into pieces that each hold little detail. Detail is finest at a Bézier curve's ends. */
export function firstCuts(degree: number): number[] {
  const pieces = degree <= 3 ? 1 : Math.ceil(2 * Math.sqrt(degree));
  return Array.from(
    { length: pieces + 1 },
    (_, index) => (1 - Math.cos((Math.PI * index) / pieces)) / 2,
  );
}

/** The arc length of a Bézier curve of any degree, as a table against its parameter. */
export class BezierLengths {
  readonly length: number;
  readonly #velocity: Bernstein;
  /** The error allowed to each piece. */
  readonly #tolerance: number;
  readonly #knots = [0];
  readonly #distances = [0];

  /** `reach` is the size of the curve whose derivative is `velocityCurve`. */
  constructor(velocityCurve: Bernstein, degree: number, reach: number) {
    this.#velocity = velocityCurve;
    this.#tolerance = 1e-13 * reach;
    const cuts = firstCuts(degree);
    for (let piece = 1; piece < cuts.length; piece++) {
      this.#tabulate(cuts[piece - 1], cuts[piece], this.#between(cuts[piece - 1], cuts[piece]));
    }
    this.length = this.#distances.at(-1)!;
  }

  parameterAt(distance: number): number {
    if (!(distance > 0)) return 0;
    if (distance >= this.length) return 1;
    const distances = this.#distances;
    const piece = lastAtOrBelow(distances, distance, distances.length - 2);
    const [from, to] = [this.#knots[piece], this.#knots[piece + 1]];
    const wanted = distance - distances[piece];
    let t = from + ((to - from) * wanted) / (distances[piece + 1] - distances[piece]);
    // The speed varies little within a piece, so Newton's method needs no guard but the clamp.
    for (let round = 0; round < 16; round++) {
      const miss = this.#between(from, t) - wanted;
      if (Math.abs(miss) <= 10 * this.#tolerance) break;
      t = Math.min(to, Math.max(from, t - miss / magnitude(this.#velocity.evaluate(t, velocity))));
    }
    return t;
  }

  #between(from: number, to: number): number {
    let sum = 0;
    for (let node = 0; node < GAUSS.length; node += 2) {
      sum +=
        GAUSS[node + 1] *
        magnitude(this.#velocity.evaluate(from + (to - from) * GAUSS[node], velocity));
    }
    return sum * (to - from);
  }

  /** Adds rows for a piece whose length was estimated as `whole`. */
  #tabulate(from: number, to: number, whole: number): void {
    const centre = (from + to) / 2;
    const early = this.#between(from, centre);
    const late = this.#between(centre, to);
    if (Math.abs(early + late - whole) > this.#tolerance || this.#mayHideCusp(from, to)) {
      this.#tabulate(from, centre, early);
      this.#tabulate(centre, to, late);
    } else {
      this.#knots.push(to);
      this.#distances.push(this.#distances.at(-1)! + early + late);
    }
  }

  /** Two estimates can agree and both miss a cusp, so a piece must also keep a steady velocity. */
  #mayHideCusp(from: number, to: number): boolean {
    const speed = magnitude(this.#velocity.evaluate((from + to) / 2, central));
    return [0, 0.25, 0.75, 1].some((share) => {
      const change = gapBetween(
        this.#velocity.evaluate(from + (to - from) * share, velocity),
        central,
      );
      return change > speed / 2 && change * (to - from) > this.#tolerance;
    });
  }
}
