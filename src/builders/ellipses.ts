import { checkFinite, checkObject, checkPositive } from "../core/checks.ts";
import { type Vec3, type VecLike, readVector, vec3 } from "../core/vector.ts";
import { SegmentChain } from "./segment-chain.ts";
import type { SplineGeometry } from "../spline/spline-geometry.ts";
import { add, scale } from "../core/vector-algebra.ts";
import { type OptionNames, checkNames } from "../core/option-names.ts";
import { IS_DEVELOPMENT } from "../core/warnings.ts";

/** Options of `Spline.ellipse`. */
export interface EllipseOptions {
  readonly center: VecLike;
  /** Above 0. */
  readonly radiusX: number;
  /** Above 0. `radiusX` by default, which makes a circle. */
  readonly radiusY?: number;
  /** Radians that the whole ellipse is turned, from +X toward +Y. 0 by default. */
  readonly rotation?: number;
}

/** Options of `Spline.arc`. */
export interface ArcOptions {
  readonly center: VecLike;
  /** Above 0. */
  readonly radius: number;
  /** Radians from +X toward +Y. */
  readonly startAngle: number;
  /** Below `startAngle`, the arc runs the other way. It may sweep more than a turn. */
  readonly endAngle: number;
}

/** A cubic strays from an arc of 30° by 4e-7 of the radius. */
const PIECES_PER_TURN = 12;

const ELLIPSE_NAMES: OptionNames = {
  call: "Spline.ellipse",
  names: "center radiusX radiusY rotation",
  synonyms: { yRadius: "radiusY", ry: "radiusY" },
};
const ARC_NAMES: OptionNames = { call: "Spline.arc", names: "center radius startAngle endAngle" };

export function ellipseGeometry(options: EllipseOptions): SplineGeometry {
  if (IS_DEVELOPMENT) checkNames(options, ELLIPSE_NAMES);
  const { center, radiusX, radiusY = radiusX, rotation = 0 } = checkObject(options, "options");
  const [cos, sin] = cosAndSin(checkFinite(rotation, "rotation"));
  const axisX = scale(vec3(cos, sin), checkPositive(radiusX, "radiusX"));
  const axisY = scale(vec3(-sin, cos), checkPositive(radiusY, "radiusY"));
  return sweep(readVector(center, "center"), axisX, axisY, 0, 2 * Math.PI).finish(true);
}

export function arcGeometry(options: ArcOptions): SplineGeometry {
  if (IS_DEVELOPMENT) checkNames(options, ARC_NAMES);
  const { center, radius, startAngle, endAngle } = checkObject(options, "options");
  checkPositive(radius, "radius");
  checkFinite(startAngle, "startAngle");
  checkFinite(endAngle, "endAngle");
  return sweep(
    readVector(center, "center"),
    vec3(radius),
    vec3(0, radius),
    startAngle,
    endAngle,
  ).finish(false);
}

/** Exactly 0 at the quarter turns, so that a circle's extremes are round numbers. */
function cosAndSin(angle: number): number[] {
  return [Math.cos(angle), Math.sin(angle)].map((value) => (Math.abs(value) < 1e-15 ? 0 : value));
}

function sweep(center: Vec3, axisX: Vec3, axisY: Vec3, from: number, to: number): SegmentChain {
  const pieces = Math.max(
    1,
    Math.ceil((Math.abs(to - from) / (2 * Math.PI)) * PIECES_PER_TURN - 1e-9),
  );
  const step = (to - from) / pieces;
  const speed = 4 * Math.tan(step / 4);
  const stateAt = (angle: number): Vec3[] => {
    const [cos, sin] = cosAndSin(angle);
    return [
      add(add(center, axisX, cos), axisY, sin),
      add(scale(axisX, -sin * speed), axisY, cos * speed),
    ];
  };
  let state = stateAt(from);
  const chain = new SegmentChain(state[0]);
  for (let piece = 1; piece <= pieces; piece++) {
    const leaving = state[1];
    state = stateAt(piece < pieces ? from + piece * step : to);
    chain.curveTo(leaving, state[0], state[1]);
  }
  return chain;
}
