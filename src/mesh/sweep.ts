import { MAX_OUTPUT_POINTS } from "../core/limits.ts";
import { SplineError } from "../core/spline-error.ts";
import { cross, load, normalize, scratchVector } from "../core/vector-algebra.ts";
import type { Vec3 } from "../core/vector.ts";
import { type Frame, uprightFrame } from "../queries/frames.ts";
import type { MeasuredSegment } from "../spline/measured-segment.ts";
import { SegmentLocation } from "../spline/segment-location.ts";
import type { Spline } from "../spline/spline.ts";
import { BandError } from "./band-error.ts";
import type { Profile } from "./profile.ts";
import { PARAMETER, type Ring, type Section, UP, newRing, newSection } from "./section.ts";
import { SurfaceFit } from "./surface-fit.ts";

interface SweepOptions {
  readonly up: Vec3;
  readonly carried: boolean;
  readonly widthScale: string | undefined;
  readonly tolerance: number;
}

/** How far short of a segment's end a carried frame is read, since at the end it is the next one's. */
const JUST_BEFORE = 1e-10;

const place = /* @__PURE__ */ new SegmentLocation();
const fitted = /* @__PURE__ */ newSection();
const frame: Frame = {
  position: /* @__PURE__ */ scratchVector(),
  tangent: /* @__PURE__ */ scratchVector(),
  normal: /* @__PURE__ */ scratchVector(),
  binormal: /* @__PURE__ */ scratchVector(),
};

export function checkVertexCount(count: number): void {
  if (count <= MAX_OUTPUT_POINTS) return;
  throw new SplineError(
    "This mesh needs more vertices than the limit of 5,000,000; raise tolerance, give the profile fewer points, or extrude slices of the spline.",
  );
}

/** The true surface, which the mesh approximates: a profile, moved by a follower's frames. */
export class Sweep {
  readonly spline: Spline;
  readonly profile: Profile;
  readonly up: Vec3;
  readonly carried: boolean;
  readonly tolerance: number;
  /** A length too short to see or to matter. What happens within it counts as happening at one place. */
  readonly hair: number;
  /** Empty until `findLegs` has been along the spline. */
  readonly fit: SurfaceFit = new SurfaceFit();
  readonly band: BandError;
  readonly #widthScale: string | undefined;

  constructor(
    spline: Spline,
    profile: Profile,
    { up, carried, widthScale, tolerance }: SweepOptions,
  ) {
    this.spline = spline;
    this.profile = profile;
    this.band = new BandError(profile);
    this.up = up;
    this.carried = carried;
    this.tolerance = tolerance;
    this.hair = Math.min(tolerance / 2, profile.radius / 100, spline.length / 1000);
    this.#widthScale = widthScale;
  }

  /** With a `side` of −1, a whole parameter is the end of the segment before. */
  sectionAt(parameter: number, side: number): Section {
    const { spline } = this;
    const segment = this.#locate(parameter, side);
    if (this.carried) {
      spline.carriedFrameAt(place.index + Math.min(place.t, 1 - JUST_BEFORE), this.up, frame);
      segment.positionOf(place, frame.position);
    } else {
      uprightFrame(spline.geometry, place, this.up, frame);
    }
    return this.#sectionOfFrame(parameter, side);
  }

  /** The same, arriving, once the fit is made. A carried frame's twist is slow to find, so that alone comes from the fit. */
  fittedSectionAt(parameter: number): Section {
    const segment = this.#locate(parameter, -1);
    const { position, tangent, normal, binormal } = frame;
    if (!this.carried || !segment.directionOf(place, -1, tangent)) return this.sectionAt(parameter, -1);
    segment.positionOf(place, position);
    load(this.fit.sectionAt(parameter, -1, fitted), UP, normal);
    cross(normalize(cross(tangent, normal, binormal)), tangent, normal);
    return this.#sectionOfFrame(parameter, -1);
  }

  distanceOf(section: Section): number {
    return this.spline.distanceAtParameter(section[PARAMETER]);
  }

  /** The ring that lies exactly on the surface at a section. */
  ringAt(section: Section): Ring {
    return newRing(section, this.distanceOf(section), section, section);
  }

  checkRingCount(rings: number): void {
    checkVertexCount(rings * this.profile.columns.length);
  }

  #locate(parameter: number, side: number): MeasuredSegment {
    const { segments } = this.spline.geometry;
    const index = side > 0 ? Math.floor(parameter) : Math.ceil(parameter) - 1;
    place.index = Math.max(0, Math.min(index, segments.length - 1)) | 0;
    place.t = Math.max(0, Math.min(parameter - place.index, 1));
    return segments[place.index];
  }

  #sectionOfFrame(parameter: number, side: number): Section {
    const width = this.#widthScale === undefined ? 1 : this.spline.geometry.attributeAt(this.#widthScale, place);
    const { position: p, binormal: b, normal: n, tangent: t } = frame;
    return [p.x, p.y, p.z, b.x, b.y, b.z, n.x, n.y, n.z, t.x, t.y, t.z, width, parameter, side];
  }
}
