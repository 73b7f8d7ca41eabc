import { refuse, show } from "../core/checks.ts";
import type { Vec3 } from "../core/vector.ts";
import { type Attributes, NO_VALUE, fillGaps, mix } from "./attributes.ts";
import { MeasuredSegment, lastAtOrBelow } from "./measured-segment.ts";
import { POINT_STRIDE, ROLL, TANGENT_IN, TANGENT_OUT, checkPacked } from "./packed-points.ts";
import type { SegmentLocation } from "./segment-location.ts";

/** `value` brought into 0..`period`, the end left out. What is not finite gives 0. */
export function wrap(value: number, period: number): number {
  if (value >= 0 && value < period) return value;
  const rest = value % period;
  const wrapped = rest < 0 ? rest + period : rest;
  return wrapped < period ? wrapped + 0 : 0;
}

/** `angle`, moved by whole turns to within half a turn of `reference`. */
export function nearestTurn(angle: number, reference: number): number {
  return angle - 2 * Math.PI * Math.round((angle - reference) / (2 * Math.PI));
}

const NO_ATTRIBUTES: Attributes = /* @__PURE__ */ new Map();

/**
 * The numbers of a spline, and its segments. Making one only checks the numbers: the segments are
 * measured when they are first needed, or by `borrowFrom`.
 */
export class SplineGeometry {
  /** Never written after construction, so geometries may share it. */
  readonly packed: Float64Array;
  readonly closed: boolean;
  readonly segmentCount: number;
  readonly attributes: Attributes;
  #filled: Map<string, Float64Array> | undefined;
  #segments: readonly MeasuredSegment[] | undefined;
  #starts: Float64Array | undefined;

  constructor(packed: Float64Array, closed: boolean, attributes: Attributes = NO_ATTRIBUTES) {
    checkPacked(packed);
    this.attributes = attributes.size > 0 ? attributes : NO_ATTRIBUTES;
    this.packed = packed;
    this.closed = closed;
    this.segmentCount = packed.length / POINT_STRIDE - (closed ? 0 : 1);
  }

  get segments(): readonly MeasuredSegment[] {
    return (this.#segments ??= this.#buildSegments());
  }

  /** Measures now, if that is yet to do, with the segments that `previous` has in common. */
  borrowFrom(previous: SplineGeometry | undefined): void {
    this.#segments ??= this.#buildSegments(previous);
  }

  /** The distance at the start of each segment, and then the whole length. */
  get starts(): Float64Array {
    return (this.#starts ??= this.#accumulate());
  }

  get length(): number {
    return this.starts[this.segmentCount];
  }

  /** Where in `packed` the point that ends a segment begins. */
  endOffset(index: number): number {
    const offset = (index + 1) * POINT_STRIDE;
    return offset < this.packed.length ? offset : 0;
  }

  /** Clamps when open and wraps when closed. `t` is 1 only at an open end. */
  locate(parameter: number, out: SegmentLocation): SegmentLocation {
    const count = this.segmentCount;
    const inside = this.closed
      ? wrap(parameter, count)
      : parameter > 0
        ? Math.min(parameter, count)
        : 0;
    out.index = Math.min(Math.floor(inside), count - 1) | 0;
    out.t = inside - out.index;
    return out;
  }

  /**
   * Finds the place at `place.distance`, which it uses up. Clamps. Where segments of no length
   * share the distance, the place is past them, except at 0.
   */
  locateDistance(place: SegmentLocation): SegmentLocation {
    const { starts, segmentCount } = this;
    const { distance } = place;
    const index = distance > 0 ? lastAtOrBelow(starts, distance, segmentCount - 1) : 0;
    place.index = index;
    place.distance =
      distance > 0 && distance >= starts[segmentCount] ? Infinity : distance - starts[index];
    return this.segments[index].findParameter(place);
  }

  /** Sets `place.distance` to the distance from the start of the spline. */
  measure(place: SegmentLocation): SegmentLocation {
    this.segments[place.index].findDistance(place);
    place.distance += this.starts[place.index];
    return place;
  }

  /** Moves a place off a segment of no length: on to the next with some, or else back to the last. */
  skipStill(place: SegmentLocation): SegmentLocation {
    if (this.segments[place.index].length > 0 || this.length === 0) return place;
    const { starts, length, segmentCount } = this;
    const distance = starts[place.index];
    const back = distance === length && !this.closed;
    // Just short of the length is the number before it.
    const sought = back ? length * (1 - Number.EPSILON / 2) : wrap(distance, length);
    place.index = lastAtOrBelow(starts, sought, segmentCount - 1);
    place.t = back ? 1 : 0;
    return place;
  }

  /** The unit direction at a place, which is first moved by `skipStill`. Failing all, +Z. */
  tangentAt(place: SegmentLocation, out: Vec3): Vec3 {
    const { index, t } = this.skipStill(place);
    if (!this.segments[index].directionOf(place, t < 1 ? 1 : -1, out)) {
      out.x = out.y = 0;
      out.z = 1;
    }
    return out;
  }

  /** The roll at the end of a segment, which the one that closes the seam reaches the short way. */
  endRoll(index: number): number {
    const offset = this.endOffset(index);
    const roll = this.packed[offset + ROLL];
    return offset === 0 ? nearestTurn(roll, this.packed[index * POINT_STRIDE + ROLL]) : roll;
  }

  rollAt({ index, t }: SegmentLocation): number {
    const start = this.packed[index * POINT_STRIDE + ROLL];
    const end = this.endRoll(index);
    return t === 1 ? end : start + (end - start) * t;
  }

  /** An attribute's value at every point. An unknown name is refused. */
  attributeValues(name: string): Float64Array {
    let filled = (this.#filled ??= new Map<string, Float64Array>()).get(name);
    if (!filled) {
      const values =
        this.attributes.get(name) ??
        refuse(
          "The attribute's name",
          name,
          `one that the spline's points have: ${[...this.attributes.keys()].map(show).join(", ") || "they have none"}`,
        );
      filled = values.includes(NO_VALUE) ? fillGaps(values, this.starts) : values;
      this.#filled.set(name, filled);
    }
    return filled;
  }

  attributeAt(name: string, { index, t }: { index: number; t: number }): number {
    const values = this.attributeValues(name);
    return mix(values[index], values[(index + 1) % values.length], t);
  }

  #buildSegments(previous?: SplineGeometry): MeasuredSegment[] {
    const segments: MeasuredSegment[] = [];
    // After an insertion or a removal, the later segments line up from the far end.
    const shift = previous ? previous.segmentCount - this.segmentCount : 0;
    for (let index = 0; index < this.segmentCount; index++) {
      segments.push(
        (previous &&
          (this.#twin(index, previous, index) ?? this.#twin(index, previous, index + shift))) ??
          new MeasuredSegment(this.packed, index * POINT_STRIDE, this.endOffset(index)),
      );
    }
    return segments;
  }

  /** The other geometry's segment, if it is measured and made of the same numbers as ours. */
  #twin(index: number, other: SplineGeometry, otherIndex: number): MeasuredSegment | undefined {
    if (otherIndex < 0 || otherIndex >= other.segmentCount) return undefined;
    const ours = this.packed;
    const theirs = other.packed;
    const from = index * POINT_STRIDE;
    const to = this.endOffset(index);
    const otherFrom = otherIndex * POINT_STRIDE;
    const otherTo = other.endOffset(otherIndex);
    for (let axis = 0; axis < 3; axis++) {
      if (
        ours[from + axis] !== theirs[otherFrom + axis] ||
        ours[from + TANGENT_OUT + axis] !== theirs[otherFrom + TANGENT_OUT + axis] ||
        ours[to + axis] !== theirs[otherTo + axis] ||
        ours[to + TANGENT_IN + axis] !== theirs[otherTo + TANGENT_IN + axis]
      ) {
        return undefined;
      }
    }
    return other.#segments?.[otherIndex];
  }

  #accumulate(): Float64Array {
    const segments = this.segments;
    const starts = new Float64Array(segments.length + 1);
    for (let index = 0; index < segments.length; index++)
      starts[index + 1] = starts[index] + segments[index].length;
    return starts;
  }
}
