import { checkFlag, checkNumber, checkOut, readPositions } from "../core/arguments.ts";
import { checkInteger, refuse } from "../core/checks.ts";
import { MAX_OUTPUT_POINTS } from "../core/limits.ts";
import { CLOSED_SYNONYMS, checkNames } from "../core/option-names.ts";
import { copy, scratchVector } from "../core/vector-algebra.ts";
import { type Vec3, type VecLike, readVector, vec3 } from "../core/vector.ts";
import { IS_DEVELOPMENT } from "../core/warnings.ts";
import { type ThroughOptions, throughGeometry, uniformTangents } from "../builders/catmull-rom.ts";
import {
  type ClosedOptions,
  bSplineGeometry,
  bezierChainGeometry,
  readClosed,
  segmentChainGeometry,
} from "../builders/cubic-chains.ts";
import {
  type ArcOptions,
  type EllipseOptions,
  arcGeometry,
  ellipseGeometry,
} from "../builders/ellipses.ts";
import { type FitOptions, fitGeometry } from "../builders/fitting.ts";
import { type NurbsOptions, nurbsGeometry } from "../builders/nurbs.ts";
import { type PolylineOptions, polylineGeometry } from "../builders/polyline.ts";
import {
  type MatrixLike,
  reverseGeometry,
  sliceGeometry,
  transformGeometry,
} from "../builders/reshaping.ts";
import { CarriedFrames } from "../queries/carried-frames.ts";
import { type Frame, newFrame, readUp, uprightFrame } from "../queries/frames.ts";
import { NearestLocation, NearestTree } from "../queries/nearest-tree.ts";
import { type Bounds, boundsOf, curvatureOf, flattenSegments } from "../queries/shape-measures.ts";
import { packAttributes } from "./attributes.ts";
import { CubicSegment, checkSegment } from "./cubic-segment.ts";
import { SAMPLES_PER_SEGMENT } from "./measured-segment.ts";
import {
  POINT_STRIDE,
  type SplinePoint,
  type SplinePointLike,
  packPoints,
  unpackPoints,
} from "./packed-points.ts";
import { SegmentLocation } from "./segment-location.ts";
import { SplineGeometry, wrap } from "./spline-geometry.ts";

/** The point of a spline that is nearest to a target. */
export interface NearestPoint {
  position: Vec3;
  parameter: number;
  /** Arc length from the start of the spline. */
  distance: number;
  /** How far the target is from `position`. */
  separation: number;
}

const place = /* @__PURE__ */ new SegmentLocation();
const best = /* @__PURE__ */ new NearestLocation();
const vector = /* @__PURE__ */ scratchVector();

/**
 * A chain of cubics through its control points, which never changes. A parameter runs from 0 to
 * `segmentCount`, and is whole at a control point. A distance is arc length from the start.
 * A method that takes `out` fills and returns it, in place of a new object.
 */
export class Spline {
  /** The pieces that a curved segment's length table starts from. Hard segments are cut finer. */
  static readonly SAMPLES_PER_SEGMENT: number = SAMPLES_PER_SEGMENT;

  /** @internal */
  readonly geometry: SplineGeometry;
  #points: readonly Readonly<SplinePoint>[] | undefined;
  #bounds: Bounds | undefined;
  #tree: NearestTree | undefined;
  #carried: CarriedFrames | undefined;

  /** Takes 2 to 250,000 points, and copies them. A closed spline runs on from the last to the first. */
  constructor(points: readonly SplinePointLike[], closed?: boolean);
  /** @internal */
  constructor(geometry: SplineGeometry);
  constructor(source: readonly SplinePointLike[] | SplineGeometry, closed = false) {
    this.geometry =
      source instanceof SplineGeometry
        ? source
        : new SplineGeometry(
            packPoints(source),
            checkFlag(closed, "closed"),
            packAttributes(source),
          );
  }

  /**
   * Control points with uniform Catmull-Rom tangents: `(1 − tension) / 2` of the step from the
   * previous position to the next. An open end takes the place of the neighbour that it lacks.
   */
  static smoothTangents(positions: readonly VecLike[], closed = false, tension = 0): SplinePoint[] {
    return unpackPoints(
      uniformTangents(readPositions(positions, 0), checkFlag(closed, "closed"), tension),
    );
  }

  /** A smooth Catmull-Rom curve through two or more positions, centripetal by default. */
  static through(positions: readonly VecLike[], options: ThroughOptions = {}): Spline {
    return new Spline(throughGeometry(positions, options));
  }

  /** Straight lines between two or more positions, with sharp or rounded corners. */
  static polyline(positions: readonly VecLike[], options: PolylineOptions = {}): Spline {
    return new Spline(polylineGeometry(positions, options));
  }

  /** `n` cubic Béziers from `3n + 1` points. Closing ends that are apart adds a straight line. */
  static fromBezier(points: readonly VecLike[], options: ClosedOptions = {}): Spline {
    if (IS_DEVELOPMENT)
      checkNames(options, {
        call: "Spline.fromBezier",
        names: "closed",
        synonyms: CLOSED_SYNONYMS,
      });
    return new Spline(bezierChainGeometry(points, readClosed(options)));
  }

  /** Segments that each start where the last one ends. Closing ends that are apart adds a straight line. */
  static fromSegments(segments: readonly CubicSegment[], options: ClosedOptions = {}): Spline {
    if (IS_DEVELOPMENT)
      checkNames(options, {
        call: "Spline.fromSegments",
        names: "closed",
        synonyms: CLOSED_SYNONYMS,
      });
    return new Spline(segmentChainGeometry(segments, readClosed(options)));
  }

  /**
   * The uniform cubic B-spline, which passes near its points and not through them. Open, it takes
   * four or more and has three fewer segments than points. Closed, it takes three or more.
   */
  static bSpline(points: readonly VecLike[], options: ClosedOptions = {}): Spline {
    if (IS_DEVELOPMENT)
      checkNames(options, { call: "Spline.bSpline", names: "closed", synonyms: CLOSED_SYNONYMS });
    return new Spline(bSplineGeometry(points, readClosed(options)));
  }

  /** A NURBS curve, to within a tolerance. */
  static nurbs(options: NurbsOptions): Spline {
    return new Spline(nurbsGeometry(options));
  }

  /**
   * Few points that pass within a tolerance of every position of a freehand stroke or a GPS trace.
   * The ends are kept exactly, and sharp corners stay sharp.
   */
  static fit(positions: readonly VecLike[], options: FitOptions): Spline {
    return new Spline(fitGeometry(positions, options));
  }

  /** A closed ellipse in the XY plane, from its own +X toward its +Y. */
  static ellipse(options: EllipseOptions): Spline {
    return new Spline(ellipseGeometry(options));
  }

  /** An open circular arc in the XY plane, which sweeps `endAngle − startAngle`. */
  static arc(options: ArcOptions): Spline {
    return new Spline(arcGeometry(options));
  }

  /** The control points, frozen. `SplineAsset.from` gives a copy to edit. */
  get points(): readonly Readonly<SplinePoint>[] {
    return (this.#points ??= Object.freeze(
      unpackPoints(this.geometry.packed, this.geometry.attributes).map((point) => {
        Object.values(point).forEach(Object.freeze);
        return Object.freeze(point);
      }),
    ));
  }

  /** Whether a last segment leads back to the first point. */
  get isClosed(): boolean {
    return this.geometry.closed;
  }

  /** As many as there are points when closed, and one fewer when open. */
  get segmentCount(): number {
    return this.geometry.segmentCount;
  }

  /** The parameter at the end, which equals `segmentCount`. */
  get maxParameter(): number {
    return this.geometry.segmentCount;
  }

  /** The arc length. A straight segment that does not double back adds exactly its chord. */
  get length(): number {
    return this.geometry.length;
  }

  /** The position at a parameter. Clamps when open and wraps when closed. NaN gives the start. */
  evaluate(parameter: number, out: Vec3 = vec3()): Vec3 {
    return this.#positionAt(this.#locate(parameter), out);
  }

  /** The position at a distance. Clamps when open and wraps when closed. NaN gives the start. */
  evaluateAtDistance(distance: number, out: Vec3 = vec3()): Vec3 {
    const { geometry } = this;
    checkNumber(distance, "distance");
    place.distance = geometry.closed ? wrap(distance, geometry.length) : distance;
    return this.#positionAt(geometry.locateDistance(place), out);
  }

  /**
   * The unit direction of travel, which at a corner or a cusp is the way out. A segment of no
   * length borrows from the next that has some, or else the last. A spline of no length gives +Z.
   */
  tangent(parameter: number, out: Vec3 = vec3()): Vec3 {
    return this.geometry.tangentAt(this.#locate(parameter), checkOut(out));
  }

  /**
   * The frame whose binormal is `tangent × worldUp`, then turned by the roll. Where the tangent
   * is parallel to `worldUp`, the binormal is the one just after, or else a fixed perpendicular.
   */
  frameAt(parameter: number, worldUp: VecLike, out: Frame = newFrame()): Frame {
    readUp(worldUp, "worldUp", vector);
    return uprightFrame(this.geometry, this.#locate(parameter), vector, out);
  }

  /**
   * The frame that starts as `frameAt(0, startUp)` and turns as little as it can, so it never flips
   * in a loop. A closed spline spreads the twist left at its seam over the lap, by distance.
   */
  carriedFrameAt(parameter: number, startUp: VecLike, out: Frame = newFrame()): Frame {
    readUp(startUp, "startUp", vector);
    this.#locate(parameter);
    return (this.#carried ??= new CarriedFrames(this.geometry)).frameAt(place, vector, out);
  }

  /** One over the radius of the bend, never negative. It is huge but finite at a cusp. */
  curvature(parameter: number): number {
    return curvatureOf(this.geometry.segments[this.#locate(parameter).index], place);
  }

  /**
   * One of the points' `attributes`, linear in the parameter between them. Clamps when open and
   * wraps when closed. A name that no point has is refused.
   */
  attribute(name: string, parameter: number): number {
    return this.geometry.attributeAt(name, this.#locate(parameter));
  }

  /** The parameter reached after travelling `distance` from the start. Clamps, even when closed. */
  parameterAtDistance(distance: number): number {
    place.distance = checkNumber(distance, "distance");
    const { index, t } = this.geometry.locateDistance(place);
    return index + t;
  }

  /** The arc length from the start to a parameter. Clamps, even when closed. */
  distanceAtParameter(parameter: number): number {
    if (checkNumber(parameter, "parameter") >= this.segmentCount) return this.length;
    return parameter > 0 ? this.geometry.measure(this.#locate(parameter)).distance : 0;
  }

  /** The nearest point of the whole curve to `target`. On a seam, its parameter and distance are 0. */
  nearest(
    target: VecLike,
    out: NearestPoint = { position: vec3(), parameter: 0, distance: 0, separation: 0 },
  ): NearestPoint {
    this.#findNearest(target);
    this.#positionAt(best, checkOut(checkOut(out).position, "out.position"));
    out.parameter = best.index + best.t;
    out.distance = this.geometry.measure(best).distance;
    out.separation = best.separation;
    return out;
  }

  /** How far `target` is from the curve. `out.parameter` receives the parameter of the nearest point. */
  distanceTo(target: VecLike, out?: { parameter?: number }): number {
    this.#findNearest(target);
    if (out) checkOut(out).parameter = best.index + best.t;
    return best.separation;
  }

  /** The smallest axis-aligned box that holds the curve. */
  bounds(out: Bounds = { min: vec3(), max: vec3() }): Bounds {
    const { min, max } = (this.#bounds ??= boundsOf(this.geometry.segments));
    checkOut(checkOut(out).min, "out.min");
    checkOut(out.max, "out.max");
    copy(min, out.min);
    copy(max, out.max);
    return out;
  }

  /** A copy of the cubic from point `index` to the next. */
  segment(index: number, out: CubicSegment = new CubicSegment()): CubicSegment {
    const { geometry } = this;
    checkInteger(index, "index", 0, geometry.segmentCount - 1);
    return checkSegment(out, "out").span(
      geometry.packed,
      index * POINT_STRIDE,
      geometry.endOffset(index),
    );
  }

  /** 1 to 5,000,000 points, evenly spaced by distance from the start. A closed spline's end is left out. */
  sample(count: number): Vec3[] {
    checkInteger(count, "count", 1, MAX_OUTPUT_POINTS);
    const gaps = this.isClosed ? count : count - 1;
    return Array.from({ length: count }, (_, index) =>
      this.evaluateAtDistance(this.length * (index / gaps)),
    );
  }

  /** A polyline within `tolerance` of the curve, corners kept. When closed, it ends on its first point. */
  flatten(tolerance: number): Vec3[] {
    return flattenSegments(this.geometry.segments, tolerance);
  }

  /**
   * The open spline between two distances. On an open spline they clamp, and must not fall. On a
   * closed one they wrap, and the slice runs forward for at most a lap, across the seam if need be.
   */
  slice(fromDistance: number, toDistance: number): Spline {
    return new Spline(sliceGeometry(this.geometry, fromDistance, toDistance));
  }

  /** The same curve and banking, travelled the other way. A closed spline keeps its start. */
  reverse(): Spline {
    return new Spline(reverseGeometry(this.geometry));
  }

  /** The curve under an affine transform. A mirror negates the roll, so that banking is mirrored too. */
  transform(matrix: MatrixLike): Spline {
    return new Spline(transformGeometry(this.geometry, matrix));
  }

  #locate(parameter: number): SegmentLocation {
    return this.geometry.locate(checkNumber(parameter, "parameter"), place);
  }

  #positionAt(at: SegmentLocation, out: Vec3): Vec3 {
    return this.geometry.segments[at.index].positionOf(at, checkOut(out));
  }

  #findNearest(target: VecLike): void {
    readVector(target, "target", vector);
    (this.#tree ??= new NearestTree(this.geometry.segments)).find(vector, best);
  }
}

/** @internal */
export function checkSpline(value: unknown, name: string): Spline {
  return value instanceof Spline
    ? value
    : refuse(name, value, "a Spline, such as an asset's build() gives");
}
