import { dot } from "../core/vector-algebra.ts";
import { vec3 } from "../core/vector.ts";
import { SegmentLocation } from "../spline/segment-location.ts";
import type { Spline } from "../spline/spline.ts";

/** The cosine of the greatest turn that rounding could explain. */
export const STRAIGHT: number = 1 - 1e-10;

/** Places this near, as a share of the length, count as one. It keeps slivers out of a morph. */
export const SAME_SHARE = 1e-6;

/** A spline, measured in shares of its length. When closed, shares and parameters count on by laps. */
export class MeasuredPath {
  readonly spline: Spline;
  readonly segmentCount: number;

  constructor(spline: Spline) {
    this.spline = spline;
    this.segmentCount = spline.segmentCount;
  }

  /** A spline of no length gives each segment an equal share. */
  shareAt(parameter: number): number {
    const { spline, segmentCount } = this;
    if (spline.length === 0) return parameter / segmentCount;
    const laps = Math.floor(parameter / segmentCount);
    return laps + spline.distanceAtParameter(parameter - laps * segmentCount) / spline.length;
  }

  parameterAt(share: number): number {
    const { spline, segmentCount } = this;
    if (spline.length === 0) return share * segmentCount;
    const laps = Math.floor(share);
    return laps * segmentCount + spline.parameterAtDistance((share - laps) * spline.length);
  }

  /** The indices of the points at which it turns sharply. Open ends are not among them. */
  corners(): number[] {
    const { spline, segmentCount } = this;
    const [place, arriving, leaving] = [new SegmentLocation(), vec3(), vec3()];
    const corners: number[] = [];
    for (let index = spline.isClosed ? 0 : 1; index < segmentCount; index++) {
      place.index = (index || segmentCount) - 1;
      place.t = 1;
      spline.geometry.tangentAt(place, arriving);
      if (dot(arriving, spline.tangent(index, leaving)) < STRAIGHT) corners.push(index);
    }
    return corners;
  }
}
