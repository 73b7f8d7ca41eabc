/*
 * The columns of every component but Tween. bitecs saves a component's enumerable fields in order
 * and refuses a snapshot with other fields, so nothing here may be added, removed or reordered.
 * New setup goes into a component's `stored` list, whose first number is its version.
 */
import { idColumn, listColumn, textColumn } from "./columns.ts";

/** The values of `PathFollower.mode`. */
export const FollowMode = { once: 0, loop: 1, pingPong: 2 } as const;

/** The bits of `PathFollower.flags`. They say which of a follower's lists hold anything. */
export const Flag = {
  /** It is at the end of its spline, and the markers there have fired. */
  arrived: 1,
  /** So has `"end"`. */
  ended: 2,
  /** `"lost"` is yet to fire. */
  lost: 4,
  routed: 8,
  timed: 16,
  trailed: 32,
} as const;

/** The first number of every `stored` list that this release writes. */
export const STORED_VERSION = 1;

/** A spline's control points. */
export interface SplinePathComponent {
  /**
   * Ten numbers a point: position, tangentIn, tangentOut and roll.
   * Call `refreshSpline` after writing here.
   */
  readonly points: Float64Array[];
  /** 1 for a closed spline and 0 for an open one. Call `refreshSpline` after writing here. */
  closed: Uint8Array;
  /** @internal 0 for up and 1 for carried. */
  frame: Uint8Array;
  /** @internal The world's count of added followers, as this spline last saw it. */
  followersAdded: Float64Array;
  /** @internal */
  name: (string | undefined)[];
  /** @internal The version, then a plain copy of the points. */
  stored: (number[] | undefined)[];
}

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
  /** @internal The setup of its picks at junctions. */
  random: Uint32Array;
  /** @internal Bits of `Flag`. */
  flags: Uint8Array;
  /** @internal The spline that the last step left it on. Another in `spline` is a jump. */
  lastSpline: Uint32Array;
  /** @internal Likewise its distance, if it is timed, leads trailers or rests at the end. */
  lastDistance: Float64Array;
  /** @internal Seconds into a timed follower's crossing. */
  time: Float64Array;
  /** @internal The splines that it has yet to enter. */
  route: (number[] | undefined)[];
  /** @internal The splines that a leader has left, newest first. */
  trail: (number[] | undefined)[];
  /** @internal The distances that go with `trail`. */
  legs: (number[] | undefined)[];
  /** @internal The saved form of a timed follower's easing. */
  ease: (string[] | undefined)[];
  /** @internal The version, then a timed follower's duration. */
  stored: (number[] | undefined)[];
}

/** A place on a spline that fires `"marker"` events. */
export interface PathMarkerComponent {
  spline: Uint32Array;
  distance: Float64Array;
  /** @internal Markers at one place fire in this order. */
  order: Float64Array;
  /** @internal */
  stored: (number[] | undefined)[];
}

/** A one-way join between two splines. */
export interface PathLinkComponent {
  from: Uint32Array;
  to: Uint32Array;
  /** Where it leaves `from`. `Infinity` is the end, wherever an edit moves that. */
  fromDistance: Float64Array;
  /** Where it joins `to`. */
  toDistance: Float64Array;
  /** Its share of the picks. 0 closes it. May be written at any time. */
  weight: Float64Array;
  /** @internal Links at one place are picked from in this order. */
  order: Float64Array;
  /** @internal */
  stored: (number[] | undefined)[];
}

/** An entity that keeps its gap behind a follower or another trailer. */
export interface PathTrailerComponent {
  /** The entity ahead, or 0 once it is lost. */
  leader: Uint32Array;
  /** Distance behind the leader, along the way that it took. May be written at any time. */
  gap: Float64Array;
  /** The spline that it is on. For reading. */
  spline: Uint32Array;
  /** Its distance on that spline. For reading. */
  distance: Float64Array;
  /** @internal 1 if it is nearer the start of the way than its leader, or else −1. */
  side: Int8Array;
  /** @internal `Flag.lost`. */
  flags: Uint8Array;
  /** @internal */
  stored: (number[] | undefined)[];
}

/** A camera on a track. Every field may be read and written at any time. */
export interface DollyComponent {
  /** The track's entity, or 0 once it is gone. */
  spline: Uint32Array;
  /** The entity that it watches, or 0 to head for `goal`. */
  target: Uint32Array;
  /** Where it is on the track. */
  distance: Float64Array;
  /** The distance that it heads for. With a target, each step sets this. */
  goal: Float64Array;
  /** Seconds in which it closes half of the way to its goal. 0 follows at once. */
  damping: Float64Array;
  /** Distance past the target's nearest point. */
  lookAhead: Float64Array;
  /** Units to the right of the track. */
  offset: Float64Array;
  /** Units above the track. */
  height: Float64Array;
  /** @internal The distance of the target's last nearest point. */
  nearest: Float64Array;
  /** @internal */
  stored: (number[] | undefined)[];
}

export interface PathComponents {
  readonly SplinePath: SplinePathComponent;
  readonly PathFollower: PathFollowerComponent;
  readonly PathMarker: PathMarkerComponent;
  readonly PathLink: PathLinkComponent;
  readonly PathTrailer: PathTrailerComponent;
  readonly Dolly: DollyComponent;
}

/** Only followers come in crowds, so the other components start empty and grow on demand. */
export function createPathComponents(capacity: number): PathComponents {
  const numbers = (length = 0): Float64Array => new Float64Array(length);
  const SplinePath = {
    closed: new Uint8Array(0),
    frame: new Uint8Array(0),
    followersAdded: numbers(),
    name: textColumn(),
    stored: listColumn("f64"),
  };
  return {
    // The serializers can't keep a typed array for each entity, so they must not see `points`.
    SplinePath: Object.defineProperty(SplinePath, "points", { value: [] }) as SplinePathComponent,
    PathFollower: {
      spline: idColumn(capacity),
      speed: numbers(capacity),
      distance: numbers(capacity),
      direction: new Int8Array(capacity),
      mode: new Uint8Array(capacity),
      offset: numbers(capacity),
      height: numbers(capacity),
      random: new Uint32Array(capacity),
      flags: new Uint8Array(capacity),
      lastSpline: idColumn(capacity),
      lastDistance: numbers(capacity),
      time: numbers(capacity),
      route: listColumn("ref"),
      trail: listColumn("ref"),
      legs: listColumn("f64"),
      ease: listColumn<string>("str"),
      stored: listColumn("f64"),
    },
    PathMarker: {
      spline: idColumn(0),
      distance: numbers(),
      order: numbers(),
      stored: listColumn("f64"),
    },
    PathLink: {
      from: idColumn(0),
      to: idColumn(0),
      fromDistance: numbers(),
      toDistance: numbers(),
      weight: numbers(),
      order: numbers(),
      stored: listColumn("f64"),
    },
    PathTrailer: {
      leader: idColumn(0),
      gap: numbers(),
      spline: idColumn(0),
      distance: numbers(),
      side: new Int8Array(0),
      flags: new Uint8Array(0),
      stored: listColumn("f64"),
    },
    Dolly: {
      spline: idColumn(0),
      target: idColumn(0),
      distance: numbers(),
      goal: numbers(),
      damping: numbers(),
      lookAhead: numbers(),
      offset: numbers(),
      height: numbers(),
      nearest: numbers(),
      stored: listColumn("f64"),
    },
  };
}
