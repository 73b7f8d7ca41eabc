import { grown } from "../core/typed-arrays.ts";
import type { MeasuredSegment } from "../spline/measured-segment.ts";
import type { SplineGeometry } from "../spline/spline-geometry.ts";
import { FROM, PIECE_CELLS, TO, X, fitCurve, fitLine } from "./fit-piece.ts";

/** A stretch of `t` this narrow that still does not fit is at a cusp, and is left to the exact methods. */
const NARROWEST = 1 / 1024;

const piece = /* @__PURE__ */ new Float64Array(PIECE_CELLS);

/**
 * Every piece of a spline, in order. A piece's distances count from the start of its segment, so an
 * edit leaves the other segments' pieces as they are. One that is left to the exact methods is NaN.
 */
export class Pieces {
  readonly geometry: SplineGeometry;
  /** Where in `cells` each segment's pieces begin, and then where the last one's end. */
  readonly offsets: Int32Array;
  cells: Float64Array;
  #used = 0;

  /** The segments that `geometry` shares with `previous` are copied, not fitted again. */
  constructor(geometry: SplineGeometry, previous?: Pieces) {
    const { segments } = geometry;
    const known = previous?.geometry.segments ?? [];
    this.geometry = geometry;
    this.offsets = new Int32Array(segments.length + 1);
    this.cells = new Float64Array((previous?.count ?? segments.length) * PIECE_CELLS + 512);
    for (let index = 0; index < segments.length;) {
      // After an insertion or a removal, the later segments line up from the far end.
      const twin = alike(segments[index], known[index])
        ? index
        : index + known.length - segments.length;
      let run = 0;
      while (index + run < segments.length && alike(segments[index + run], known[twin + run]))
        run++;
      if (previous && run > 0) {
        const { cells, offsets } = previous;
        for (let next = 1; next <= run; next++) {
          this.offsets[index + next] = this.#used + offsets[twin + next] - offsets[twin];
        }
        this.#append(cells.subarray(offsets[twin], offsets[twin + run]));
        index += run;
      } else {
        this.#fit(segments[index]);
        this.offsets[++index] = this.#used;
      }
    }
    if (this.cells.length > this.#used * 1.25) this.cells = this.cells.slice(0, this.#used);
  }

  get count(): number {
    return this.#used / PIECE_CELLS;
  }

  /** Takes each piece about as wide as it can be, since fewer pieces mean fewer cache misses. */
  #fit(segment: MeasuredSegment): void {
    if (segment.length === 0) return;
    if (segment.straight) {
      fitLine(segment, piece);
      this.#append(piece);
      return;
    }
    let width = 1;
    let rough = false;
    for (let from = 0; from < 1;) {
      const shares = Math.ceil((1 - from) / width);
      const to = shares > 1 ? from + (1 - from) / shares : 1;
      const error = fitCurve(segment, from, to, piece);
      const narrowest = width === NARROWEST;
      // The error goes as the fourth power of the width.
      const scale = Math.min(3, Math.max(0.4, 0.97 / Math.sqrt(Math.sqrt(error))));
      width = Math.max(NARROWEST, (to - from) * (error > 1 ? scale : Math.max(scale, 1) * 1.25));
      if (error > 1 && !narrowest) continue;
      if (error > 1) piece.fill(NaN, X);
      if (error > 1 && rough) this.cells[this.#used - PIECE_CELLS + TO] = piece[TO];
      else if (piece[TO] > piece[FROM] || error > 1) this.#append(piece);
      rough = error > 1;
      from = to;
    }
  }

  #append(cells: Float64Array): void {
    if (this.#used + cells.length > this.cells.length) {
      this.cells = grown(this.cells, (this.#used + cells.length) * 2);
    }
    this.cells.set(cells, this.#used);
    this.#used += cells.length;
  }
}

function alike(segment: MeasuredSegment, other: MeasuredSegment | undefined): boolean {
  return segment === other || segment.controls.every((value, at) => value === other?.controls[at]);
}
