import { checkNonNegative, checkObject } from "../core/checks.ts";
import type { Vec3, VecLike } from "../core/vector.ts";
import { checkFlag, readPositions } from "../core/arguments.ts";
import { SMALLEST } from "../spline/measured-segment.ts";
import { POINT_STRIDE, TANGENT_IN, TANGENT_OUT } from "../spline/packed-points.ts";
import { SegmentChain } from "./segment-chain.ts";
import { SplineGeometry } from "../spline/spline-geometry.ts";
import {
  add,
  dot,
  gapBetween,
  magnitude,
  normalize,
  scale,
  store,
  subtract,
} from "../core/vector-algebra.ts";
import { type OptionNames, checkNames } from "../core/option-names.ts";
import { IS_DEVELOPMENT } from "../core/warnings.ts";

/** Options of `Spline.polyline`. */
export interface PolylineOptions {
  /** Whether a last line leads back to the first point. False by default. */
  readonly closed?: boolean;
  /** The radius of an arc at each corner, which shrinks where the sides are too short. 0 by default. */
  readonly cornerRadius?: number;
}

const OPTION_NAMES: OptionNames = {
  call: "Spline.polyline",
  names: "closed cornerRadius",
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
  if (checkNonNegative(cornerRadius, "cornerRadius") > 0) {
    const corners = withoutRepeats(points, closed);
    if (corners.length > 2) return roundCorners(corners, closed, cornerRadius);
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
  return new SplineGeometry(packed, closed);
}

export function withoutRepeats(points: readonly Vec3[], closed: boolean): Vec3[] {
  const kept = points.filter(
    (point, index) => index === 0 || gapBetween(point, points[index - 1]) > SMALLEST,
  );
  if (closed && kept.length > 1 && gapBetween(kept[0], kept.at(-1)!) <= SMALLEST) kept.pop();
  return kept;
}

function roundCorners(corners: readonly Vec3[], closed: boolean, radius: number): SplineGeometry {
  const count = corners.length;
  const sides = corners.map((corner, index) => subtract(corners[(index + 1) % count], corner));
  const lengths = sides.map(magnitude);
  sides.forEach(normalize);

  // How far from its corner each arc would begin. Ends, straight joints and U-turns get no arc.
  const wishes = sides.map((leaving, index) => {
    const arriving = sides.at(index - 1)!;
    const halfTurnTangent = gapBetween(leaving, arriving) / magnitude(add(leaving, arriving));
    const isEnd = !closed && (index === 0 || index === count - 1);
    if (isEnd || halfTurnTangent < 1e-9 || halfTurnTangent > 1e9) return 0;
    return Math.min(radius * halfTurnTangent, lengths[index], lengths.at(index - 1)!);
  });
  // Two arcs that want more than their side has share it in proportion.
  const shares = lengths.map((length, index) =>
    Math.min(1, length / (wishes[index] + wishes[(index + 1) % count])),
  );
  const cuts = wishes.map(
    (wish, index) => wish && wish * Math.min(shares[index], shares.at(index - 1)!),
  );

  const chain = new SegmentChain(add(corners[0], sides[0], cuts[0]));
  for (let side = 0; side < (closed ? count : count - 1); side++) {
    const next = (side + 1) % count;
    const cut = cuts[next];
    if (cuts[side] + cut < lengths[side] * (1 - 1e-12))
      chain.lineTo(add(corners[next], sides[side], -cut));
    if (cut === 0) continue;
    const chord = cut * magnitude(add(sides[side], sides[next]));
    drawArc(chain, sides[side], sides[next], chord, add(corners[next], sides[next], cut));
  }
  return chain.finish(closed);
}

/**
 * Draws the circular arc between two unit directions, halved until no cubic turns by much more
 * than 45°. It uses no angles, so that every engine draws the same.
 */
function drawArc(chain: SegmentChain, from: Vec3, to: Vec3, chord: number, end: Vec3): void {
  const halfway = normalize(add(from, to));
  const quarterWay = add(from, halfway);
  const reach = chord / dot(quarterWay, quarterWay);
  if (dot(from, to) > 0.7) return chain.curveTo(scale(from, 4 * reach), end, scale(to, 4 * reach));
  const halfChord = chord / magnitude(quarterWay);
  drawArc(chain, from, halfway, halfChord, add(chain.end, quarterWay, reach));
  drawArc(chain, halfway, to, halfChord, end);
}
