import type { Spline } from "../../../index.ts";

/** The simulator's things point at each other directly, so it has no ids to get wrong. */
export interface Path {
  kind: "path";
  spline: Spline;
  carried: boolean;
  markers: Marker[];
  /** The links that leave it, oldest first. */
  links: Link[];
  zones: Zone[];
  stops: Stop[];
  gone?: boolean;
}

export interface Marker {
  kind: "marker";
  path: Path;
  distance: number;
}

export interface Zone {
  kind: "zone";
  path: Path;
  from: number;
  to: number;
  speedScale: number;
}

export interface Stop {
  kind: "stop";
  path: Path;
  distance: number;
  wait: number;
}

/** A link as it was when a way was planned. It may be gone by now. */
export type Leg = Pick<Link, "to" | "fromDistance" | "toDistance">;

export interface Goal extends Place {
  legs: Leg[];
  arrived?: boolean;
}

export interface Link {
  kind: "link";
  from: Path;
  to: Path;
  fromDistance: number;
  toDistance: number;
  weight: number;
}

export interface Place {
  path: Path;
  distance: number;
}

export interface Timing {
  duration: number;
  ease: (time: number) => number;
  /** From 0 to 1, the times between which the easing only rises or only falls. */
  bends: number[];
  clock: number;
}

export type Mode = "once" | "loop" | "pingPong";

export interface Follower extends Place {
  kind: "follower";
  speed: number;
  direction: number;
  mode: Mode;
  offset: number;
  height: number;
  random: number;
  timing?: Timing;
  /** The splines that are still to come. */
  route?: Path[];
  goal?: Goal;
  history: number;
  /** The zones that it has entered and not left. */
  zones: Zone[];
  /** Seconds that it has stood at a stop, whose links and end are yet to come. */
  stood?: number;
  /** It was knocked back against the gate that it stands on. */
  isPastGate?: boolean;
  /** It is at the end and the markers there have fired, but `"end"` has not. */
  held?: boolean;
  /** It has already arrived at the end where it stands. */
  resting: boolean;
  /** Where the last step left it. Any other place is a jump. */
  left: Place;
  /** The links and seams that it crossed while it had trailers or a history. */
  hops: { from: Place; landing: number; seam?: boolean }[];
  /** An edit or a new mode has changed the way that it came, so its trailers have no one right place. */
  blurred?: boolean;
  /** The rules leave its step open, as when its route has two ways of the same length. */
  torn?: boolean;
  /** `"lost"` is due, or has fired. */
  lost?: "due" | "told";
  gone?: boolean;
}

export interface Trailer {
  kind: "trailer";
  leader: Follower | Trailer;
  gap: number;
  /** 1 if it is toward the start from its leader, and −1 if toward the end. */
  side: number;
  lost?: "due" | "told";
  gone?: boolean;
}

export type Thing = Path | Marker | Link | Zone | Stop | Follower | Trailer;

export interface Happening {
  type: string;
  path?: Path;
  marker?: Marker;
  zone?: Zone;
  direction: number;
  time: number;
}

export const lengthOf = (path: Path): number => path.spline.length;
export const clamp = (path: Path, distance: number): number =>
  Math.min(Math.max(distance, 0), lengthOf(path));
export const exitOf = (link: Link): number => clamp(link.from, link.fromDistance);
export const landingOf = (link: Link): number => clamp(link.to, link.toDistance);
export const openLinks = (path: Path): Link[] => path.links.filter(({ weight }) => weight > 0);

/** For a follower that loops, the two ends are one place. */
export function samePlace(
  { path, distance, mode }: Place & { mode: Mode },
  other: number,
): boolean {
  const isEnd = (place: number) => place === 0 || place === lengthOf(path);
  return distance === other || (mode === "loop" && isEnd(distance) && isEnd(other));
}

export function zonesAt(path: Path, distance: number): Zone[] {
  return path.zones.filter((zone) => {
    const [from, to] = [clamp(path, zone.from), clamp(path, zone.to)];
    if (from <= to) return distance >= from && distance <= to;
    return path.spline.isClosed && distance >= 0 && (distance >= from || distance <= to);
  });
}

export const edgesOf = (path: Path): number[] =>
  path.zones.flatMap(({ from, to }) => [clamp(path, from), clamp(path, to)]);

export const stopsUnder = (follower: Place & { mode: Mode }): Stop[] =>
  follower.path.stops.filter((stop) => samePlace(follower, clamp(stop.path, stop.distance)));

export const waitUnder = (follower: Place & { mode: Mode }): number =>
  Math.max(0, ...stopsUnder(follower).map(({ wait }) => wait));

/** The way that its own speed takes it. */
export const ownSign = ({ speed, direction }: Follower): number =>
  speed < 0 ? -direction : direction;

/** Where the follower's distance belongs after a jump or an edit. */
export function settled({ path, distance, mode, stood, goal, left }: Follower): number {
  const isHeld =
    (stood !== undefined || goal?.arrived) && left.path === path && left.distance === distance;
  if (isHeld) return clamp(path, distance);
  if (mode === "once" && distance < 0) return distance;
  return mode === "loop" ? wrapped(path, distance) : clamp(path, distance);
}

export function wrapped(path: Path, distance: number): number {
  const length = lengthOf(path);
  if (length === 0 || distance === length) return clamp(path, distance);
  return distance - length * Math.floor(distance / length);
}
