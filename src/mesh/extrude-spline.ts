import { checkFlag } from "../core/arguments.ts";
import { checkChoice, checkObject, checkPositive, refuse } from "../core/checks.ts";
import { type OptionNames, checkNames } from "../core/option-names.ts";
import { type VecLike, vec3 } from "../core/vector.ts";
import { IS_DEVELOPMENT } from "../core/warnings.ts";
import { readUp } from "../queries/frames.ts";
import { type Spline, checkSpline } from "../spline/spline.ts";
import { widestScale } from "../spline/width-scale.ts";
import { MeshBuffers, type SplineMesh } from "./mesh-buffers.ts";
import { Profile } from "./profile.ts";
import { placeRings } from "./rings.ts";
import { skinRings } from "./skin.ts";
import { Sweep } from "./sweep.ts";
import { checkSimple } from "./triangulate.ts";

/** How `extrudeSpline` sweeps its cross-section. */
export interface ExtrudeOptions {
  /**
   * The cross-section: 2 to 10,000 `[right, up]` points, which are a follower's `offset` and `height`.
   * An open one that is listed from left to right faces up.
   */
  readonly profile: readonly VecLike[];
  /** The world's up, as for `frameAt`. */
  readonly up: VecLike;
  /** Joins the profile's last point to its first. It then faces outward, whichever way it is listed. */
  readonly closedProfile?: boolean;
  /** As in `addSpline`: `"up"` (the default) stays upright, and `"carried"` goes round loops with no flip. */
  readonly frame?: "up" | "carried";
  /** Blends normals round the profile, and over corners of under 30°. By default its edges are crisp. */
  readonly smooth?: boolean;
  /** Fills the ends of an open spline. The profile must then not cross itself. By default false. */
  readonly caps?: boolean;
  /** The attribute, 0 or more, that multiplies each `right` of the profile. */
  readonly widthScale?: string;
  /**
   * The distance over which u grows by 1. By default the profile's length at its widest. A closed
   * spline adjusts it so that a whole number of tiles fit.
   */
  readonly tileLength?: number;
  /** How far the mesh may stray from the true surface. By default 1/1,000 of the profile's longer side. */
  readonly tolerance?: number;
}

const OPTION_NAMES: OptionNames = {
  call: "extrudeSpline",
  names: "profile up closedProfile frame smooth caps widthScale tileLength tolerance",
  synonyms: { closed: "closedProfile", shape: "profile", steps: "tolerance" },
};

/** More tiles than this would not fit a `Float32Array`. */
const MOST_TILES = 1e30;

/**
 * Sweeps a profile along a spline, with its roll, in as few rings as the tolerance allows. Corners are
 * mitred, and a closed spline leaves no seam. A spline of no length gives an empty mesh. One that
 * needs more than 5,000,000 vertices is refused.
 */
export function extrudeSpline(spline: Spline, options: ExtrudeOptions): SplineMesh {
  if (IS_DEVELOPMENT) checkNames(options, OPTION_NAMES);
  checkSpline(spline, "spline");
  const {
    closedProfile = false,
    frame = "up",
    smooth = false,
    caps = false,
    widthScale,
  } = checkObject(options, "options");
  const profile = new Profile(
    options.profile,
    checkFlag(closedProfile, "closedProfile"),
    checkFlag(smooth, "smooth"),
    widestScale(spline.geometry, widthScale),
  );
  const up = readUp(options.up, "up", vec3());
  const carried = checkChoice(frame, "frame", ["up", "carried"]) === "carried";
  if (checkFlag(caps, "caps") && !spline.isClosed) checkSimple(profile.points);
  const { tolerance = profile.size / 1000 || 1, tileLength = profile.perimeter || 1 } = options;
  checkPositive(tolerance, "tolerance");
  const tiles = spline.length / checkPositive(tileLength, "tileLength");
  if (tiles > MOST_TILES) refuse("tileLength", tileLength, "large enough to give under 1e30 tiles");
  if (spline.length === 0 || profile.size === 0) return new MeshBuffers(0, 0).finish();

  const sweep = new Sweep(spline, profile, { up, carried, widthScale, tolerance });
  return skinRings(
    sweep,
    placeRings(sweep),
    caps,
    spline.isClosed ? Math.max(1, Math.round(tiles)) : tiles,
  );
}
