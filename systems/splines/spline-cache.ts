import { Pieces } from "../../src/pieces/pieces.ts";
import { POINT_STRIDE, ROLL, TANGENT_IN, TANGENT_OUT } from "../../src/spline/packed-points.ts";
import { wrap } from "../../src/spline/spline-geometry.ts";
import type { Spline } from "../../src/spline/spline.ts";

/** The measured shape of one spline entity. It stays the same object through edits. */
export class SplineCache {
  readonly entity: number;
  /** How many splines the world had been given before it. */
  readonly serial: number;
  shape!: Spline;
  pieces!: Pieces;
  length: number = NaN;
  /** Whether its frames are carried along it, and not kept upright. */
  carried = false;
  /** Whether it lies in the XY plane, with no roll and upright frames. */
  flat = true;
  /** The `SplinePath.stored` list that it was built from. Another list there means a load. */
  stored: number[] | undefined;

  constructor(entity: number, serial: number) {
    this.entity = entity;
    this.serial = serial;
  }

  /** Measures and fits only the segments that the last shape did not have. */
  reshape(shape: Spline, carried: boolean): void {
    const { geometry } = shape;
    geometry.borrowFrom(this.shape?.geometry);
    this.pieces = new Pieces(geometry, this.pieces);
    this.shape = shape;
    this.length = geometry.length;
    this.carried = carried;
    this.flat = !carried && isFlat(geometry.packed);
  }
}

/** NaN becomes 0. */
export function clampDistance(distance: number, length: number): number {
  return distance > 0 ? Math.min(distance, length) : 0;
}

/** Wraps on a closed spline and clamps on an open one. */
export function onSpline({ shape, length }: SplineCache, distance: number): number {
  return shape.isClosed ? wrap(distance, length) : clampDistance(distance, length);
}

function isFlat(packed: Float64Array): boolean {
  for (let at = 0; at < packed.length; at += POINT_STRIDE) {
    const lifted = packed[at + 2] || packed[at + TANGENT_IN + 2] || packed[at + TANGENT_OUT + 2];
    if (lifted || packed[at + ROLL]) return false;
  }
  return true;
}
