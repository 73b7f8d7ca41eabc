import { type Container, Texture } from "pixi.js";
import type { Outputs } from "../../components/outputs.ts";
import { checkInteger, checkObject, refuse } from "../../src/core/checks.ts";
import { SplineError } from "../../src/core/spline-error.ts";

export function checkTexture(texture: Texture, name = "texture"): Texture {
  return texture instanceof Texture && !texture.destroyed
    ? texture
    : refuse(name, texture, "a Pixi Texture that is loaded and not destroyed");
}

/** A copy of the defaults, with every option that is not `undefined` laid over it. */
export function withDefaults<T extends object>(defaults: Required<T>, options: T): Required<T> {
  const given = Object.entries(checkObject(options, "options"));
  return { ...defaults, ...Object.fromEntries(given.filter(([, value]) => value !== undefined)) };
}

export function checkDrawable({ position }: Outputs): void {
  if (position) return;
  throw new SplineError("this world has no position to draw; give one to setupSplines.");
}

export function checkColor(color: unknown, name: string): number {
  return checkInteger(color, name, 0, 0xffffff);
}

export function checkNotDestroyed(view: Container, name: string): void {
  if (view.destroyed) throw new SplineError(`this ${name} was destroyed; make a new one.`);
}
