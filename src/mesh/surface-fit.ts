/*
 * The surface as quartics in the parameter. The search for rings tries about ten sections for each
 * one that it keeps, and these cost a tenth of what an exact frame does.
 */
import { grown } from "../core/typed-arrays.ts";
import { FORWARD, PARAMETER, RIGHT, type Section, WIDTH } from "./section.ts";

/** The numbers of a section that are fitted run from its start to its width. */
const FITTED = WIDTH + 1;
const TERMS = 5;
/**
 * A patch is a stretch of a segment. Its row has a quartic for each fitted number, lowest power first,
 * in the share of the way along it; and then the parameters at which it starts and ends.
 */
const START = FITTED * TERMS;
const END = START + 1;
const ROW = END + 1;

/** How far five evenly spaced sections' axes are from a cubic, as their largest fourth difference. */
export function roughnessOf([a, b, c, d, e]: readonly Section[]): number {
  let worst = 0;
  for (let at = RIGHT; at < FORWARD; at++) {
    worst = Math.max(worst, Math.abs(a[at] + e[at] - 4 * (b[at] + d[at]) + 6 * c[at]));
  }
  return worst;
}

/** How far along a row's patch a parameter lies, clamped to 0..1. */
function shareOf(rows: Float64Array, row: number, parameter: number): number {
  const start = rows[row + START];
  return Math.max(0, Math.min((parameter - start) / (rows[row + END] - start), 1));
}

export class SurfaceFit {
  #rows: Float64Array;
  #size = 0;
  /** The row last used, which is nearly always at or beside the next one wanted. */
  #cursor = 0;

  constructor(segmentCount: number) {
    this.#rows = new Float64Array(ROW * segmentCount);
  }

  /** Fits five evenly spaced sections, which come after all that were added before. */
  add([a, b, c, d, e]: readonly Section[]): void {
    const row = this.#size;
    if (row === this.#rows.length) this.#rows = grown(this.#rows, 2 * row);
    const terms = this.#rows;
    for (let at = 0; at < FITTED; at++) {
      // Measuring from the first keeps a constant exact, and far coordinates' digits.
      const p = b[at] - a[at];
      const q = c[at] - a[at];
      const r = d[at] - a[at];
      const s = e[at] - a[at];
      const term = row + at * TERMS;
      terms[term] = a[at];
      terms[term + 1] = 16 * p - 12 * q + (16 / 3) * r - s;
      terms[term + 2] = (-208 * p + 228 * q - 112 * r + 22 * s) / 3;
      terms[term + 3] = 96 * p - 128 * q + (224 / 3) * r - 16 * s;
      terms[term + 4] = (-128 * p + 192 * q - 128 * r + 32 * s) / 3;
    }
    terms[row + START] = a[PARAMETER];
    terms[row + END] = e[PARAMETER];
    this.#size += ROW;
  }

  /** Writes the section at a parameter, to about a hundredth of the tolerance. `side` is as in a section. */
  sectionAt(parameter: number, side: number, out: Section): Section {
    const row = this.#rowAt(parameter, side);
    const terms = this.#rows;
    const share = shareOf(terms, row, parameter);
    for (let at = 0, term = row; at < FITTED; at++, term += TERMS) {
      out[at] =
        terms[term] +
        share *
          (terms[term + 1] +
            share * (terms[term + 2] + share * (terms[term + 3] + share * terms[term + 4])));
    }
    out[PARAMETER] = parameter;
    return out;
  }

  /** Writes how fast each number of a section changes there, and gives the origin's speed, all by share of a patch. */
  ratesAt(parameter: number, side: number, out: Section): number {
    const row = this.#rowAt(parameter, side);
    const terms = this.#rows;
    const share = shareOf(terms, row, parameter);
    for (let at = 0, term = row; at < FITTED; at++, term += TERMS) {
      out[at] =
        terms[term + 1] +
        share * (2 * terms[term + 2] + share * (3 * terms[term + 3] + share * 4 * terms[term + 4]));
    }
    // A spline may come to rest at a point, where the least twist would lean a normal right over.
    let speed = 0;
    let mean = 0;
    for (let axis = 0, term = row; axis < 3; axis++, term += TERMS) {
      speed += out[axis] * out[axis];
      mean += (terms[term + 1] + terms[term + 2] + terms[term + 3] + terms[term + 4]) ** 2;
    }
    return Math.sqrt(Math.max(speed, mean / 4));
  }

  #rowAt(parameter: number, side: number): number {
    const rows = this.#rows;
    let row = this.#cursor;
    while (row > 0 && rows[row + START] >= parameter) row -= ROW;
    for (; row + ROW < this.#size; row += ROW) {
      const next = rows[row + ROW + START];
      if (side > 0 ? next > parameter : next >= parameter) break;
    }
    return (this.#cursor = row);
  }
}
