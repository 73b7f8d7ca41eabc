import type { Link, Marker } from "../junctions/link-index.ts";

/** A place where something can happen to a follower. */
export interface EventPoint {
  readonly at: number;
  readonly markers: readonly number[];
  readonly links: readonly Link[];
  /** −1 where an eased follower is moving against its clock as it passes. */
  readonly sense: number;
}

/** The stops that a follower meets going one way, by rising `at`. Both ends are always stops. */
export interface EventSequence {
  readonly stops: readonly EventPoint[];
  /** Both ends as one stop, for a follower that wraps. */
  readonly seam: EventPoint;
}

/** What lies along a spline: by distance, or by time for a follower with a duration. */
export interface EventPoints {
  readonly span: number;
  readonly forward: EventSequence;
  readonly backward: EventSequence;
}

export function eventPoint(
  at: number,
  markers: readonly number[],
  links: readonly Link[] = [],
  sense = 1,
): EventPoint {
  return { at, markers, links, sense };
}

export function clampDistance(distance: number, length: number): number {
  return distance > 0 ? Math.min(distance, length) : 0;
}

export function plotCourse(length: number, markers: Set<Marker>, links: Set<Link>): EventPoints {
  const places = new Map<number, [markers: number[], links: Link[]]>();
  const placeAt = (distance: number): [number[], Link[]] => {
    const at = clampDistance(distance, length);
    if (!places.has(at)) places.set(at, [[], []]);
    return places.get(at)!;
  };
  const [start, end] = [placeAt(0), placeAt(length)];
  const seam: [number[], Link[]] = [[], []];
  for (const { entity, distance } of [...markers].sort(byOrder)) {
    const place = placeAt(distance);
    place[0].push(entity);
    if (place === start || place === end) seam[0].push(entity);
  }
  for (const link of [...links].sort(byOrder)) {
    const place = placeAt(link.distance);
    place[1].push(link);
    if (place === start || place === end) seam[1].push(link);
  }
  const lane = {
    stops: Array.from(places, ([at, place]) => eventPoint(at, ...place)).sort(
      (a, b) => a.at - b.at,
    ),
    seam: eventPoint(length, ...seam),
  };
  return { span: length, forward: lane, backward: lane };
}

/** The index of the last stop at or before `place.at`, or else 0. */
export function pointIndex(stops: readonly EventPoint[], place: { readonly at: number }): number {
  let low = 0;
  let high = stops.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (stops[middle].at <= place.at) low = middle;
    else high = middle - 1;
  }
  return low;
}

function byOrder(a: Marker, b: Marker): number {
  return a.order - b.order;
}
