/*
 * The surface as quartics in the parameter. The search for rings tries about ten sections for each
 * one that it keeps, and these cost a tenth of what an exact frame does.
 */
import { FORWARD, PARAMETER, RIGHT, type Section, WIDTH } from "./section.ts";

/** The numbers of a section that are fitted run from its start to its width. */
const FITTED = WIDTH + 1;
const TERMS = 5;
/** Copying this is faster than growing a list, or making a typed array. */
const NO_TERMS = /* @__PURE__ */ Array.from({ length: FITTED * TERMS }, () => 0.5);

/** One quartic for each number of a section, over part of a segment. */
interface Patch {
  readonly start: number;
  readonly end: number;
  /** Lowest power first, in the share of the way from `start` to `end`. */
  readonly terms: readonly number[];
}

/** How far five evenly spaced sections' axes are from a cubic, as their largest fourth difference. */
export function roughnessOf([a, b, c, d, e]: readonly Section[]): number {
  let worst = 0;
  for (let at = RIGHT; at < FORWARD; at++) {
    worst = Math.max(worst, Math.abs(a[at] + e[at] - 4 * (b[at] + d[at]) + 6 * c[at]));
  }
  return worst;
}

export class SurfaceFit {
  readonly #patches: Patch[] = [];
  /** The patch last used, which is nearly always at or beside the next one wanted. */
  #cursor = 0;

  /** Fits five evenly spaced sections, which come after all that were added before. */
  add([a, b, c, d, e]: readonly Section[]): void {
    const terms = NO_TERMS.slice();
    for (let at = 0; at < FITTED; at++) {
      // Measuring from the first keeps a constant exact, and far coordinates' digits.
      const p = b[at] - a[at];
      const q = c[at] - a[at];
      const r = d[at] - a[at];
      const s = e[at] - a[at];
      const term = at * TERMS;
      terms[term] = a[at];
      terms[term + 1] = 16 * p - 12 * q + (16 / 3) * r - s;
      terms[term + 2] = (-208 * p + 228 * q - 112 * r + 22 * s) / 3;
      terms[term + 3] = 96 * p - 128 * q + (224 / 3) * r - 16 * s;
      terms[term + 4] = (-128 * p + 192 * q - 128 * r + 32 * s) / 3;
    }
    this.#patches.push({ start: a[PARAMETER], end: e[PARAMETER], terms });
  }

  /** Writes the section at a parameter, to about a hundredth of the tolerance. `side` is as in a section. */
  sectionAt(parameter: number, side: number, out: Section): Section {
    const { start, end, terms } = this.#patchAt(parameter, side);
    const share = Math.max(0, Math.min((parameter - start) / (end - start), 1));
    for (let at = 0, term = 0; at < FITTED; at++, term += TERMS) {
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
    const { start, end, terms } = this.#patchAt(parameter, side);
    const share = Math.max(0, Math.min((parameter - start) / (end - start), 1));
    for (let at = 0, term = 0; at < FITTED; at++, term += TERMS) {
      out[at] =
        terms[term + 1] +
        share * (2 * terms[term + 2] + share * (3 * terms[term + 3] + share * 4 * terms[term + 4]));
    }
    // A spline may come to rest at a point, where the least twist would lean a normal right over.
    let speed = 0;
    let mean = 0;
    for (let axis = 0, term = 0; axis < 3; axis++, term += TERMS) {
      speed += out[axis] * out[axis];
      mean += (terms[term + 1] + terms[term + 2] + terms[term + 3] + terms[term + 4]) ** 2;
    }
    return Math.sqrt(Math.max(speed, mean / 4));
  }

  #patchAt(parameter: number, side: number): Patch {
    const patches = this.#patches;
    let at = this.#cursor;
    while (at > 0 && patches[at].start >= parameter) at--;
    while (
      at + 1 < patches.length &&
      (patches[at + 1].start < parameter || (side > 0 && patches[at + 1].start === parameter))
    )
      at++;
    return patches[(this.#cursor = at)];
  }
}
