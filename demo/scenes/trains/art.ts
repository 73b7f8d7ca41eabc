/* Rolling stock is centred on its entity and faces +X. What is white takes its train's colour. */
import { GraphicsContext, type Texture } from "pixi.js";
import { paintedTexture } from "../../painted-texture.ts";

export const TRACK_WIDTH = 26;

const INK = { color: 0x1b1f27, width: 1.5 };

function body(): GraphicsContext {
  const coupling = new GraphicsContext().rect(-28, -2, 8, 4).fill(INK.color);
  return coupling.roundRect(-22, -11, 44, 22, 4).fill(0xffffff).stroke(INK);
}

function engine(): GraphicsContext {
  const shape = body().poly([22, -10, 30, 0, 22, 10]).fill(0x555555).stroke(INK);
  shape.roundRect(-8, -7, 29, 14, 6).fill(0xaaaaaa).stroke(INK);
  shape.roundRect(-22, -12, 16, 24, 3).fill(0x444444).stroke(INK);
  return shape.circle(14, 0, 4.5).fill(INK.color).circle(2, 0, 3).fill(0xffffff);
}

function coach(): GraphicsContext {
  const shape = body().roundRect(-19, -6, 38, 12, 4).fill(0xcccccc);
  for (const x of [-14, -3, 8]) shape.rect(x, -2, 6, 4).fill(0x777777);
  return shape;
}

function truck(): GraphicsContext {
  const shape = body().rect(-18, -7, 36, 14).fill(0x333333);
  for (const x of [-13, -5, 4, 12]) shape.circle(x, (x % 2) * 2, 4).fill(0x666666);
  return shape;
}

export const ENGINE: GraphicsContext = engine();
export const COACH: GraphicsContext = coach();
export const TRUCK: GraphicsContext = truck();
export const LAMP: GraphicsContext = new GraphicsContext()
  .circle(0, 0, 9)
  .fill(INK.color)
  .circle(0, 0, 6)
  .fill(0xffffff);

export function sleepersTexture(): Texture {
  return paintedTexture(32, 64, (context) => {
    context.fillStyle = "#5b4330";
    context.fillRect(9, 2, 14, 60);
  });
}

export function railsTexture(): Texture {
  return paintedTexture(1, 64, (context) => {
    context.fillStyle = "#e3e7ee";
    for (const y of [13, 45]) context.fillRect(0, y, 1, 6);
  });
}
