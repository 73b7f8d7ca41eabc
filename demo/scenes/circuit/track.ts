import { Spline } from "bitecs-splines";
import type { Texture } from "pixi.js";
import { paintedTexture } from "../../painted-texture.ts";

export const GROUNDS = { min: { x: 0, y: 0 }, max: { x: 1600, y: 1000 } };
/** The share of the road's width that lies between the kerbs. */
export const ASPHALT = 0.84;

export function homeCircuit(): Spline {
  // prettier-ignore
  const corners = [
    [0, 1000], [1600, 1000], [1640, 560], [1230, 640], [1130, 420], [1600, 270], [1480, -40],
    [860, 60], [900, 740], [480, 740], [620, 60], [40, -20], [-40, 380], [330, 470],
  ];
  return Spline.polyline(corners, { closed: true, cornerRadius: 125 });
}

/** As wide as all but the very tightest bends allow. */
export function roadWidth(track: Spline): number {
  const curvatures = Array.from({ length: 500 }, (_, index) =>
    track.curvature(track.parameterAtDistance((track.length * index) / 500)),
  ).sort((a, b) => b - a);
  return Math.min(Math.max(1.6 / curvatures[5], 24), 110);
}

export function roadTexture(): Texture {
  return paintedTexture(64, 128, (context) => {
    const kerb = (128 * (1 - ASPHALT)) / 2;
    context.fillStyle = "#e8ecf2";
    context.fillRect(0, 0, 64, 128);
    context.fillStyle = "#e5484d";
    context.fillRect(0, 0, 16, 128);
    context.fillRect(32, 0, 16, 128);
    context.fillStyle = "#1c222c";
    context.fillRect(0, kerb / 2, 64, 128 - kerb);
  });
}
