/* A crowd beside the sprites that it should look like, each on a renderer of the kind in the address. */
import * as bitecs from "bitecs";
import * as pixi from "pixi.js";
import * as core from "../../../index.ts";
import { FollowerCrowd } from "../../../systems/pixi/index.ts";

const SIZE = 300;
const IDS = 3000;

/** Four frames of uneven colours: two plain, one trimmed, and one packed on its side with an anchor. */
function atlas() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 128, height: 32 });
  const context = canvas.getContext("2d")!;
  for (let cell = 0; cell < 16; cell++) {
    context.fillStyle = `hsla(${cell * 67}, 100%, 65%, ${cell % 3 ? 1 : 0.6})`;
    context.fillRect(16 * (cell % 8), 12 * (cell >> 3), 16, 20);
  }
  const { source } = pixi.Texture.from(canvas);
  const box = (x, y, width, height) => new pixi.Rectangle(x, y, width, height);
  return [
    { frame: box(2, 2, 28, 18) },
    { frame: box(34, 4, 20, 24) },
    { frame: box(68, 2, 22, 16), orig: box(0, 0, 40, 30), trim: box(15, 3, 22, 16) },
    {
      frame: box(100, 2, 18, 28),
      orig: box(0, 0, 28, 18),
      rotate: 2,
      defaultAnchor: { x: 0.2, y: 1 },
    },
  ].map((options) => new pixi.Texture({ source, ...options }));
}

async function open(preference: "webgl" | "webgpu", objects = false) {
  const app = new pixi.Application();
  await app.init({ width: SIZE, height: SIZE, background: 0x102030, preference, autoStart: false });
  document.body.replaceChildren(app.canvas);
  const world = bitecs.createWorld();
  const position = objects ? [] : { x: new Float32Array(IDS), y: new Float64Array(IDS) };
  const angle = new Float32Array(IDS);
  const { PathFollower } = core.setupSplines(world, { position, angle });
  const road = bitecs.addEntity(world);
  core.addSpline(
    world,
    road,
    core.Spline.ellipse({ center: [150, 150], radiusX: 110, radiusY: 80 }),
  );
  const camera = app.stage.addChild(new pixi.Container());
  const textures = atlas();
  const looks = { frames: new Uint8Array(IDS), tints: new Uint32Array(IDS), scales: [] };

  const scene = {
    bitecs,
    pixi,
    FollowerCrowd,
    app,
    world,
    PathFollower,
    camera,
    textures,
    looks,
    cars: [],

    /** Adds cars, each after `gap` other entities. */
    addCars(count: number, gap = 0) {
      for (let left = count; left > 0; left--) {
        for (let other = 0; other < gap; other++) bitecs.addEntity(world);
        const car = bitecs.addEntity(world);
        const index = scene.cars.push(car);
        core.addFollower(world, car, {
          spline: road,
          distance: 47 * index,
          speed: 30,
          offset: (index * 13) % 40,
        });
        looks.frames[car] = index % 4;
        looks.tints[car] = [0xffffff, 0xff8040, 0x40c0ff][index % 3];
        if (index % 5) looks.scales[car] = 0.5 + (index % 4) / 3;
      }
    },

    step: (dt: number) => void core.followSystem(world, dt),

    show(options) {
      scene.options = { textures, ...options };
      scene.crowd = camera.addChild(new FollowerCrowd(world, scene.options));
      scene.sprites = camera.addChild(new pixi.Container());
    },

    /** Draws the crowd, or else a sprite for each of its entities. */
    draw(asSprites: boolean) {
      const { frames, tints, scales, query = [PathFollower] } = scene.options;
      for (const sprite of scene.sprites.removeChildren()) sprite.destroy();
      for (const id of [...bitecs.query(world, query)].sort((a, b) => a - b)) {
        const texture = textures[Math.min(frames?.[id] ?? 0, 3)];
        const [x, y] = objects
          ? [position[id].x, position[id].y]
          : [position.x[id], position.y[id]];
        const look = {
          tint: tints?.[id] ?? 0xffffff,
          scale: scales?.[id] ?? 1,
          rotation: angle[id],
        };
        scene.sprites.addChild(
          new pixi.Sprite({ texture, anchor: texture.defaultAnchor ?? 0.5, x, y, ...look }),
        );
      }
      scene.crowd.update();
      scene.crowd.visible = !asSprites;
      scene.sprites.visible = asSprites;
      app.render();
    },
  };
  Object.assign(window, { s: scene });
  return app.renderer.name;
}

Object.assign(window, { openCrowd: open });
