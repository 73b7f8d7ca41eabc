import type { WorldSetup } from "../../components/world-setup.ts";
import { checkObject, refuse } from "../../src/core/checks.ts";
import { checkDistance } from "../splines/event-points.ts";
import { type SplineCache, clampDistance } from "../splines/spline-cache.ts";
import { splineIndexOf } from "../splines/spline-index.ts";

/** A point on a spline entity. The distance clamps, so `Infinity` is the end. */
export interface Place {
  spline: number;
  distance: number;
}

/** A stretch of a spline entity, with both ends included. On a closed one, a `from` past `to` crosses the seam. */
export interface Span {
  spline: number;
  from: number;
  to: number;
}

export function checkPlace(setup: WorldSetup, place: Readonly<Place>): SplineCache {
  const spline = splineIndexOf(setup).check(checkObject(place, "place").spline, "place.spline");
  checkDistance(place.distance, "place.distance");
  return spline;
}

/** `prefix` goes before the name of a field in a refusal. */
export function checkSpan(setup: WorldSetup, span: Readonly<Span>, prefix: string): SplineCache {
  const spline = splineIndexOf(setup).check(span.spline, `${prefix}spline`);
  const from = clampDistance(checkDistance(span.from, `${prefix}from`), spline.length);
  const to = clampDistance(checkDistance(span.to, `${prefix}to`), spline.length);
  if (from <= to || spline.shape.isClosed) return spline;
  return refuse(`${prefix}from`, span.from, `no more than ${prefix}to, since the spline is open`);
}
