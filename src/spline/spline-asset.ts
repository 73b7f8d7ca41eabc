import { checkFinite, checkInteger, checkObject, refuse } from "../core/checks.ts";
import { MAX_SPLINE_POINTS } from "../core/limits.ts";
import { SplineError } from "../core/spline-error.ts";
import { type VecLike, readVector, vec3 } from "../core/vector.ts";
import { checkCount, checkFlag, checkList } from "../core/arguments.ts";
import { packAttributes, readPointAttributes } from "./attributes.ts";
import { MeasuredSegment } from "./measured-segment.ts";
import {
  POINT_STRIDE,
  type SplinePoint,
  type SplinePointLike,
  packPoint,
  readTangent,
  unpackPoint,
  unpackPoints,
  withAttributes,
} from "./packed-points.ts";
import { coincide } from "../builders/segment-chain.ts";
import { geometryOf, haveSameValues, pinnedPoint, valuesAt } from "./pinned-attributes.ts";
import { SegmentLocation } from "./segment-location.ts";
import { nearestTurn } from "./spline-geometry.ts";
import { Spline, checkSpline } from "./spline.ts";
import { gapBetween, scale, subtract } from "../core/vector-algebra.ts";
import { CLOSED_SYNONYMS, type OptionNames, checkNames } from "../core/option-names.ts";
import { IS_DEVELOPMENT } from "../core/warnings.ts";

/** What a `SplineAsset` starts with. All of it is copied. */
export interface SplineAssetOptions {
  /** Empty by default. */
  readonly name?: string;
  /** Control points, or bare positions, which get zero tangents. None by default. */
  readonly points?: readonly (SplinePointLike | VecLike)[];
  /** False by default. */
  readonly closed?: boolean;
  /** Data of your own, such as a map editor's custom properties. */
  readonly properties?: Readonly<Record<string, unknown>>;
}

const OPTION_NAMES: OptionNames = {
  call: "SplineAsset",
  names: "name points closed properties",
  synonyms: CLOSED_SYNONYMS,
};

/** The editable source of a `Spline`. It may be unfinished, and an edit that is refused changes nothing. */
export class SplineAsset {
  name: string;
  /** Free to be written directly; `validate` and `build` check them. */
  points: SplinePoint[];
  closed: boolean;
  /** Data of your own, which travels with the asset. */
  properties: Record<string, unknown>;

  constructor(options: SplineAssetOptions = {}) {
    if (IS_DEVELOPMENT) checkNames(options, OPTION_NAMES);
    if (Array.isArray(options))
      refuse("options", options, "{name?, points?, closed?, properties?}");
    const {
      name = "",
      points = [],
      closed = false,
      properties = {},
    } = checkObject(options, "options");
    checkList(points, "points", 0);
    this.name = typeof name === "string" ? name : refuse("name", name, "a string");
    this.points = Array.from(points, readPoint);
    this.closed = checkFlag(closed, "closed");
    this.properties = copyData({ ...checkObject(properties, "properties") });
  }

  /** An editable copy of a spline. */
  static from(spline: Spline): SplineAsset {
    const { packed, closed, attributes } = checkSpline(spline, "spline").geometry;
    const asset = new SplineAsset({ closed });
    asset.points = unpackPoints(packed, attributes);
    return asset;
  }

  /** Whether `build` would succeed. */
  get canBuild(): boolean {
    return this.validate().length === 0;
  }

  /** The spline as it is now. Later edits do not reach it. */
  build(): Spline {
    return new Spline(this.points, this.closed);
  }

  /** A sentence for each thing that stops `build`; empty when nothing does. */
  validate(): string[] {
    const problems: string[] = [];
    const note = (check: () => void): void => {
      try {
        check();
      } catch (error) {
        if (!(error instanceof SplineError)) throw error;
        problems.push(error.message);
      }
    };
    const { points, closed } = this;
    note(() => checkList(points, "points", 2));
    note(() => checkFlag(closed, "closed"));
    if (!Array.isArray(points) || points.length > MAX_SPLINE_POINTS) return problems;
    const packed = new Float64Array(POINT_STRIDE);
    for (const [index, point] of points.entries()) note(() => packPoint(point, index, packed, 0));
    if (problems.length === 0) note(() => packAttributes(points));
    return problems;
  }

  /** A copy that shares no point, and no plain object or array of `properties`. */
  clone(): SplineAsset {
    return new SplineAsset(this);
  }

  /** Appends a control point or a bare position, and returns its index. */
  add(point: SplinePointLike | VecLike): number {
    return this.insert(this.points.length, point);
  }

  /** Puts a control point or a bare position before point `index`, or at the end, and returns `index`. */
  insert(index: number, point: SplinePointLike | VecLike): number {
    checkInteger(index, "index", 0, this.points.length);
    checkCount(this.points.length + 1, "points", 0, MAX_SPLINE_POINTS);
    this.points.splice(index, 0, readPoint(point, index));
    return index;
  }

  /** Removes a point, and returns it. */
  removeAt(index: number): SplinePoint {
    this.#pointAt(index);
    return this.points.splice(index, 1)[0];
  }

  /** Replaces a point whole: what `point` leaves out becomes zero. */
  set(index: number, point: SplinePointLike | VecLike): this {
    this.#pointAt(index);
    this.points[index] = readPoint(point, index);
    return this;
  }

  /** Moves a point. Its tangents go with it. */
  moveTo(index: number, position: VecLike): this {
    this.#pointAt(index).position = readVector(position, "position");
    return this;
  }

  /** Sets `tangentIn`, and `tangentOut` to its opposite unless `mirror` is false. */
  setTangentIn(index: number, tangent: VecLike, mirror = true): this {
    return this.#setTangent(index, tangent, mirror, "tangentIn", "tangentOut");
  }

  /** Sets `tangentOut`, and `tangentIn` to its opposite unless `mirror` is false. */
  setTangentOut(index: number, tangent: VecLike, mirror = true): this {
    return this.#setTangent(index, tangent, mirror, "tangentOut", "tangentIn");
  }

  /** Gives every point the tangents of `Spline.smoothTangents`. Positions and rolls stay. */
  smooth(tension = 0): this {
    const positions = this.points.map(({ position }) => position);
    Spline.smoothTangents(positions, this.closed, tension).forEach(
      ({ tangentIn, tangentOut }, index) =>
        Object.assign(this.points[index], { tangentIn, tangentOut }),
    );
    return this;
  }

  /**
   * Adds a point on the curve without changing its shape, roll or attributes, and returns the point's index.
   * The parameter clamps when open and wraps when closed. A whole one names a point that is there
   * already, so nothing is added.
   */
  insertOn(parameter: number): number {
    const geometry = geometryOf(this.points, this.closed);
    const place = geometry.locate(checkFinite(parameter, "parameter"), new SegmentLocation());
    const { index, t } = place;
    if (t === 0 || t === 1) return index + t;
    const segment = new MeasuredSegment(
      geometry.packed,
      index * POINT_STRIDE,
      geometry.endOffset(index),
    );
    const velocity = segment.velocityAt(t, vec3());
    const [before, after] = [index, (index + 1) % this.points.length].map((at) => this.points[at]);
    this.insert(index + 1, {
      position: segment.positionAt(t, vec3()),
      tangentIn: scale(velocity, -t),
      tangentOut: scale(velocity, 1 - t),
      roll: geometry.rollAt(place),
      attributes: Object.fromEntries(valuesAt(geometry, index, t)),
    });
    withAttributes(before, valuesAt(geometry, index, 0));
    withAttributes(after, valuesAt(geometry, index, 1));
    before.tangentOut = scale(segment.velocityAt(0, velocity), t);
    after.tangentIn = scale(segment.velocityAt(1, velocity), t - 1);
    return index + 1;
  }

  /**
   * Cuts at a point, and returns two new open assets that both hold it; this one is left alone.
   * An open asset is cut at an inner point. A closed one is cut at its seam too, at any other point.
   */
  split(index: number): [SplineAsset, SplineAsset] {
    const { name, properties, closed } = this;
    const points = [...this.points];
    if (closed && points.length > 0) {
      points[0] = pinnedPoint(this.points, closed, 0);
      points.push({ ...points[0], roll: nearestTurn(points[0].roll, points.at(-1)!.roll) });
    }
    if (points.length < 3)
      throw new SplineError("This asset has no inner point to split at; add one with insertOn.");
    checkInteger(index, "index", 1, points.length - 2);
    points[index] = pinnedPoint(this.points, closed, index);
    return [
      new SplineAsset({ name, properties, points: points.slice(0, index + 1) }),
      new SplineAsset({ name, properties, points: points.slice(index) }),
    ];
  }

  /**
   * Appends a copy of another open asset's points to this open one, and returns this. Ends that
   * meet become one point, and ends that are apart are joined by a straight line. So are ends whose
   * attributes differ, which makes a step in them.
   */
  join(other: SplineAsset): this {
    if (!(other instanceof SplineAsset)) refuse("other", other, "a SplineAsset");
    if (this.closed || other.closed)
      throw new SplineError("A closed asset has no end to join; set its closed to false first.");
    const added = Array.from(other.points, readPoint);
    const count = this.points.length;
    const seam =
      count > 0 && added.length > 0
        ? readPoint(pinnedPoint(this.points, false, count - 1), count - 1)
        : undefined;
    if (seam) {
      const first = (added[0] = pinnedPoint(added, false, 0));
      if (
        haveSameValues(seam, first) &&
        coincide(
          seam.position,
          first.position,
          gapBetween(first.position, (added[1] ?? first).position),
        )
      ) {
        seam.tangentOut = added.shift()!.tangentOut;
        withAttributes(seam, Object.entries({ ...first.attributes, ...seam.attributes }));
      } else {
        seam.tangentOut = subtract(first.position, seam.position);
        first.tangentIn = scale(seam.tangentOut, -1);
      }
    }
    checkCount(count + added.length, "points", 0, MAX_SPLINE_POINTS);
    if (seam) this.points[count - 1] = seam;
    for (const point of added) this.points.push(point);
    return this;
  }

  #pointAt(index: number): SplinePoint {
    if (this.points.length === 0) throw new SplineError("This asset has no points; add one first.");
    return this.points[checkInteger(index, "index", 0, this.points.length - 1)];
  }

  #setTangent(
    index: number,
    tangent: VecLike,
    mirror: boolean,
    side: "tangentIn" | "tangentOut",
    opposite: "tangentIn" | "tangentOut",
  ): this {
    const point = this.#pointAt(index);
    const vector = readTangent(tangent, side);
    if (checkFlag(mirror, "mirror")) point[opposite] = scale(vector, -1);
    point[side] = vector;
    return this;
  }
}

const onePoint = /* @__PURE__ */ new Float64Array(POINT_STRIDE);

/** A checked copy of a control point or of a bare position. */
function readPoint(point: SplinePointLike | VecLike, index: number): SplinePoint {
  const isBare = typeof point !== "object" || point === null || !("position" in point);
  packPoint(isBare ? { position: point ?? null } : point, index, onePoint.fill(0), 0);
  const copy = unpackPoint(onePoint, 0);
  if (isBare || point.attributes === undefined) return copy;
  return withAttributes(copy, readPointAttributes(point.attributes, index));
}

/** Copies plain objects and arrays all the way down. Anything else, such as a texture, is shared. */
function copyData<T>(root: T): T {
  const copies = new Map<unknown, object>();
  const copyOf = (value: unknown): unknown => {
    if (typeof value !== "object" || value === null) return value;
    if (!copies.has(value)) {
      if (Array.isArray(value)) copies.set(value, [...value]);
      else if (Object.getPrototypeOf(value) === Object.prototype) copies.set(value, { ...value });
    }
    return copies.get(value) ?? value;
  };
  const result = copyOf(root) as T;
  // The map grows as it is walked, which reaches any depth, and any cycle, without recursion.
  for (const copy of copies.values()) {
    for (const [key, value] of Object.entries(copy)) Reflect.set(copy, key, copyOf(value));
  }
  return result;
}
