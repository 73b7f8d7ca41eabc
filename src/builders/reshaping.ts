import { checkFinite, checkObject, refuse } from "../core/checks.ts";
import { vec3 } from "../core/vector.ts";
import { checkNumber } from "../core/arguments.ts";
import { mapAttributes } from "../spline/attributes.ts";
import { POINT_STRIDE, ROLL, TANGENT_IN, TANGENT_OUT } from "../spline/packed-points.ts";
import { SegmentChain } from "./segment-chain.ts";
import { SegmentLocation } from "../spline/segment-location.ts";
import { SplineGeometry, wrap } from "../spline/spline-geometry.ts";
import { add, cross, dot, load, scale, store } from "../core/vector-algebra.ts";

/** An affine transform: a 2D matrix such as Pixi's, which leaves z alone, or 16 numbers by column. */
export type MatrixLike =
  | {
      readonly a: number;
      readonly b: number;
      readonly c: number;
      readonly d: number;
      readonly tx: number;
      readonly ty: number;
    }
  | ArrayLike<number>;

export function sliceGeometry(
  geometry: SplineGeometry,
  fromDistance: number,
  toDistance: number,
): SplineGeometry {
  const { closed, length, segments, segmentCount } = geometry;
  const check = closed ? checkFinite : checkNumber;
  const span = check(toDistance, "toDistance") - check(fromDistance, "fromDistance");
  if (!closed && !(toDistance >= fromDistance)) {
    refuse(
      "toDistance",
      toDistance,
      `at least fromDistance (${fromDistance}) on an open spline; reverse() turns a slice round`,
    );
  }
  const from = closed ? wrap(fromDistance, length) : fromDistance;
  const to = !closed ? toDistance : span >= length ? from : wrap(toDistance, length);
  const [place, end] = [from, to].map((distance) =>
    geometry.locateDistance(Object.assign(new SegmentLocation(), { distance })),
  );
  // Equal ends are a whole lap apart if the span says so; rounding alone makes no lap.
  const crossesSeam = closed && (to < from || (to === from && span > length / 2));
  const last = end.index + (crossesSeam ? segmentCount : 0);

  const chain = new SegmentChain(
    segments[place.index].positionAt(place.t, vec3()),
    geometry.rollAt(place),
  );
  const places = [{ index: place.index, t: place.t }];
  let turns = 0;
  for (let index = place.index, start = place.t; index <= last; index++, start = 0) {
    place.index = index % segmentCount;
    place.t = index === last ? end.t : 1;
    // An open spline has no seam to take the short way across, so the roll counts on.
    if (index === segmentCount) turns = geometry.endRoll(index - 1) - geometry.packed[ROLL];
    const width = place.t - start;
    // A sliver that rounding leaves beside a control point has no direction to trust.
    if (width < 1e-13) continue;
    const segment = segments[place.index];
    chain.curveTo(
      scale(segment.velocityAt(start, vec3()), width),
      segment.positionAt(place.t, vec3()),
      scale(segment.velocityAt(place.t, vec3()), width),
      geometry.rollAt(place) + turns,
    );
    places.push({ index: place.index, t: place.t });
  }
  // A slice of no length has its one point twice.
  places[1] ??= places[0];
  return chain.finish(
    false,
    mapAttributes(geometry.attributes, (_, name) =>
      places.map((at) => geometry.attributeAt(name, at)),
    ),
  );
}

export function reverseGeometry(geometry: SplineGeometry): SplineGeometry {
  const { packed, closed, segmentCount } = geometry;
  const reversed = new Float64Array(packed.length);
  for (let at = 0; at < packed.length; at += POINT_STRIDE) {
    const source = (segmentCount * POINT_STRIDE - at) % packed.length;
    for (let axis = 0; axis < 3; axis++) {
      reversed[at + axis] = packed[source + axis];
      reversed[at + TANGENT_IN + axis] = packed[source + TANGENT_OUT + axis];
      reversed[at + TANGENT_OUT + axis] = packed[source + TANGENT_IN + axis];
    }
    // Right and left swap, so the same bank is the opposite roll.
    reversed[at + ROLL] =
      0 - (closed && at === 0 ? geometry.endRoll(segmentCount - 1) : packed[source + ROLL]);
  }
  const attributes = mapAttributes(geometry.attributes, (values) =>
    values.map((_, index) => values[(segmentCount - index) % values.length]),
  );
  return new SplineGeometry(reversed, closed, attributes);
}

export function transformGeometry(geometry: SplineGeometry, matrix: MatrixLike): SplineGeometry {
  const { packed, closed } = geometry;
  const numbers = readMatrix(matrix);
  const [axisX, axisY, axisZ, origin] = [0, 4, 8, 12].map((at) => load(numbers, at));
  const point = vec3();
  const mirrors = dot(cross(axisX, axisY, point), axisZ) < 0;
  const moved = new Float64Array(packed.length);
  for (let at = 0; at < packed.length; at += POINT_STRIDE) {
    for (let vector = at; vector < at + ROLL; vector += 3) {
      scale(axisX, packed[vector], point);
      add(add(point, axisY, packed[vector + 1], point), axisZ, packed[vector + 2], point);
      store(vector === at ? add(point, origin, 1, point) : point, moved, vector);
    }
    moved[at + ROLL] = mirrors ? 0 - packed[at + ROLL] : packed[at + ROLL];
  }
  // A stretch changes the distances by which gaps are filled, so they are filled first.
  const attributes = mapAttributes(geometry.attributes, (_, name) =>
    geometry.attributeValues(name),
  );
  return new SplineGeometry(moved, closed, attributes);
}

function readMatrix(matrix: MatrixLike): number[] {
  if ("a" in checkObject(matrix, "matrix")) {
    const [a, b, c, d, tx, ty] = ["a", "b", "c", "d", "tx", "ty"].map((key) =>
      checkFinite(Reflect.get(matrix, key), `matrix.${key}`),
    );
    return [a, b, 0, 0, c, d, 0, 0, 0, 0, 1, 0, tx, ty, 0, 1];
  }
  const list = matrix as ArrayLike<number>;
  if (list.length !== 16) refuse("matrix", matrix, "{a, b, c, d, tx, ty} or 16 numbers by column");
  return Array.from(list, (value, at) => {
    const name = `matrix[${at}]`;
    const affine = at === 15 ? 1 : 0;
    // An inverted matrix has rounding in its last row.
    if (at % 4 === 3 && !(Math.abs(value - affine) < 1e-6))
      refuse(name, value, `${affine}, as perspective is not supported`);
    return checkFinite(value, name);
  });
}
