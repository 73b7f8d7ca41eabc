/* Gives lanes the attributes of their streets, and turns those of their lanes. */
import { SegmentChain } from "../builders/segment-chain.ts";
import { scale } from "../core/vector-algebra.ts";
import { type Vec3, vec3 } from "../core/vector.ts";
import { NO_VALUE, mapAttributes, mix } from "../spline/attributes.ts";
import { SplineGeometry, wrap } from "../spline/spline-geometry.ts";
import { Spline } from "../spline/spline.ts";

/** The street's values beside one place on a lane, by name in the street's order. */
interface Sample {
  readonly t: number;
  readonly values: readonly number[];
}

/** How far a lane's value may be from its street's, as a share of that attribute's range beside the lane. */
const TOLERANCE = 1e-3;
const SAMPLES_PER_GAP = 24;

/**
 * A lane with the values that its street has abreast of it. It keeps its shape, and gains points
 * where the values need them. `from` and `to` are on the street, in the order that it was drawn.
 */
export function laneWithAttributes(lane: Spline, street: Spline, from: Vec3, to: Vec3): Spline {
  if (street.geometry.attributes.size === 0) return lane;
  const beside = partBetween(street, from, to);
  const names = [...beside.geometry.attributes.keys()];
  const allowed = names.map((name) => TOLERANCE * rangeOf(beside.geometry.attributeValues(name)));
  const { segments } = lane.geometry;

  // Values change their slope at the street's points, so those are sampled exactly.
  const breaks = segments.map(() => [0, 1]);
  for (let point = 1; point < beside.segmentCount; point++) {
    const { parameter } = lane.nearest(beside.evaluate(point));
    const t = parameter % 1;
    if (t > 1e-4 && t < 1 - 1e-4) breaks[Math.floor(parameter)].push(t);
  }

  const chain = new SegmentChain(lane.evaluate(0));
  const kept: Sample[] = [];
  segments.forEach((segment, index) => {
    const samples = samplePlaces(breaks[index]).map((t) => {
      const { parameter } = beside.nearest(segment.positionAt(t, vec3()));
      return { t, values: names.map((name) => beside.attribute(name, parameter)) };
    });
    if (index === 0) kept.push(samples[0]);
    let start = 0;
    for (const sample of neededSamples(samples, allowed)) {
      const { t } = sample;
      chain.curveTo(
        scale(segment.velocityAt(start, vec3()), t - start),
        segment.positionAt(t, vec3()),
        scale(segment.velocityAt(t, vec3()), t - start),
      );
      kept.push(sample);
      start = t;
    }
  });
  const attributes = mapAttributes(beside.geometry.attributes, (_, name) => {
    const column = names.indexOf(name);
    return kept.map(({ values }) => values[column]);
  });
  return new Spline(
    kept.length > segments.length + 1
      ? chain.finish(false, attributes)
      : new SplineGeometry(lane.geometry.packed, false, attributes),
  );
}

/** A turn whose values go from those at the end of one lane to those at the start of the next. */
export function turnWithAttributes(turn: Spline, from: Spline, to: Spline): Spline {
  const [before, after] = [from, to].map(({ geometry }) => geometry.attributes);
  if (before.size + after.size === 0) return turn;
  const attributes = mapAttributes(new Map([...before, ...after]), (_, name) => {
    const values = new Float64Array(turn.segmentCount + 1).fill(NO_VALUE);
    values[0] = before.get(name)?.at(-1) ?? NO_VALUE;
    values[turn.segmentCount] = after.get(name)?.[0] ?? NO_VALUE;
    return values;
  });
  return new Spline(new SplineGeometry(turn.geometry.packed, false, attributes));
}

/** Only this part is searched, since the street may come back beside the lane. */
function partBetween(street: Spline, from: Vec3, to: Vec3): Spline {
  const [start, end] = [from, to].map((point) => street.nearest(point).distance);
  const { length } = street;
  if (street.isClosed) return street.slice(start, start + (wrap(end - start, length) || length));
  // Where a street's two ends meet, the nearest point may be on the wrong one.
  return end > start ? street.slice(start, end) : street;
}

function rangeOf(values: Float64Array): number {
  return values.reduce((a, b) => Math.max(a, b)) - values.reduce((a, b) => Math.min(a, b));
}

/** The breaks in order, with even steps between them. */
function samplePlaces(breaks: number[]): number[] {
  const places = [0];
  for (const end of breaks.sort((a, b) => a - b)) {
    const start = places.at(-1)!;
    if (end - start < 1e-4 && end < 1) continue;
    for (let step = 1; step <= SAMPLES_PER_GAP; step++) {
      places.push(mix(start, end, step / SAMPLES_PER_GAP));
    }
  }
  return places;
}

/** Douglas-Peucker on the values: the samples after the first that straight lines can't do without. */
function neededSamples(samples: readonly Sample[], allowed: readonly number[]): Sample[] {
  const needed: Sample[] = [];
  const ends = [samples.length - 1];
  for (let start = 0; ends.length > 0;) {
    const end = ends.at(-1)!;
    const [first, last] = [samples[start], samples[end]];
    let [worst, most] = [-1, 1];
    for (let index = start + 1; index < end; index++) {
      const { t, values } = samples[index];
      const share = (t - first.t) / (last.t - first.t);
      for (let column = 0; column < values.length; column++) {
        const line = mix(first.values[column], last.values[column], share);
        const error = Math.abs(values[column] - line) / allowed[column];
        if (error > most) [worst, most] = [index, error];
      }
    }
    if (worst >= 0) ends.push(worst);
    else needed.push(samples[(start = ends.pop()!)]);
  }
  return needed;
}
