import { removeComponent, removeEntity } from "bitecs";
import {
  FollowMode,
  Spline,
  addFollower,
  addLink,
  addMarker,
  addSpline,
  addTrailer,
  easing,
  getSpline,
  refreshSpline,
  stopPlugin,
  zonePlugin,
  setRoute,
  setSpline,
} from "../../../index.ts";
import { seededRandom } from "../../../src/core/random.ts";
import { Game } from "./game.ts";
import { unitChanges } from "./unit-changes.ts";
import { Simulator, headOf } from "./simulator.ts";
import {
  type Follower,
  type Link,
  type Marker,
  type Mode,
  type Path,
  type Thing,
  type Trailer,
  edgesOf,
  exitOf,
  lengthOf,
  openLinks,
  settled,
} from "./things.ts";
import { clockAt } from "./walk.ts";
import { linkInEmptyCycle } from "./ways.ts";

/** A change that the simulator has had, to be made to any number of real worlds. */
export type Change = (game: Game) => void;

export const UNIT_SEEDS = 1_000_000;

const MODES: Mode[] = ["once", "once", "loop", "pingPong"];
const BACK = 1.70158;
const DIP = (2 * BACK) / (3 * (BACK + 1));
const EASINGS = [
  { spec: "linear", bends: [0, 1] },
  { spec: "easeInQuad", bends: [0, 1] },
  { spec: "ease-in-out", bends: [0, 1] },
  { spec: "easeInBack", bends: [0, DIP, 1] },
  { spec: "easeOutBack", bends: [0, 1 - DIP, 1] },
] as const;
const COMPONENTS = {
  path: "SplinePath",
  marker: "PathMarker",
  link: "PathLink",
  zone: "PathZone",
  stop: "PathStop",
  follower: "PathFollower",
  trailer: "PathTrailer",
} as const;

/**
 * Random play. Even seeds keep to whole numbers and powers of two, so that followers stop exactly
 * on markers, links and ends. Odd seeds use curves and any numbers. Every third seed is in 3D.
 */
export class Script {
  readonly simulator: Simulator;
  readonly whole: boolean;
  readonly up?: number[];
  readonly #random: () => number;

  /** Whether it also plays with zones, stops, destinations and moves, as seeds from a million on do. */
  readonly hasUnits: boolean;
  /** Some go without, since zones notice every jump, and would hide one that the others missed. */
  readonly hasZones: boolean;

  /** `portable` leaves out roll and carried frames, which lockstep does not cover. */
  constructor(
    seed: number,
    readonly portable = false,
  ) {
    this.#random = seededRandom(Math.imul(seed, 0x2c1b3c6d));
    this.whole = seed % 2 === 0;
    this.hasUnits = seed >= UNIT_SEEDS;
    this.hasZones = this.hasUnits && seed % 5 > 1;
    this.up = seed % 3 === 0 ? [0, 0, 1] : undefined;
    this.simulator = new Simulator(this.up ?? [0, 0, -1]);
  }

  newGame(): Game {
    return new Game(this.up, [
      ...(this.hasUnits ? [stopPlugin] : []),
      ...(this.hasZones ? [zonePlugin] : []),
    ]);
  }

  chance(share: number): boolean {
    return this.#random() < share;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[Math.floor(this.#random() * items.length)];
  }

  dt(): number {
    if (this.chance(0.05)) return 0;
    return this.pick([0.25, 0.5, 1, 1, 4]) * (this.whole ? 1 : this.number(0.1, 1));
  }

  /** Up to `most` changes, then any that it takes to break the cycles of no length. */
  *changes(most: number): Generator<Change> {
    for (const follower of this.simulator.all("follower"))
      if (follower.torn) yield this.#remove(follower);
    for (let count = Math.floor(this.#random() * (most + 1)); count > 0; count--) {
      const change = this.#change();
      if (change) yield change;
    }
    for (let link; (link = linkInEmptyCycle(this.simulator.all("link")));) yield this.#remove(link);
  }

  #change(): Change | undefined {
    const { simulator } = this;
    const path = this.pick(simulator.all("path"));
    const follower = this.pick(simulator.all("follower"));
    const link = this.pick(simulator.all("link"));
    const trailer = this.pick(simulator.all("trailer"));
    const fewer = (kind: Thing["kind"], most: number) => simulator.all(kind).length < most;
    if (!path) return this.#addPath();
    if (this.hasUnits && this.chance(0.45)) return this.pick(unitChanges(this, path, follower))();
    return this.pick([
      () => (fewer("path", 4) ? this.#addPath() : undefined),
      () => (fewer("marker", 8) ? this.#addMarker(path) : undefined),
      () => (fewer("link", 6) ? this.#addLink(path) : undefined),
      () => (fewer("link", 6) ? this.#addLink(path) : undefined),
      () => (fewer("follower", 6) ? this.#addFollower(path) : undefined),
      () => (fewer("trailer", 4) && follower ? this.#addTrailer(follower, trailer) : undefined),
      () => this.#remove(this.pick(simulator.things)),
      () => (this.chance(0.5) ? this.#edit(path) : undefined),
      () => follower && this.#write(follower, path),
      () => follower && this.#write(follower, path),
      () => follower && this.#route(follower),
      () => link && this.set(link, "weight", this.pick([0, 0, 1, 3])),
      () => trailer && (this.chance(0.3) ? this.set(trailer, "gap", this.#gap()) : undefined),
    ])();
  }

  number(least: number, most: number): number {
    const value = least + this.#random() * (most - least);
    return this.whole ? 4 * Math.round(value / 4) + 0 : value;
  }

  place(path: Path): number {
    const length = lengthOf(path);
    const taken = [...path.markers, ...path.stops].map(({ distance }) => distance);
    taken.push(...path.links.map(exitOf), ...edgesOf(path));
    if (this.chance(0.4)) return Math.min(this.pick([0, length, ...taken]), length);
    return this.number(0, length);
  }

  #gap(): number {
    return this.number(0, 40);
  }

  #shape(): Spline {
    const corner = [this.number(-40, 40), this.number(-40, 40), this.up ? 8 : 0];
    const closed = this.chance(0.3);
    if (this.chance(0.08)) return Spline.polyline([corner, corner]);
    if (this.whole) {
      const side = this.pick([8, 16]);
      const [x, y, z] = corner;
      const square = [corner, [x + side, y, z], [x + side, y + side, z], [x, y + side, z]];
      return Spline.polyline(square.slice(0, closed ? 4 : this.pick([2, 3])), { closed });
    }
    // Points round a circle make no cusps, where an offset has no one right place.
    const points = [
      [1, 0],
      [0.5, 0.9],
      [-0.5, 0.9],
      [-1, 0],
      [0, -1],
    ]
      .slice(0, closed ? 5 : this.pick([2, 3, 5]))
      .map(([x, y]) => [
        corner[0] + x * this.number(15, 25),
        corner[1] + y * this.number(15, 25),
        this.up ? this.number(-5, 5) : 0,
      ]);
    if (this.chance(0.3)) return Spline.polyline(points, { closed, cornerRadius: 3 });
    const roll = () => (this.up && !this.portable ? this.number(-1, 1) : 0);
    const smooth = Spline.through(points, { closed }).points;
    return new Spline(
      smooth.map((point) => ({ ...point, roll: roll() })),
      closed,
    );
  }

  #addPath(): Change {
    const spline = this.#shape();
    const carried = !!this.up && !this.portable && this.chance(0.4);
    const path: Path = {
      kind: "path",
      spline,
      carried,
      markers: [],
      links: [],
      zones: [],
      stops: [],
    };
    this.simulator.things.push(path);
    return (game) =>
      addSpline(game.world, game.create(path), spline, { frame: carried ? "carried" : "up" });
  }

  #edit(path: Path): Change {
    const spline = (path.spline = this.#shape());
    for (const follower of this.simulator.all("follower")) {
      const way = [follower.left.path, ...follower.hops.map(({ from }) => from.path)];
      follower.blurred ||= follower.hops.length > 0 && way.includes(path);
    }
    if (this.chance(0.5)) return (game) => setSpline(game.world, game.id(path), spline);
    const numbers = spline.points.flatMap(({ position, tangentIn, tangentOut, roll }) => [
      ...[position, tangentIn, tangentOut].flatMap(({ x, y, z }) => [x, y, z]),
      roll,
    ]);
    return (game) => {
      // After a load, this is what brings the points in.
      getSpline(game.world, game.id(path));
      game.stage.SplinePath.points[game.id(path)] = Float64Array.from(numbers);
      game.stage.SplinePath.closed[game.id(path)] = Number(spline.isClosed);
      refreshSpline(game.world, game.id(path));
    };
  }

  #addMarker(path: Path): Change {
    const distance = this.place(path);
    const marker: Marker = { kind: "marker", path, distance };
    path.markers.push(marker);
    this.simulator.things.push(marker);
    return (game) =>
      addMarker(game.world, game.create(marker), { spline: game.id(path), distance });
  }

  #addLink(from: Path): Change {
    const to = this.pick(this.simulator.all("path"));
    const options = {
      ...(this.chance(0.5) && { fromDistance: this.place(from) }),
      ...(this.chance(0.4) && { toDistance: this.place(to) }),
      ...(this.chance(0.4) && { weight: this.pick([0, 0.5, 3]) }),
    };
    const defaults = { fromDistance: Infinity, toDistance: 0, weight: 1 };
    const link: Link = { kind: "link", from, to, ...defaults, ...options };
    from.links.push(link);
    this.simulator.things.push(link);
    return (game) =>
      addLink(game.world, game.create(link), { from: game.id(from), to: game.id(to), ...options });
  }

  #speed(): number {
    if (this.chance(0.1)) return this.pick([0, NaN, Infinity]);
    return this.#pace(4) * (this.chance(0.2) ? -1 : 1);
  }

  /** A wait turns distances into times, which stay exact only at speeds that are powers of two. */
  #pace(least: number): number {
    const speed = this.number(least, 32);
    return this.whole && this.hasUnits
      ? Math.sign(speed) * 2 ** (31 - Math.clz32(Math.abs(speed)))
      : speed;
  }

  #addFollower(path: Path): Change {
    const { spec, bends } = this.whole ? EASINGS[0] : this.pick(EASINGS);
    const duration = this.chance(0.2) ? this.pick([1, 2, 8]) : undefined;
    const options = {
      distance: this.chance(0.2) ? -this.number(0, 40) : this.place(path),
      ...(duration ? { duration, ease: spec } : { speed: this.#pace(-8) }),
      ...(this.chance(0.6) && { mode: this.pick(MODES) }),
      ...(this.chance(0.3) && { offset: this.number(-4, 4), height: this.number(-4, 4) }),
      ...(this.chance(0.3) && { seed: this.pick([0, 7, 123_456]) }),
      ...(this.hasUnits && this.chance(0.6) && { history: this.pick([12, 40, Infinity]) }),
    };
    const follower: Follower = {
      kind: "follower",
      path,
      speed: 1,
      direction: 1,
      mode: path.spline.isClosed ? "loop" : "once",
      offset: 0,
      height: 0,
      random: options.seed ?? this.simulator.followersAdded,
      resting: false,
      left: { path, distance: 0 },
      hops: [],
      history: 0,
      zones: [],
      ...options,
    };
    follower.left.distance = follower.distance = settled(follower);
    if (duration) {
      follower.timing = { duration, ease: easing(spec), bends: [...bends], clock: 0 };
      follower.timing.clock = clockAt(follower, follower.timing);
    }
    this.simulator.followersAdded++;
    this.simulator.things.push(follower);
    return (game) =>
      addFollower(game.world, game.create(follower), { spline: game.id(path), ...options });
  }

  #addTrailer(follower: Follower, other?: Trailer): Change | undefined {
    const leader = other && this.chance(0.5) ? other : follower;
    const head = headOf(leader);
    if (!head || head.path.gone) return undefined;
    const side = leader.kind === "trailer" ? leader.side : leader.direction;
    const gap = this.#gap();
    const trailer: Trailer = { kind: "trailer", leader, gap, side };
    this.simulator.things.push(trailer);
    return (game) => addTrailer(game.world, game.create(trailer), { leader: game.id(leader), gap });
  }

  /** Takes the entity, so that its id is reused at once, or only its component. */
  #remove(thing: Thing): Change {
    const orphans = this.simulator.remove(thing);
    const componentOnly = this.chance(0.2);
    return (game) => {
      const component = game.stage[COMPONENTS[thing.kind]];
      if (componentOnly) removeComponent(game.world, game.id(thing), component);
      else removeEntity(game.world, game.id(thing));
      for (const gone of [thing, ...orphans]) game.ids.delete(gone);
    };
  }

  set(thing: Thing, field: string, value: number): Change {
    Object.assign(thing, { [field]: value });
    return (game) => (game.stage[COMPONENTS[thing.kind]][field][game.id(thing)] = value);
  }

  #write(follower: Follower, path: Path): Change {
    const { timing } = follower;
    return this.pick<() => Change>([
      () => this.set(follower, "speed", timing ? this.pick([0, 0.5, 2, -1]) : this.#speed()),
      () => this.set(follower, "distance", this.place(follower.path)),
      () => this.set(follower, "distance", this.number(-40, 160)),
      () => this.set(follower, "direction", this.pick([1, 1, -1])),
      () => this.set(follower, this.pick(["offset", "height"]), this.number(-4, 4)),
      () => {
        const mode = (follower.mode = this.pick(MODES));
        follower.blurred ||= follower.hops.length > 0;
        return (game) => (game.stage.PathFollower.mode[game.id(follower)] = FollowMode[mode]);
      },
      () => {
        follower.path = path;
        if (follower.lost === "told") follower.lost = undefined;
        return (game) => (game.stage.PathFollower.spline[game.id(follower)] = game.id(path));
      },
    ])();
  }

  #route(follower: Follower): Change | undefined {
    if (follower.path.gone || follower.path !== follower.left.path) return undefined;
    if (follower.timing || follower.torn || follower.mode === "pingPong") return undefined;
    const paths = [follower.path];
    while (paths.length < 5 && this.chance(0.8)) {
      const link = this.pick(openLinks(paths.at(-1)!));
      if (link) paths.push(link.to);
    }
    follower.route = paths.slice(1);
    follower.goal = undefined;
    return (game) =>
      setRoute(
        game.world,
        game.id(follower),
        paths.map((path) => game.id(path)),
      );
  }
}

/** Set SEED to explore other games; the default keeps every run the same. */
export function seeds(first: number, count: number): number[] {
  return Array.from({ length: count }, (_, index) => Number(process.env.SEED ?? 0) + first + index);
}
