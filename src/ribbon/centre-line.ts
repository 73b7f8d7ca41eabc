import { refuse } from "../core/checks.ts";
import { MAX_OUTPUT_POINTS } from "../core/limits.ts";
import { SplineError } from "../core/spline-error.ts";
import { magnitude } from "../core/vector-algebra.ts";
import { isCoordinate, vec3 } from "../core/vector.ts";
import type { Spline } from "../spline/spline.ts";
import { gap, mix, type Point } from "./plane.ts";

/** A vertex of a centre line. */
export interface Station extends Point {
  /** Along the line, in x and y. */
  readonly distance: number;
  /** Half the ribbon's width. */
  readonly radius: number;
}

/** A spline as straight legs. Leg `i` runs from station `i` to the next. */
export interface CentreLine {
  /** No two in a row coincide. A closed line repeats its first at the end. */
  readonly stations: readonly Station[];
  readonly isClosed: boolean;
  /** A length that is lost in rounding. */
  readonly epsilon: number;
}

/** The edges stay within about this share of the radius of where they should be. */
const TOLERANCE = 1 / 750;
/** The most that the radius changes along a leg, as a share. More would show as kinks in a texture. */
const MOST_TAPER = 1 / 16;

export function centreLineOf(spline: Spline, width: number, widthScale?: string): CentreLine {
  const radii = radiiOf(spline, width, widthScale);
  const widest = radii.reduce((most, radius) => Math.max(most, radius));
  const { x, y } = spline.evaluate(0);
  const epsilon = Math.max(widest * 1e-7, (Math.abs(x) + Math.abs(y) + spline.length) * 1e-13);
  const stations = thinned(flatten(spline, radii, widest, epsilon));
  return { stations: splitTapers(stations), isClosed: spline.isClosed, epsilon };
}

/** For each of the spline's points. */
function radiiOf({ geometry }: Spline, width: number, widthScale?: string): Float64Array {
  const count = geometry.segmentCount + (geometry.closed ? 0 : 1);
  if (widthScale === undefined) return new Float64Array(count).fill(width / 2);
  return geometry.attributeValues(widthScale).map((scale, index) => {
    if (scale >= 0 && isCoordinate(scale * width)) return (scale * width) / 2;
    return refuse(
      `attributes.${widthScale} of point ${index}`,
      scale,
      "0 or more, and give a width of no more than 1e12",
    );
  });
}

/** As `Spline.flatten`, but it keeps hold of the parameter, in which the radius is linear. */
function flatten(spline: Spline, radii: Float64Array, widest: number, epsilon: number): Station[] {
  const { segments } = spline.geometry;
  const point = vec3();
  const finest = Math.max((widest * TOLERANCE) / 64, spline.length * 1e-9);
  const radiiAt = (index: number): number[] => [radii[index], radii[(index + 1) % radii.length]];
  const steps = segments.map((segment, index) => {
    const [from, to] = radiiAt(index);
    if (segment.length === 0 || (segment.straight && from === to)) return 1;
    const tolerance = Math.max(Math.max(from, to) * TOLERANCE, finest);
    const [first, last] = [0, 1].map((t) => magnitude(segment.accelerationAt(t, point)));
    return Math.max(1, Math.ceil(Math.sqrt(Math.max(first, last) / 8 / tolerance)));
  });
  if (steps.reduce((sum, count) => sum + count) >= MAX_OUTPUT_POINTS) {
    throw new SplineError("this ribbon needs more than the limit of 5,000,000 points; widen it.");
  }

  segments[0].positionAt(0, point);
  const stations: Station[] = [{ x: point.x, y: point.y, distance: 0, radius: radii[0] }];
  segments.forEach((segment, index) => {
    const [from, to] = radiiAt(index);
    for (let step = 1; step <= steps[index]; step++) {
      const last = stations.at(-1)!;
      const { x, y } = segment.positionAt(step / steps[index], point);
      const radius = from + ((to - from) * step) / steps[index];
      const length = gap(last, point);
      if (length > 10 * epsilon) {
        // Where points coincide, the width changes at once.
        if (step === 1 && Math.abs(from - last.radius) > epsilon) {
          stations.push({
            ...between(last, { x, y, distance: last.distance + length, radius }, 1e-4),
            radius: from,
          });
        }
        stations.push({ x, y, distance: last.distance + length, radius });
      }
    }
  });
  return stations;
}

/** Drops stations that lie close together and add no shape, since legs that overlap cost the most. */
function thinned(stations: readonly Station[]): Station[] {
  const kept = [stations[0]];
  const keep = (first: number, last: number): void => {
    if (last - first === 1 || isOneShortLeg(stations, first, last)) {
      kept.push(stations[last]);
    } else {
      keep(first, (first + last) >> 1);
      keep((first + last) >> 1, last);
    }
  };
  if (stations.length > 1) keep(0, stations.length - 1);
  return kept;
}

function isOneShortLeg(stations: readonly Station[], first: number, last: number): boolean {
  const [from, to] = [stations[first], stations[last]];
  const length = to.distance - from.distance;
  if (length > from.radius / 4 || gap(from, to) < length / 2) return false;
  for (let at = first + 1; at < last; at++) {
    const station = stations[at];
    const stand = between(from, to, (station.distance - from.distance) / length);
    const error = gap(station, stand) + Math.abs(station.radius - stand.radius);
    if (error > (station.radius * TOLERANCE) / 2) return false;
  }
  return true;
}

function splitTapers(stations: readonly Station[]): Station[] {
  const split = [stations[0]];
  for (let at = 1; at < stations.length; at++) {
    const [from, to] = [stations[at - 1], stations[at]];
    const widest = Math.max(from.radius, to.radius);
    const taper = Math.min(Math.abs(to.radius - from.radius), 4 * (to.distance - from.distance));
    const parts = Math.ceil(taper / widest / MOST_TAPER);
    for (let part = 1; part < parts; part++) split.push(between(from, to, part / parts));
    split.push(to);
  }
  return split;
}

export function between(from: Station, to: Station, share: number): Station {
  const { x, y } = mix(from, to, share);
  const distance = from.distance + (to.distance - from.distance) * share;
  return { x, y, distance, radius: from.radius + (to.radius - from.radius) * share };
}
