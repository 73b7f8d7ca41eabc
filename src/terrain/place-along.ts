import { checkInteger, checkObject, checkPositive, refuse, show } from "../core/checks.ts";
import { checkSpline, type Spline } from "../spline/spline.ts";
import { add } from "../core/vector-algebra.ts";
import { MAX_OUTPUT_POINTS } from "../core/limits.ts";
import { seededRandom } from "../core/random.ts";
import { SplineError } from "../core/spline-error.ts";
import { isCoordinate, readVector, type Vec3, type VecLike } from "../core/vector.ts";
import { type OptionNames, checkNames } from "../core/option-names.ts";
import { IS_DEVELOPMENT, warnOnce } from "../core/warnings.ts";

/** How `placeAlong` spreads its props. */
export interface PlacementOptions {
  /** The distance from one prop to the next, along the spline. Above 0. */
  readonly spacing: number;
  /** The world's up, as for `frameAt`. */
  readonly up: VecLike;
  /** As in `addSpline`: `"up"` (the default) stands props upright, and `"carried"` takes them round loops. */
  readonly frame?: "up" | "carried";
  /** How far to the right of the spline props stand; negative is left. By default 0. */
  readonly offset?: number;
  /** The furthest that a prop strays from its spot, along and across the path. By default 0. */
  readonly jitter?: number;
  /** How many kinds of prop there are. By default 1. */
  readonly variants?: number;
  /** A whole number that decides the jitter and the variants. By default 0. */
  readonly seed?: number;
}

/** Where one prop stands, with the spline's frame at its `distance`. */
export interface Placement {
  position: Vec3;
  tangent: Vec3;
  normal: Vec3;
  binormal: Vec3;
  /** The distance of its spot, before jitter. */
  distance: number;
  /** A whole number from 0 to `variants - 1`. */
  variant: number;
}

const OPTION_NAMES: OptionNames = {
  call: "placeAlong",
  names: "spacing up frame offset jitter variants seed",
};

/**
 * Props at distances 0, `spacing`, 2 × `spacing` and so on. On a closed spline, one that would
 * stand within half a spacing of the first is left out.
 */
export function placeAlong(spline: Spline, options: PlacementOptions): Placement[] {
  if (IS_DEVELOPMENT) checkNames(options, OPTION_NAMES);
  checkSpline(spline, "spline");
  const {
    spacing,
    frame = "up",
    offset = 0,
    jitter = 0,
    variants = 1,
    seed = 0,
  } = checkObject(options, "options");
  const count = countProps(spline, checkPositive(spacing, "spacing"));
  const up = readVector(options.up, "up");
  if (!isCoordinate(offset)) refuse("offset", offset, "a number within ±1e12");
  if (!isCoordinate(jitter) || jitter < 0) refuse("jitter", jitter, "a number from 0 to 1e12");
  checkInteger(variants, "variants", 1, 2 ** 32);
  if (!Number.isInteger(seed)) refuse("seed", seed, "a whole number");
  if (frame !== "up" && frame !== "carried") {
    warnOnce(`placeAlong ignores frame, which is ${show(frame)}; it must be "up" or "carried".`);
  }

  const random = seededRandom(seed);
  return Array.from({ length: count }, (_, index) => {
    const distance = Math.min(index * spacing, spline.length);
    const parameter = spline.parameterAtDistance(distance);
    const { position, tangent, normal, binormal } =
      frame === "carried" ? spline.carriedFrameAt(parameter, up) : spline.frameAt(parameter, up);
    // The root spreads props evenly over the disc, where a plain draw would crowd its centre.
    const stray = jitter * Math.sqrt(random());
    const bearing = 2 * Math.PI * random();
    add(position, tangent, stray * Math.cos(bearing), position);
    add(position, binormal, stray * Math.sin(bearing) + offset, position);
    const variant = Math.floor(random() * variants);
    return { position, tangent, normal, binormal, distance, variant };
  });
}

function countProps({ length, isClosed }: Spline, spacing: number): number {
  const gaps = length / spacing;
  const count = isClosed ? Math.max(1, Math.round(gaps)) : Math.floor(gaps) + 1;
  if (count > MAX_OUTPUT_POINTS) {
    throw new SplineError(
      `a spacing of ${spacing} gives ${count} props, past the limit of 5,000,000; widen it.`,
    );
  }
  return count;
}
