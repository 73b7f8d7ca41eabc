/* A black 600 × 400 canvas above a text field, with the libraries and a world on `window`. */
import * as bitecs from "bitecs";
import * as core from "../../../index.ts";
import * as views from "../../../systems/pixi/index.ts";
import * as pixi from "pixi.js";

const app = new pixi.Application();
await app.init({ width: 600, height: 400, background: 0, antialias: true });
app.canvas.style.display = "block";
document.body.append(app.canvas, document.createElement("input"));

const world = bitecs.createWorld();
const position = { x: new Float32Array(200), y: new Float32Array(200) };
const components = core.setupSplines(world, { position, angle: new Float32Array(200) });

const stage = {
  ...core,
  ...views,
  ...components,
  bitecs,
  pixi,
  app,
  world,
  position,
  camera: app.stage.addChild(new pixi.Container()),

  /** A spline entity along straight lines, from x, y, x, y… */
  addLine(...numbers: number[]) {
    const entity = bitecs.addEntity(world);
    core.addSpline(world, entity, stage.line(...numbers));
    return entity;
  },

  line(...numbers: number[]) {
    const count = numbers.length / 2;
    return core.Spline.polyline(
      Array.from({ length: count }, (_, at) => numbers.slice(at * 2, at * 2 + 2)),
    );
  },

  /** A texture of upright stripes, each 10 wide and 10 high. */
  stripes(...colors: string[]) {
    const canvas = Object.assign(document.createElement("canvas"), {
      width: colors.length * 10,
      height: 10,
    });
    const context = canvas.getContext("2d")!;
    colors.forEach((color, at) =>
      Object.assign(context, { fillStyle: color }).fillRect(at * 10, 0, 10, 10),
    );
    return pixi.Texture.from(canvas);
  },
};

declare global {
  /** Tests may keep things of their own on it. */
  const s: typeof stage & Record<string, any>;
}
Object.assign(window, { s: stage });
