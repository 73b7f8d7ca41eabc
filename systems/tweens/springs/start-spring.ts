import type { World } from "bitecs";
import { checkObject, checkPositive, refuse } from "../../../src/core/checks.ts";
import { type OptionNames, checkNames } from "../../../src/core/option-names.ts";
import { IS_DEVELOPMENT } from "../../../src/core/warnings.ts";
import { tweenExtensions } from "../extensions.ts";
import type { TweenHandle } from "../handle.ts";
import { FROM, TO } from "../plan/clip-values.ts";
import { SHARED_OPTIONS, extend } from "../plan/option-names.ts";
import { planTween } from "../plan/plan.ts";
import type { TweenSpec } from "../plan/specs.ts";
import { type FieldTrack, fieldTracksOf } from "../records.ts";
import { start } from "../start.ts";
import { tweenRuntimeOf } from "../tween-runtime.ts";
import { settlingPhase } from "./oscillator.ts";
import { springNumbers, springOn, springShape } from "./spring-shape.ts";

/** What `startSpring` takes. It has a tween's targets, values, `delay`, `stagger` and callbacks. */
export interface SpringSpec<Target = number | object> extends Omit<
  TweenSpec<Target>,
  | "duration"
  | "ease"
  | "repeat"
  | "repeatDelay"
  | "yoyo"
  | "keyframes"
  | "times"
  | "easeEach"
  | "motionPath"
> {
  /** The seconds that one swing would take with no damping: above 0, and 0.5 by default. */
  duration?: number;
  /** One less the damping ratio, between -1 and 1. The default, 0, is the quickest with no overshoot. */
  bounce?: number;
}

const SPRING_OPTIONS: OptionNames = /* @__PURE__ */ extend(SHARED_OPTIONS, {
  call: "startSpring",
  names: "target to from by duration bounce stagger blend",
  synonyms: {
    stiffness: "duration",
    tension: "duration",
    damping: "bounce",
    friction: "bounce",
    ease: "bounce",
  },
});

tweenExtensions.loadSpring = springShape;

/**
 * Pulls fields to their goals on a damped spring. It keeps the velocity of any spring that it takes a
 * field from, so it may be started again in every frame. It finishes exactly on `to`, once its swing has
 * died down to a hundred-thousandth. It can't be sought, restarted or reversed.
 */
export function startSpring<Target extends number | object>(
  world: World,
  options: SpringSpec<Target>,
): TweenHandle {
  const runtime = tweenRuntimeOf(world);
  if (IS_DEVELOPMENT) checkNames(options, SPRING_OPTIONS);
  const { duration = 0.5, bounce = 0 } = checkObject(options, "options");
  checkPositive(duration, "duration");
  if (!(typeof bounce === "number" && Math.abs(bounce) < 1))
    refuse("bounce", bounce, "a number above -1 and below 1");
  const damping = 1 - bounce;
  const lastPhase = settlingPhase(damping);
  const { target, to, from, by, stagger, blend, delay, clock, name, save } = options;
  const seconds = duration * (lastPhase / (2 * Math.PI));
  const spec = {
    target,
    to,
    from,
    by,
    stagger,
    blend,
    delay,
    clock,
    name,
    save,
    duration: seconds,
  };
  const playback = planTween(runtime, spec);
  const fieldTracks = playback.tracks.flatMap(fieldTracksOf);
  for (const each of fieldTracks) {
    const shape = springShape(each, springNumbers(each, damping, lastPhase));
    each.shapes = each.track.clips.map(() => shape);
  }
  if (playback.end === seconds && !options.paused && fieldTracks.every(isAtRest))
    playback.time = seconds;
  return start(playback, options);
}

/** A spring whose fields already rest on their goals has settled. */
function isAtRest(fieldTrack: FieldTrack): boolean {
  const { field, values } = fieldTrack;
  return (
    Number.isNaN(values[FROM]) && !springOn(fieldTrack) && field.accessor.read(field) === values[TO]
  );
}
