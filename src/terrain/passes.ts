import { BoxTree } from "../core/box-tree.ts";
import { dot, gapBetween, scratchVector, subtract } from "../core/vector-algebra.ts";
import type { Vec3 } from "../core/vector.ts";
import { findLocalMinima, minima } from "../queries/local-minima.ts";
import { boundsOf } from "../queries/shape-measures.ts";
import type { SplineGeometry } from "../spline/spline-geometry.ts";

const foot = /* @__PURE__ */ scratchVector();
const heading = /* @__PURE__ */ scratchVector();

/** Finds each place where a road passes a point: where it stops coming nearer, and starts to leave. */
export class Passes {
  readonly #geometry: SplineGeometry;
  /** The segments that have a length. */
  readonly #indices: number[];
  readonly #tree = new BoxTree<number>();

  constructor(geometry: SplineGeometry) {
    const { segments } = geometry;
    this.#geometry = geometry;
    this.#indices = [...segments.keys()].filter((index) => segments[index].length > 0);
    this.#indices.forEach((index, order) => this.#tree.set(order, boundsOf([segments[index]])));
  }

  /** Visits all those within `reach`, and perhaps some more. */
  forEach(
    target: Vec3,
    reach: number,
    visit: (parameter: number, separation: number) => void,
  ): void {
    const { segments, closed } = this.#geometry;
    const indices = this.#indices;
    const report = (index: number, t: number): void =>
      visit(index + t, gapBetween(segments[index].positionAt(t, foot), target));
    /** Above 0 if the road is leaving the target at that end of a segment. */
    const leaving = (index: number, t: number): number => {
      segments[index].directionAt(t, t > 0 ? -1 : 1, heading);
      return dot(subtract(segments[index].positionAt(t, foot), target, foot), heading);
    };
    const searchSegment = (order: number): void => {
      const index = indices[order];
      const count = findLocalMinima(segments[index], target);
      for (const t of minima.slice(0, count)) report(index, t);
      // Rounding may put a pass at a joint just outside both segments, so the joint gets some slack.
      const slack = reach * 1e-9;
      const isStart = order === 0 && !closed;
      if (leaving(index, 0) >= -slack && (isStart || leaving(indices.at(order - 1)!, 1) <= slack))
        report(index, 0);
      if (order === indices.length - 1 && !closed && leaving(index, 1) <= slack) report(index, 1);
    };
    this.#tree.search({ target, reach, visit: searchSegment });
  }
}
