/* Every shape is centred on its entity and faces +X. */
import { GraphicsContext } from "pixi.js";
import { TOWER_RADIUS } from "./rules.ts";

const INK = { color: 0x22262e, width: 2 };
const SHADOW = { color: 0, alpha: 0.25 };
const STONE = 0xaab0ba;
const DARK_STONE = 0x737b89;

const shape = (): GraphicsContext => new GraphicsContext();

function creep(color: number, length: number, width: number): GraphicsContext {
  const body = shape().ellipse(0, 0, length, width).fill(color).stroke(INK);
  for (const y of [-0.42 * width, 0.42 * width]) {
    body.circle(length * 0.4, y, 3.6).fill(0xffffff);
    body.circle(length * 0.4 + 1.2, y, 1.8).fill(INK.color);
  }
  return body;
}

function turret(x: number, y: number, radius: number, on: GraphicsContext): GraphicsContext {
  on.circle(x, y, radius).fill(STONE).stroke(INK);
  return on.circle(x, y, radius * 0.7).fill(DARK_STONE);
}

function keep(): GraphicsContext {
  const walls = shape().roundRect(-38, -36, 88, 88, 12).fill(SHADOW);
  walls.rect(-34, -34, 68, 68).fill(STONE).stroke(INK).rect(-25, -25, 50, 50).fill(DARK_STONE);
  for (const x of [-33, 33]) for (const y of [-33, 33]) turret(x, y, 13, walls);
  walls.rect(-17, -17, 34, 34).fill(0x3f74d6).stroke(INK);
  return walls.poly([-16, 16, 0, 0, 16, -16, 16, 16]).fill(0x2f57a6);
}

function cave(): GraphicsContext {
  const rocks = shape().circle(-6, 5, 44).fill(SHADOW);
  rocks.roundPoly(-10, 0, 46, 7, 8).fill(DARK_STONE).stroke(INK);
  rocks.roundPoly(-22, -6, 24, 5, 6).fill(0x8a92a0);
  return rocks.roundRect(-4, -22, 38, 44, 16).fill(0x14161c);
}

function spikes(): GraphicsContext {
  const plate = shape().roundRect(-16, -16, 32, 32, 6).fill(0x6b5136);
  for (const x of [-7, 7]) {
    for (const y of [-7, 7]) plate.star(x, y, 4, 8, 3).fill(0xeef1f5);
  }
  return plate;
}

/** In the order of `CREEPS`. */
export const CREEP_SHAPES: GraphicsContext[] = [
  creep(0xe5484d, 12, 11),
  creep(0xff9f2e, 13, 8),
  creep(0xa463e0, 16, 16),
  creep(0xb6f04a, 14, 15),
  creep(0xb6f04a, 9, 9),
];

/** In the order of `TOWERS`, as are the next two. */
export const TOWER_COLORS: number[] = [0xffc46b, 0x9fe6ff, 0xffffff];
export const GUNS: GraphicsContext[] = [
  shape().roundRect(0, -5, 28, 10, 2).fill(0x39404d).stroke(INK).circle(0, 0, 11).fill(0x39404d),
  shape().poly([26, 0, 0, 11, -13, 0, 0, -11]).fill(TOWER_COLORS[1]).stroke(INK),
  shape().poly([-12, -5, 24, -14, 24, 14, -12, 5]).fill(TOWER_COLORS[2]).stroke(INK),
];
export const SHOTS: GraphicsContext[] = [
  shape().circle(0, 0, 5).fill(INK.color),
  shape().star(0, 0, 6, 8, 3).fill(0xe4f8ff),
  shape().circle(0, 0, 8).stroke({ color: 0xffffff, width: 3 }),
];

const TOWER_SHADOW = shape().circle(3, 4, TOWER_RADIUS).fill(SHADOW);
export const TOWER: GraphicsContext = turret(0, 0, TOWER_RADIUS, TOWER_SHADOW);
export const RANK: GraphicsContext = shape().star(0, 0, 5, 8, 4).fill(0xffc46b).stroke(INK);
export const KEEP: GraphicsContext = keep();
export const CAVE: GraphicsContext = cave();
export const SPIKE_PLATE: GraphicsContext = spikes();
export const ICE: GraphicsContext = shape().poly([-19, 0, -9, -17, 9, -17, 19, 0, 9, 17, -9, 17]);
ICE.fill({ color: TOWER_COLORS[1], alpha: 0.65 });

export const GATE_POST: GraphicsContext = turret(0, 0, 11, shape()).circle(0, 0, 7).fill(0xffe600);
/** Hinged at the origin. */
export const GATE_LEAF: GraphicsContext = shape().rect(0, -5, 31, 10).fill(0x8a4f24).stroke(INK);

/** These two are white, to be tinted and scaled. */
export const BAR: GraphicsContext = shape().rect(0, 0, 1, 4).fill(0xffffff);
export const DISC: GraphicsContext = shape()
  .circle(0, 0, 100)
  .fill({ color: 0xffffff, alpha: 0.3 });
DISC.stroke({ color: 0xffffff, width: 2 });
