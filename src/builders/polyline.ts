import { checkNonNegative, checkObject } from "../core/checks.ts";
import type { Vec3, VecLike } from "../core/vector.ts";
import { checkFlag, readPositions } from "../core/arguments.ts";
import { mapAttributes, mix, readAttributeLists } from "../spline/attributes.ts";
import { SMALLEST } from "../spline/measured-segment.ts";
import { POINT_STRIDE, TANGENT_IN, TANGENT_OUT } from "../spline/packed-points.ts";
import { roundCorners } from "./rounded-corners.ts";
import { SplineGeometry } from "../spline/spline-geometry.ts";
import { gapBetween, store, subtract } from "../core/vector-algebra.ts";
import { type OptionNames, checkNames } from "../core/option-names.ts";
import { IS_DEVELOPMENT } from "../core/warnings.ts";

/** Options of `Spline.polyline`. */
export interface PolylineOptions {
  /** Whether a last line leads back to the first point. False by default. */
  readonly closed?: boolean;
  /** The radius of an arc at each corner, which shrinks where the sides are too short. 0 by default. */
  readonly cornerRadius?: number;
  /** Numbers that vary along the path, such as `{width: [8, 12, 8]}`: one for each position. */
  readonly attributes?: Readonly<Record<string, ArrayLike<number>>>;
}

const OPTION_NAMES: OptionNames = {
  call: "Spline.polyline",
  names: "closed cornerRadius attributes",
  synonyms: { loop: "closed", radius: "cornerRadius" },
};

export function polylineGeometry(
  positions: readonly VecLike[],
  options: PolylineOptions,
): SplineGeometry {
  if (IS_DEVELOPMENT) checkNames(options, OPTION_NAMES);
  const { closed = false, cornerRadius = 0 } = checkObject(options, "options");
  const points = readPositions(positions, 2);
  checkFlag(closed, "closed");
  const attributes = readAttributeLists(options.attributes, points.length);
  if (checkNonNegative(cornerRadius, "cornerRadius") > 0) {
    const corners = withoutRepeats(points, closed);
    if (corners.length > 2) {
      const { chain, sources } = roundCorners(corners, closed, cornerRadius);
      if (attributes.size === 0) return chain.finish(closed);
      const indices = new Map(points.map((point, index) => [point, index]));
      const shared = mapAttributes(attributes, (values) =>
        sources.map(([a, b = a]) => mix(values[indices.get(a)!], values[indices.get(b)!], 0.5)),
      );
      return chain.finish(closed, shared);
    }
  }
  const packed = new Float64Array(points.length * POINT_STRIDE);
  points.forEach((point, index) => {
    const at = index * POINT_STRIDE;
    store(point, packed, at);
    if (closed || index > 0) store(subtract(points.at(index - 1)!, point), packed, at + TANGENT_IN);
    store(
      subtract(points[index + 1] ?? (closed ? points[0] : point), point),
      packed,
      at + TANGENT_OUT,
    );
  });
  return new SplineGeometry(packed, closed, attributes);
}

export function withoutRepeats(points: readonly Vec3[], closed: boolean): Vec3[] {
  const kept = points.filter(
    (point, index) => index === 0 || gapBetween(point, points[index - 1]) > SMALLEST,
  );
  if (closed && kept.length > 1 && gapBetween(kept[0], kept.at(-1)!) <= SMALLEST) kept.pop();
  return kept;
}
