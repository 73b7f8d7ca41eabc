import { POINT_STRIDE, ROLL, TANGENT_IN, TANGENT_OUT } from "../../src/spline/packed-points.ts";
import type { Spline } from "../../src/spline/spline.ts";
import { Pieces } from "../../src/pieces/pieces.ts";
import { type EventPoints, plotCourse } from "./event-points.ts";
import type { Link, Marker } from "../junctions/link-index.ts";

/** All that is worked out from one spline entity. It is a cache: the components are the truth. */
export class SplineCache {
  readonly entity: number;
  /** Unset until the points of a loaded spline have arrived. */
  spline!: Spline;
  pieces!: Pieces;
  length: number = NaN;
  carried = false;
  /** Whether it lies in the XY plane, with no roll and upright frames. */
  flat = true;
  /** The `SplinePath.stored` list that it was built from. Another list there means a load. */
  stored: number[] | undefined;

  readonly markers: Set<Marker> = new Set();
  readonly exits: Set<Link> = new Set();
  readonly entries: Set<Link> = new Set();
  /** Followers whose route or trail has named it. Some may no longer do so. */
  readonly mentionedBy: Set<number> = new Set();
  /** The first of its followers and trailers, which `FollowerIndex` chains together. */
  firstRider = 0;

  /** Its share of the row table, in cells. `endRow` is 0 while the rows are not laid out. */
  firstRow = 0;
  endRow = 0;
  room = 0;

  #course: EventPoints | undefined;

  constructor(entity: number) {
    this.entity = entity;
  }

  get course(): EventPoints {
    return (this.#course ??= plotCourse(this.length, this.markers, this.exits));
  }

  forgetCourse(): void {
    this.#course = undefined;
  }

  /** Measures and fits only the segments that the last shape did not have. */
  reshape(spline: Spline, carried: boolean): void {
    const { geometry } = spline;
    geometry.borrowFrom(this.spline?.geometry);
    this.pieces = new Pieces(geometry, this.pieces);
    this.spline = spline;
    this.length = geometry.length;
    this.carried = carried;
    this.flat = !carried && isFlat(geometry.packed);
  }
}

function isFlat(packed: Float64Array): boolean {
  for (let at = 0; at < packed.length; at += POINT_STRIDE) {
    const lifted = packed[at + 2] || packed[at + TANGENT_IN + 2] || packed[at + TANGENT_OUT + 2];
    if (lifted || packed[at + ROLL]) return false;
  }
  return true;
}
