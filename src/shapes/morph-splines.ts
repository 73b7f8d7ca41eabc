import { checkCount } from "../core/arguments.ts";
import { checkFinite } from "../core/checks.ts";
import { MAX_ATTRIBUTES, MAX_SPLINE_POINTS } from "../core/limits.ts";
import { dot, load, magnitude, scale, store, subtract } from "../core/vector-algebra.ts";
import { vec3 } from "../core/vector.ts";
import { mapAttributes, mix } from "../spline/attributes.ts";
import { POINT_STRIDE, ROLL, TANGENT_IN, TANGENT_OUT } from "../spline/packed-points.ts";
import { SegmentLocation } from "../spline/segment-location.ts";
import { SplineGeometry, wrap } from "../spline/spline-geometry.ts";
import { Spline, checkSpline } from "../spline/spline.ts";
import { alignLoop } from "./loop-alignment.ts";
import { STRAIGHT } from "./measured-path.ts";
import { type PairedPiece, pairPieces } from "./pairing.ts";

/**
 * A function that gives `a` at 0, `b` at 1, and a blend at any other finite share, overshoot
 * included. Make it once, since matching the shapes costs far more than a blend.
 *
 * Shapes with as many corners go corner to corner, and open ones with as many points go point to
 * point. Others are matched by length. Open shapes go start to start. A closed one is started and
 * wound to suit the other. A blend is closed if both are. Roll and attributes blend too, though
 * attributes never overshoot, and one that a single shape has keeps that shape's values.
 */
export function morphSplines(a: Spline, b: Spline): (share: number) => Spline {
  checkSpline(a, "a");
  checkSpline(b, "b");
  // Only the second of a pair is ever turned to suit the other.
  const [from, to] = a.isClosed && !b.isClosed ? cutAlike(b, a).reverse() : cutAlike(a, b);
  const attributes = new Map([...to.attributes, ...from.attributes]);
  checkCount(attributes.size, "attributes", 0, MAX_ATTRIBUTES);
  const smooth: number[] = [];
  for (let at = 0; at < from.packed.length; at += POINT_STRIDE) {
    if (isSmooth(from.packed, at) && isSmooth(to.packed, at)) smooth.push(at);
  }
  return (share) => {
    if (checkFinite(share, "share") === 0) return a;
    if (share === 1) return b;
    const packed = blend(from.packed, to.packed, share);
    for (const at of smooth) removeKink(packed, at);
    const values = mapAttributes(attributes, (ours, name) =>
      blend(ours, to.attributes.get(name) ?? ours, Math.min(Math.max(share, 0), 1)),
    );
    return new Spline(new SplineGeometry(packed, from.closed, values));
  };
}

/** Both shapes as they are, but with as many points, each the partner of the other's. */
function cutAlike(a: Spline, b: Spline): SplineGeometry[] {
  const { loop, offset } = b.isClosed ? alignLoop(a, b) : { loop: b, offset: 0 };
  const pieces = pairPieces(a, loop, offset);
  const count = pieces.length + (a.isClosed ? 0 : 1);
  checkCount(count, "points in the two shapes together", 2, MAX_SPLINE_POINTS);
  return [a, loop].map(({ geometry }, side) => cut(geometry, pieces, side, count));
}

/** One side of the pieces as `count` points, which is closed if they are no more than the pieces. */
function cut(
  geometry: SplineGeometry,
  pieces: readonly PairedPiece[],
  side: number,
  count: number,
): SplineGeometry {
  const { segments, segmentCount, closed } = geometry;
  const packed = new Float64Array(count * POINT_STRIDE);
  const attributes = mapAttributes(geometry.attributes, () => new Float64Array(count));
  const [place, vector] = [new SegmentLocation(), vec3()];
  const writePoint = (point: number, roll: number): void => {
    store(segments[place.index].positionAt(place.t, vector), packed, point * POINT_STRIDE);
    packed[point * POINT_STRIDE + ROLL] = roll;
    for (const [name, values] of attributes) values[point] = geometry.attributeAt(name, place);
  };
  let roll: number | undefined;
  pieces.forEach(([from, to], point) => {
    const whole = Math.min(Math.floor(from[side]), closed ? Infinity : segmentCount - 1);
    const width = to[side] - from[side];
    const segment = segments[(place.index = wrap(whole, segmentCount))];
    const next = (point + 1) % count;

    place.t = from[side] - whole;
    const startRoll = geometry.rollAt(place);
    writePoint(point, (roll ??= startRoll));
    scale(segment.velocityAt(place.t, vector), width, vector);
    store(vector, packed, point * POINT_STRIDE + TANGENT_OUT);

    place.t = to[side] - whole;
    // The old seam is now a point like any other, so the roll counts on across it.
    roll += geometry.rollAt(place) - startRoll;
    if (next === pieces.length) writePoint(next, roll);
    scale(segment.velocityAt(place.t, vector), -width, vector);
    store(vector, packed, next * POINT_STRIDE + TANGENT_IN);
  });
  return new SplineGeometry(packed, count === pieces.length, attributes);
}

function blend(from: Float64Array, to: Float64Array, share: number): Float64Array {
  const blended = new Float64Array(from.length);
  for (let at = 0; at < from.length; at++) blended[at] = mix(from[at], to[at], share);
  return blended;
}

function isSmooth(packed: Float64Array, at: number): boolean {
  const [arriving, leaving] = [load(packed, at + TANGENT_IN), load(packed, at + TANGENT_OUT)];
  return -dot(arriving, leaving) > STRAIGHT * magnitude(arriving) * magnitude(leaving);
}

/** Blended tangents stay in line only if both shapes divide them in the same ratio. */
function removeKink(packed: Float64Array, at: number): void {
  const [arriving, leaving] = [load(packed, at + TANGENT_IN), load(packed, at + TANGENT_OUT)];
  const ahead = magnitude(leaving) / (magnitude(arriving) + magnitude(leaving) || 1);
  const both = subtract(leaving, arriving);
  store(scale(both, ahead - 1, arriving), packed, at + TANGENT_IN);
  store(scale(both, ahead, leaving), packed, at + TANGENT_OUT);
}
