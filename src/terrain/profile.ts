import { checkObject, refuse, show } from "../core/checks.ts";
import { isCoordinate } from "../core/vector.ts";
import { type OptionNames, checkNames } from "../core/option-names.ts";
import { IS_DEVELOPMENT, warnOnce } from "../core/warnings.ts";
import type { Spline } from "../spline/spline.ts";
import { widestScale } from "../spline/width-scale.ts";

/** The cross-section of a road or a river, in world units along the ground. */
export interface RoadProfile {
  /** Cells this close to the spline, or closer, get the full `strength`. 0 or more. */
  readonly halfWidth: number;
  /** The width past `halfWidth`, on the left, over which the weight fades to 0. By default 0. */
  readonly falloffLeft?: number;
  /** The same on the right, which is `tangent × up`. By default 0. */
  readonly falloffRight?: number;
  /** The weight within `halfWidth`, from 0 to 1. By default 1. */
  readonly strength?: number;
  /** How far below the spline carving goes. A negative depth builds a bank. By default 0. */
  readonly depth?: number;
  /** The spline's attribute, 0 or more, that multiplies `halfWidth`. The falloffs stay as they are. */
  readonly widthScale?: string;
}

export interface CheckedProfile extends Required<Omit<RoadProfile, "widthScale">> {
  readonly widthScale: string | undefined;
  /** The largest half width, once it is scaled. */
  readonly widest: number;
}

const OPTION_NAMES: OptionNames = {
  call: "a road profile",
  names: "halfWidth falloffLeft falloffRight strength depth widthScale",
  synonyms: { falloff: "falloffLeft" },
};

/** @internal */
export function readProfile(
  profile: RoadProfile,
  name: string,
  { geometry }: Spline,
): CheckedProfile {
  if (IS_DEVELOPMENT) checkNames(profile, OPTION_NAMES);
  checkObject(profile, name);
  const { halfWidth, falloffLeft = 0, falloffRight = 0, strength = 1, depth = 0 } = profile;
  for (const [field, width] of Object.entries({ halfWidth, falloffLeft, falloffRight })) {
    if (!isCoordinate(width) || width < 0) {
      refuse(`${name}.${field}`, width, "a number from 0 to 1e12");
    }
  }
  if (typeof strength !== "number" || !(strength >= 0 && strength <= 1)) {
    refuse(`${name}.strength`, strength, "a number from 0 to 1");
  }
  if (!isCoordinate(depth)) refuse(`${name}.depth`, depth, "a number within ±1e12");
  const widthScale = typeof profile.widthScale === "string" ? profile.widthScale : undefined;
  if (widthScale !== profile.widthScale) {
    warnOnce(
      `A road profile ignores widthScale, which is ${show(profile.widthScale)}; it must be the name of an attribute.`,
    );
  }
  const widest = halfWidth * widestScale(geometry, widthScale);
  return { halfWidth, falloffLeft, falloffRight, strength, depth, widthScale, widest };
}
