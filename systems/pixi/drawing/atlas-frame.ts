import type { Texture } from "pixi.js";
import type { Trim } from "../../../src/ribbon/tiles.ts";

/** What a packer kept of a frame, or `undefined` if it kept it all. Beyond that lie other frames. */
export function trimOf({ trim, orig }: Texture): Trim | undefined {
  if (!trim) return undefined;
  return {
    left: trim.left / orig.width,
    top: trim.top / orig.height,
    right: trim.right / orig.width,
    bottom: trim.bottom / orig.height,
  };
}

/**
 * Draws texture coordinates in from the sides of an atlas's frame. Smoothing reads half a pixel
 * further, and a ribbon would stretch that trace of the next frame into a stripe.
 */
export function keepInsideFrame(uvs: Float32Array, texture: Texture): void {
  const [marginU, marginV] = marginsOf(texture);
  if (marginU === 0) return;
  const { left = 0, top = 0, right = 1, bottom = 1 } = trimOf(texture) ?? {};
  for (let at = 0; at < uvs.length; at += 2) {
    uvs[at] = inset(uvs[at], left, right, marginU);
    uvs[at + 1] = inset(uvs[at + 1], top, bottom, marginV);
  }
}

/** Equal for two textures if one mesh suits both, as it does most frames of an animation. */
export function frameKeyOf(texture: Texture): string {
  return JSON.stringify([trimOf(texture), marginsOf(texture)]);
}

function marginsOf({ frame, source, orig }: Texture): [number, number] {
  if (frame.width >= source.width && frame.height >= source.height) return [0, 0];
  const margin = (source.scaleMode === "nearest" ? 0.02 : 0.5) / source.resolution;
  return [margin / orig.width, margin / orig.height];
}

function inset(value: number, low: number, high: number, margin: number): number {
  return value + (margin * (low + high - 2 * value)) / (high - low);
}
