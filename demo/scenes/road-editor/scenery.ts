import { Spline, placeAlong } from "bitecs-splines";
import { FollowerParticles, SplineRibbon } from "bitecs-splines/pixi";
import { Container, Sprite, type Texture } from "pixi.js";
import type { Placement } from "../../extent.ts";
import { carTexture, paintedTexture } from "../../painted-texture.ts";
import { laidFlat } from "../../plan-view.ts";
import { Landscape } from "./landscape.ts";
import { MAP } from "./map.ts";
import { ROAD_WIDTH, Traffic } from "./traffic.ts";

const RIVER_WIDTH = 34;
const VERGE = 33;
/** The scenery of a path with more points follows a copy with this many, as it is rebuilt at each move. */
const MOST_POINTS = 1000;
const TREE_TINTS = [0x3f8a48, 0x2f7044, 0x6ba446, 0x4d9660, 0xd19a3e];

/** All that follows from the two paths: the ground, the water, the asphalt, the trees and the cars. */
export class Scenery extends Container {
  readonly #landscape = new Landscape();
  readonly #water: SplineRibbon;
  readonly #shadow: SplineRibbon;
  readonly #asphalt: SplineRibbon;
  readonly #trees = new Container<Sprite>();
  readonly #treeTexture = treeTexture();
  readonly #traffic: Traffic;
  readonly #cars: FollowerParticles;
  #followed: readonly unknown[] = [];

  constructor(road: Spline, river: Spline, placement: Placement) {
    super();
    const [way, stream] = [onMap(road, placement), onMap(river, placement)];
    this.#water = new SplineRibbon(stream, { width: RIVER_WIDTH, texture: waterTexture() });
    this.#shadow = new SplineRibbon(way, { width: ROAD_WIDTH + 3 });
    Object.assign(this.#shadow, { tint: 0, alpha: 0.22, x: 2, y: 3 });
    this.#asphalt = new SplineRibbon(way, { width: ROAD_WIDTH, texture: asphaltTexture() });
    this.#traffic = new Traffic(way);
    const { world, tints } = this.#traffic;
    this.#cars = new FollowerParticles(world, { texture: carTexture(), particleScale: 0.3, tints });
    this.addChild(
      this.#landscape,
      this.#water,
      this.#shadow,
      this.#asphalt,
      this.#trees,
      this.#cars,
    );
  }

  /** It does nothing until one of the three is another. */
  follow(road: Spline, river: Spline, placement: Placement): void {
    const given = [road, river, placement];
    if (given.every((each, index) => each === this.#followed[index])) return;
    this.#followed = given;
    this.#rebuild(onMap(road, placement), onMap(river, placement));
  }

  update(dt: number): void {
    this.#traffic.update(dt);
    this.#cars.update();
  }

  #rebuild(road: Spline, river: Spline): void {
    this.#landscape.carve(road, river);
    this.#water.update(river);
    this.#shadow.update(road);
    this.#asphalt.update(road);
    this.#traffic.setRoad(road);
    this.#plantTrees(road, river);
  }

  #plantTrees(road: Spline, river: Spline): void {
    const planting = { spacing: 30, up: [0, 0, -1], jitter: 6, variants: TREE_TINTS.length };
    const spots = [-1, 1]
      .flatMap((side) => placeAlong(road, { ...planting, offset: side * VERGE, seed: side }))
      .filter(({ position: { x, y } }) => x > 0 && y > 0 && x < MAP.max.x && y < MAP.max.y)
      .filter(({ position }) => road.distanceTo(position) > 25 && river.distanceTo(position) > 34);
    const trees = this.#trees;
    while (trees.children.length > spots.length) trees.children.at(-1)!.destroy();
    spots.forEach(({ position, variant }, index) => {
      const tree =
        trees.children[index] ??
        trees.addChild(new Sprite({ texture: this.#treeTexture, anchor: 0.44 }));
      tree.position.copyFrom(position);
      tree.tint = TREE_TINTS[variant];
      tree.scale.set(0.42 - variant * 0.025);
    });
  }
}

function onMap(path: Spline, placement: Placement): Spline {
  const flat = laidFlat(path, placement);
  if (flat.points.length <= MOST_POINTS || flat.length === 0) return flat;
  return Spline.through(flat.sample(MOST_POINTS), { closed: flat.isClosed });
}

function asphaltTexture(): Texture {
  return paintedTexture(64, 64, (context) => {
    context.fillStyle = "#3b4048";
    context.fillRect(0, 0, 64, 64);
    context.fillStyle = "#d9dde2";
    context.fillRect(0, 3, 64, 2);
    context.fillRect(0, 59, 64, 2);
    context.fillRect(16, 31, 32, 2);
  });
}

function waterTexture(): Texture {
  return paintedTexture(256, 64, (context) => {
    const depth = context.createLinearGradient(0, 0, 0, 64);
    ["#8fd0dc", "#3f97c6", "#2f80b8", "#3f97c6", "#8fd0dc"].forEach((color, stop) =>
      depth.addColorStop(stop / 4, color),
    );
    context.fillStyle = depth;
    context.fillRect(0, 0, 256, 64);
    context.fillStyle = "#ffffff40";
    for (let ripple = 0; ripple < 6; ripple++) {
      context.fillRect(6 + ripple * 41, 14 + ((ripple * 23) % 36), 34, 2);
    }
  });
}

function treeTexture(): Texture {
  return paintedTexture(64, 64, (context) => {
    const disc = (color: string, centre: number, radius: number): void => {
      context.fillStyle = color;
      context.beginPath();
      context.arc(centre, centre, radius, 0, 2 * Math.PI);
      context.fill();
    };
    disc("#0005", 37, 24);
    disc("#bbb", 28, 25);
    disc("#fff", 24, 18);
  });
}
