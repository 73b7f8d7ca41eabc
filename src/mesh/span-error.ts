/* How far the flat faces between two sections stray from the true surface. */
import type { Profile } from "./profile.ts";
import { ORIGIN, RIGHT, type Section, UP, WIDTH } from "./section.ts";

/** Keeps a division finite where a length is zero. */
const TINY = 1e-300;

/** For each axis in turn: the change of the origin, of the scaled right, and of up. */
const chord = /* @__PURE__ */ new Float64Array(9);
const offset = /* @__PURE__ */ new Float64Array(9);

function difference(from: Section, to: Section, out: Float64Array): void {
  for (let axis = 0; axis < 3; axis++) {
    out[3 * axis] = to[ORIGIN + axis] - from[ORIGIN + axis];
    out[3 * axis + 1] = to[RIGHT + axis] * to[WIDTH] - from[RIGHT + axis] * from[WIDTH];
    out[3 * axis + 2] = to[UP + axis] - from[UP + axis];
  }
}

/** The furthest that a profile point at `between` is from the line through its places at `from` and `to`. */
export function sagOf({ points }: Profile, from: Section, to: Section, between: Section): number {
  difference(from, to, chord);
  difference(from, between, offset);
  let worst = 0;
  for (let at = 0; at < points.length; at += 2) {
    const right = points[at];
    const up = points[at + 1];
    const cx = chord[0] + right * chord[1] + up * chord[2];
    const cy = chord[3] + right * chord[4] + up * chord[5];
    const cz = chord[6] + right * chord[7] + up * chord[8];
    let x = offset[0] + right * offset[1] + up * offset[2];
    let y = offset[3] + right * offset[4] + up * offset[5];
    let z = offset[6] + right * offset[7] + up * offset[8];
    const share = (x * cx + y * cy + z * cz) / (cx * cx + cy * cy + cz * cz + TINY);
    x -= share * cx;
    y -= share * cy;
    z -= share * cz;
    const square = x * x + y * y + z * z;
    if (square > worst) worst = square;
  }
  return Math.sqrt(worst);
}

/**
 * The furthest that the middle of a twisted quad is from its two triangles. Unlike sag, this falls
 * only in step with the span, so it decides the rings wherever a wide road banks.
 */
export function warpOf({ points, edgeCount }: Profile, from: Section, to: Section): number {
  difference(from, to, chord);
  const width = from[WIDTH];
  let worst = 0;
  for (let edge = 0; edge < edgeCount; edge++) {
    const next = 2 * edge + 2 < points.length ? 2 * edge + 2 : 0;
    const right = points[2 * edge];
    const up = points[2 * edge + 1];
    const across = points[next] - right;
    const rise = points[next + 1] - up;
    // The edge at `from`, how it has changed by `to`, and the path of its first point.
    const ex = across * width * from[RIGHT] + rise * from[UP];
    const ey = across * width * from[RIGHT + 1] + rise * from[UP + 1];
    const ez = across * width * from[RIGHT + 2] + rise * from[UP + 2];
    const dx = across * chord[1] + rise * chord[2];
    const dy = across * chord[4] + rise * chord[5];
    const dz = across * chord[7] + rise * chord[8];
    const cx = chord[0] + right * chord[1] + up * chord[2];
    const cy = chord[3] + right * chord[4] + up * chord[5];
    const cz = chord[6] + right * chord[7] + up * chord[8];
    // The normals of the two triangles, each twice as long as its area.
    const nx = ey * (cz + dz) - ez * (cy + dy);
    const ny = ez * (cx + dx) - ex * (cz + dz);
    const nz = ex * (cy + dy) - ey * (cx + dx);
    const mx = (ey + dy) * cz - (ez + dz) * cy;
    const my = (ez + dz) * cx - (ex + dx) * cz;
    const mz = (ex + dx) * cy - (ey + dy) * cx;
    const volume = dx * nx + dy * ny + dz * nz;
    const square =
      (volume * volume) / Math.max(nx * nx + ny * ny + nz * nz, mx * mx + my * my + mz * mz, TINY);
    if (square > worst) worst = square;
  }
  return Math.sqrt(worst) / 4;
}
