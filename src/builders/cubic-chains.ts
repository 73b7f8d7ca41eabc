import { checkObject, refuse } from "../core/checks.ts";
import { MAX_SPLINE_POINTS } from "../core/limits.ts";
import { SplineError } from "../core/spline-error.ts";
import type { VecLike } from "../core/vector.ts";
import { checkFlag, checkList, readPositions } from "../core/arguments.ts";
import { uniformTangents } from "./catmull-rom.ts";
import { type CubicSegment, checkSegment } from "../spline/cubic-segment.ts";
import { POINT_STRIDE } from "../spline/packed-points.ts";
import { SegmentChain } from "./segment-chain.ts";
import { SplineGeometry } from "../spline/spline-geometry.ts";
import { add, gapBetween, scale, store, subtract } from "../core/vector-algebra.ts";

/** Options of the ways to author a spline that need only know whether it is closed. */
export interface ClosedOptions {
  /** Whether the spline is a loop. False by default. */
  readonly closed?: boolean;
}

export function readClosed(options: ClosedOptions): boolean {
  const { closed = false } = checkObject(options, "options");
  return checkFlag(closed, "closed");
}

export function bezierChainGeometry(
  positions: readonly VecLike[],
  closed: boolean,
): SplineGeometry {
  const points = readPositions(positions, 4, 3 * MAX_SPLINE_POINTS + 1);
  if (points.length % 3 !== 1) refuse("The number of points", points.length, "3n + 1 for n cubics");
  const chain = new SegmentChain(points[0]);
  for (let index = 3; index < points.length; index += 3) {
    const end = points[index];
    chain.curveTo(
      scale(subtract(points[index - 2], chain.end), 3),
      end,
      scale(subtract(end, points[index - 1]), 3),
    );
  }
  return chain.finish(closed);
}

export function segmentChainGeometry(
  segments: readonly CubicSegment[],
  closed: boolean,
): SplineGeometry {
  checkList(segments, "segments", 1);
  const starts = Array.from(segments, (segment, index) =>
    checkSegment(segment, `segment ${index}`).position(0),
  );
  const chain = new SegmentChain(starts[0]);
  segments.forEach((segment, index) => {
    // A start is stored exactly, but an end is a rounded sum.
    const end = segment.position(1);
    const next = starts[index + 1] ?? end;
    chain.curveTo(segment.velocity(0), next, segment.velocity(1));
    if (!chain.isAt(end)) {
      throw new SplineError(
        `segment ${index + 1} starts ${gapBetween(end, next)} from the end of segment ${index}; segments must meet.`,
      );
    }
  });
  return chain.finish(closed);
}

export function bSplineGeometry(positions: readonly VecLike[], closed: boolean): SplineGeometry {
  const points = readPositions(positions, closed ? 3 : 4, MAX_SPLINE_POINTS + (closed ? 0 : 2));
  // A uniform B-spline has the tangents of Catmull-Rom, at points drawn toward their neighbours.
  const packed = uniformTangents(points, true, 0);
  points.forEach((point, index) => {
    const pull = add(
      subtract(points.at(index - 1)!, point),
      subtract(points[(index + 1) % points.length], point),
    );
    store(add(point, pull, 1 / 6), packed, index * POINT_STRIDE);
  });
  return new SplineGeometry(closed ? packed : packed.slice(POINT_STRIDE, -POINT_STRIDE), closed);
}
