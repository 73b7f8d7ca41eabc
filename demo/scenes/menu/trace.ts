import type { Spline } from "bitecs-splines";
import type { Graphics } from "pixi.js";

/** Adds a spline to the path in hand, ready to fill or stroke. */
export function trace(graphics: Graphics, spline: Spline): Graphics {
  return graphics.poly(spline.flatten(0.05).slice(spline.isClosed ? 1 : 0), spline.isClosed);
}
