import { SplineError } from "../spline-error.ts";

/** Equal stretches of time, each with its own cubic guess at the parameter. */
const CELLS = 64;
const ROUNDING = 1e-12;

/** Solves a cubic for y at a given x, where x rises from 0 to 1. */
export class EaseSolver {
  readonly #x1: number = 0;
  readonly #x2: number = 0;
  readonly #x3: number = 0;
  readonly #y0: number = 0;
  readonly #y1: number = 0;
  readonly #y2: number = 0;
  readonly #y3: number = 0;
  readonly #end: number = 0;
  readonly #guesses = new Float64Array(CELLS * 4);

  /** `coefficients` are those of a `CubicSegment`. */
  constructor(coefficients: readonly number[]) {
    const [x0, y0, , x1, y1, , x2, y2, , x3, y3] = coefficients;
    // The slope of x is a quadratic Bézier curve over x1, `dip` and `arrival`.
    const dip = x1 + x2;
    const arrival = x1 + 2 * x2 + 3 * x3;
    const rises = Math.min(x1, arrival, dip + Math.sqrt(Math.abs(x1 * arrival))) >= -ROUNDING;
    if (!rises || Math.abs(x0) + Math.abs(x1 + x2 + x3 - 1) > ROUNDING) {
      throw new SplineError(
        "This segment's x does not rise from 0 to 1, so it cannot ease; make it with CubicSegment.newBezier.",
      );
    }
    this.#x1 = x1;
    this.#x2 = x2;
    this.#x3 = x3;
    this.#y0 = y0;
    this.#y1 = y1;
    this.#y2 = y2;
    this.#y3 = y3;
    const end = y0 + y1 + y2 + y3;
    this.#end = Math.abs(end - 1) <= ROUNDING * (1 + Math.abs(y1) + Math.abs(y2)) ? 1 : end;

    for (let cell = 0, from = 0; cell < CELLS; cell++) {
      const to = cell + 1 < CELLS ? this.#search((cell + 1) / CELLS, from) : 1;
      const span = to - from;
      // Capped slopes keep the guess inside its cell where x stalls.
      const [leaving, arriving] = [from, to].map((t) =>
        Math.min(3 * span, 1 / Math.abs(CELLS * (x1 + t * (2 * x2 + t * 3 * x3)))),
      );
      this.#guesses.set(
        [from, leaving, 3 * span - 2 * leaving - arriving, leaving + arriving - 2 * span],
        cell * 4,
      );
      from = to;
    }
  }

  valueAt(time: number): number {
    if (!(time > 0)) return this.#y0;
    if (time >= 1) return this.#end;
    const guesses = this.#guesses;
    const cell = (time * CELLS) | 0;
    const share = time * CELLS - cell;
    const at = cell << 2;
    let t =
      guesses[at] + share * (guesses[at + 1] + share * (guesses[at + 2] + share * guesses[at + 3]));
    const x1 = this.#x1;
    const x2 = this.#x2;
    const x3 = this.#x3;
    const slope = x1 + t * (2 * x2 + t * 3 * x3);
    const step = (t * (x1 + t * (x2 + t * x3)) - time) / slope;
    // Newton's step leaves an error of about step² / slope, and rounding one of 1e-16 / slope.
    t = step * step < 1e-13 * (slope - 0.01) ? t - step : this.#search(time, t);
    return this.#y0 + t * (this.#y1 + t * (this.#y2 + t * this.#y3));
  }

  /**
   * The parameter at `time`, by Newton's method inside a shrinking bracket. x can stall only at
   * an end or where it inflects, and is expanded about that place so that no digits cancel there.
   */
  #search(time: number, guess: number): number {
    const x1 = this.#x1;
    const x2 = this.#x2;
    const x3 = this.#x3;
    const inflection = x3 > 0 ? Math.min(1, Math.max(0, -x2 / (3 * x3))) : 0.5;
    const inflectionTime = inflection * (x1 + inflection * (x2 + inflection * x3));
    const anchor =
      time < inflectionTime / 2 ? 0 : time >= (1 + inflectionTime) / 2 ? 1 : inflection;
    const wanted = time - (anchor === 0 || anchor === 1 ? anchor : inflectionTime);
    const linear = Math.max(0, x1 + anchor * (2 * x2 + anchor * 3 * x3));
    const square = x2 + anchor * 3 * x3;
    if (wanted === 0) return anchor;
    let low = wanted > 0 ? 0 : -anchor;
    let high = wanted > 0 ? 1 - anchor : 0;
    let offset = guess - anchor;
    for (let round = 0; round < 100; round++) {
      if (!(offset >= low && offset <= high)) offset = (low + high) / 2;
      const miss = offset * (linear + offset * (square + offset * x3)) - wanted;
      if (miss > 0) high = offset;
      else low = offset;
      const step = miss / (linear + offset * (2 * square + offset * 3 * x3));
      const isLast = Math.abs(step) <= 1e-8 * Math.abs(offset);
      offset -= step;
      if (isLast) break;
    }
    return anchor + (offset > low ? Math.min(offset, high) : low);
  }
}
