import type { Codec } from "./codec.ts";
import { idColumn, listColumn, numberColumn } from "./columns.ts";
import type { ComponentDefinition } from "./definition.ts";
import * as Flag from "./follower-flags.ts";

/** The values of `PathFollower.mode`. */
export const FollowMode = { once: 0, loop: 1, pingPong: 2 } as const;

/** An entity that moves along a spline. Every field may be read and written at any time. */
export interface PathFollowerComponent {
  /** The spline's entity, or 0 once it is lost. */
  spline: Uint32Array;
  /** Units a second. For a follower with a `duration`, the rate of its time. */
  speed: Float64Array;
  /** Arc length from the start. Writing it is a jump, which fires nothing. */
  distance: Float64Array;
  /** 1 or −1: the way it faces. */
  direction: Int8Array;
  /** A `FollowMode`. */
  mode: Uint8Array;
  /** Units to the right of the path. */
  offset: Float64Array;
  /** Units above the path. */
  height: Float64Array;
  /** @internal The state of the random generator that picks its links. */
  random: Uint32Array;
  /** @internal The bits in follower-flags.ts. */
  flags: Uint8Array;
  /** @internal The spline that the last step left it on. Another in `spline` is a jump. */
  lastSpline: Uint32Array;
  /** @internal The distance that the last step left it at, if it leads trailers or has a flag that needs it. */
  lastDistance: Float64Array;
  /** @internal Seconds into a timed follower's motion, or that another has stood at a stop. */
  time: Float64Array;
  /** @internal The splines that it has yet to enter. A destination is on the last. */
  route: (number[] | undefined)[];
  /** @internal The splines that it has left, newest first. */
  trail: (number[] | undefined)[];
  /** @internal The distances that go with `trail`. */
  legs: (number[] | undefined)[];
  /** @internal The saved form of a timed follower's easing. */
  ease: (string[] | undefined)[];
  /** @internal The version, then a timed follower's duration, then the cells in follower-extras.ts. */
  stored: (number[] | undefined)[];
}

/** What a follower with a duration keeps in its lists. */
export interface SavedMotion {
  readonly duration: number;
  /** An easing that was given as a function has no saved form. */
  readonly ease: string | undefined;
}

/** Version 2 only adds cells, which follower-extras.ts reads. */
function readMotion(
  { flags, stored, ease, time, route, trail, legs }: PathFollowerComponent,
  entity: number,
): SavedMotion | null | undefined {
  const flagged = flags[entity];
  if (flagged & Flag.routed && !route[entity]) return undefined;
  if (flagged & Flag.trailed && legs[entity]?.length !== 2 + 2 * (trail[entity]?.length ?? NaN)) {
    return undefined;
  }
  if (!(flagged & Flag.timed)) return null;
  const duration = stored[entity]?.[1] ?? NaN;
  const isSound = duration > 0 && duration < Infinity && time[entity] <= duration;
  return isSound && ease[entity] ? { duration, ease: ease[entity][0] } : undefined;
}

/** The state is a timed follower's duration and easing, or `null` for any other. */
export const PATH_FOLLOWER_CODEC: Codec<PathFollowerComponent, SavedMotion | null> = {
  readers: [readMotion, readMotion],
  write({ stored, ease }, entity, motion): void {
    if (!motion) return;
    stored[entity] = [1, motion.duration];
    ease[entity] = motion.ease === undefined ? [] : [motion.ease];
  },
};

export const PATH_FOLLOWER: ComponentDefinition<PathFollowerComponent> = {
  name: "PathFollower",
  createColumns: () => ({
    spline: idColumn(),
    speed: numberColumn(),
    distance: numberColumn(),
    direction: new Int8Array(0),
    mode: new Uint8Array(0),
    offset: numberColumn(),
    height: numberColumn(),
    random: new Uint32Array(0),
    flags: new Uint8Array(0),
    lastSpline: idColumn(),
    lastDistance: numberColumn(),
    time: numberColumn(),
    route: listColumn("ref"),
    trail: listColumn("ref"),
    legs: listColumn("f64"),
    ease: listColumn<string>("str"),
    stored: listColumn("f64"),
  }),
  references: [
    {
      field: "spline",
      to: ["SplinePath"],
      recheckOnReuse: true,
      onCleared: ({ flags }, entity) => (flags[entity] |= Flag.lost),
    },
    { field: "lastSpline", to: ["SplinePath"] },
    { field: "route", to: ["SplinePath"] },
    { field: "trail", to: ["SplinePath"] },
  ],
  internalFields: ["flags", "lastSpline", "time"],
  onRemove: ({ flags }, entity) => (flags[entity] = 0),
};
