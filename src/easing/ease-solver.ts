import { SplineError } from "../core/spline-error.ts";
import { refuse } from "../core/checks.ts";
import { type VecLike, readVector } from "../core/vector.ts";
import { checkNumber } from "../core/arguments.ts";

/** Time is cut into equal cells, and y is fitted over each when it is first met. */
const CELLS = 128;
const FIT_TOLERANCE = 1e-10;
const ROUNDING = 1e-12;

/** y over one cell, as a polynomial in the share of the cell, lowest power first. */
type Quintic = readonly number[];

/** Summed in pairs, which the processor works on side by side. As a const, its calls need no check. */
const quinticAt = (k: Quintic, share: number): number => {
  const square = share * share;
  return k[0] + share * k[1] + square * (k[2] + share * k[3] + square * (k[4] + share * k[5]));
};

/** The `CubicSegment` coefficients of the curve from (0, 0) to (1, 1) with these two handles. */
export function easingCoefficients(p1: VecLike, p2: VecLike): number[] {
  const [leaving, arriving] = [p1, p2].map((handle, index) => {
    const { x, y } = readVector(handle, `p${index + 1}`);
    return x >= 0 && x <= 1 ? [x, y] : refuse(`p${index + 1}.x`, x, "from 0 to 1");
  });
  const coefficients = new Array<number>(12).fill(0);
  for (const axis of [0, 1]) {
    // The sums are those of `CubicSegment.span`, so that both give the same bits.
    const velocity = 3 * leaving[axis] + 0;
    const startLag = 1 - velocity;
    const endLag = 1 - 3 * (1 - arriving[axis]);
    coefficients[3 + axis] = velocity;
    coefficients[6 + axis] = endLag + 2 * startLag;
    coefficients[9 + axis] = 0 - (startLag + endLag);
  }
  return coefficients;
}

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
  // The search passes its numbers in fields, so that no call boxes them.
  #time = 0;
  #parameter = 0;
  #value = 0;
  readonly #fits = new Array<Quintic | undefined>(CELLS).fill(undefined);
  /** For each cell that no quintic fits, the parameters at its ends. */
  readonly #brackets = new Array<number[] | undefined>(CELLS).fill(undefined);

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
  }

  valueAt(time: number): number {
    if (!(typeof time === "number" && time > 0 && time < 1)) {
      return checkNumber(time, "time") >= 1 ? this.#end : this.#y0;
    }
    const cell = (time * CELLS) | 0;
    const fit = this.#fits[cell];
    if (fit !== undefined) return quinticAt(fit, time * CELLS - cell);
    this.#time = time;
    this.#solveSlowly(cell);
    return this.#value;
  }

  /** `valueAt` for the times in `start..end` that are strictly inside 0..1. It boxes nothing. */
  solveInPlace(times: Float64Array, start: number, end: number): void {
    const fits = this.#fits;
    for (let index = start; index < end; index++) {
      const time = times[index];
      if (!(time > 0 && time < 1)) continue;
      const cell = (time * CELLS) | 0;
      const fit = fits[cell];
      if (fit !== undefined) {
        times[index] = quinticAt(fit, time * CELLS - cell);
        continue;
      }
      this.#time = time;
      this.#solveSlowly(cell);
      times[index] = this.#value;
    }
  }

  #solveSlowly(cell: number): void {
    const bracket = this.#brackets[cell];
    const time = this.#time;
    if (bracket) {
      this.#parameter = bracket[0] + (bracket[1] - bracket[0]) * (time * CELLS - cell);
      this.#search();
    } else {
      this.#fit(cell);
      this.#value = this.valueAt(time);
    }
  }

  /** Matches y and its first two derivatives at both ends of a cell, and checks the result. */
  #fit(cell: number): void {
    const [[from, y0, slope0, bend0], [to, y1, slope1, bend1]] = [cell, cell + 1].map((edge) => {
      this.#parameter = this.#time = edge / CELLS;
      this.#search();
      const t = this.#parameter;
      const rate = CELLS * (this.#x1 + t * (2 * this.#x2 + t * 3 * this.#x3));
      const slope = (this.#y1 + t * (2 * this.#y2 + t * 3 * this.#y3)) / rate;
      const bend = this.#y2 + 3 * this.#y3 * t - slope * CELLS * (this.#x2 + 3 * this.#x3 * t);
      return [t, this.#value, slope, bend / (rate * rate)];
    });
    const rise = y1 - y0;
    const gap = rise - slope0 - bend0;
    const slopeGap = slope1 - slope0 - 2 * bend0;
    const bendGap = bend1 - bend0;
    const quintic = [
      y0,
      slope0,
      bend0,
      10 * gap - 4 * slopeGap + bendGap,
      7 * slopeGap - 15 * gap - 2 * bendGap,
      6 * gap - 3 * slopeGap + bendGap,
    ];
    // If the Bernstein coefficients of its slope share a sign, the quintic cannot ripple.
    const inner = [slope0 + bend0 / 2, slope1 - bend1 / 2];
    const slopes = [slope0, slope1, ...inner, 5 * rise - slope0 - slope1 - inner[0] - inner[1]];
    const fits =
      slopes.every((slope) => slope * rise >= 0) &&
      [0.3, 0.5, 0.7].every((part) => {
        const t = from + part * (to - from);
        const share = CELLS * t * (this.#x1 + t * (this.#x2 + t * this.#x3)) - cell;
        return Math.abs(quinticAt(quintic, share) - this.#heightAt(t)) <= FIT_TOLERANCE;
      });
    if (fits) this.#fits[cell] = quintic;
    else this.#brackets[cell] = [from, to];
  }

  #heightAt(t: number): number {
    return this.#y0 + t * (this.#y1 + t * (this.#y2 + t * this.#y3));
  }

  /**
   * Improves `#parameter` until x is `#time`, by Newton's method inside a shrinking bracket, and
   * sets `#value`. x can stall only at an end or where it inflects, and is expanded about that
   * place so that no digits cancel there.
   */
  #search(): void {
    const time = this.#time;
    const x1 = this.#x1;
    const x2 = this.#x2;
    const x3 = this.#x3;
    const inflection = Math.min(0.75, Math.max(0.25, -x2 / (3 * x3) || 0));
    const anchor = time < 0.25 ? 0 : time > 0.75 ? 1 : inflection;
    const wanted =
      time - (anchor === inflection ? anchor * (x1 + anchor * (x2 + anchor * x3)) : anchor);
    const linear = Math.max(0, x1 + anchor * (2 * x2 + anchor * 3 * x3));
    const square = x2 + anchor * 3 * x3;

    let low = wanted > 0 ? 0 : -anchor;
    let high = wanted > 0 ? 1 - anchor : 0;
    let offset = this.#parameter - anchor;
    for (let round = 0; round < 100 && wanted !== 0; round++) {
      if (!(offset >= low && offset <= high)) offset = (low + high) / 2;
      const miss = offset * (linear + offset * (square + offset * x3)) - wanted;
      if (miss > 0) high = offset;
      else low = offset;
      const step = miss / (linear + offset * (2 * square + offset * 3 * x3));
      const isLast = Math.abs(step) <= 1e-8 * Math.abs(offset);
      offset -= step;
      if (isLast) break;
    }
    this.#parameter =
      wanted === 0 ? anchor : anchor + (offset > low ? Math.min(offset, high) : low);
    this.#value = this.#heightAt(this.#parameter);
  }
}
