import type { Profile } from "./profile.ts";
import { ORIGIN, RIGHT, type Section, UP, WIDTH } from "./section.ts";

/** Keeps a division finite where a length is zero. */
const TINY = 1e-300;

/** Writes, for each axis in turn, the change of the origin, of the scaled right, and of up. */
function difference(from: Section, to: Section, out: Float64Array): void {
  for (let axis = 0; axis < 3; axis++) {
    out[3 * axis] = to[ORIGIN + axis] - from[ORIGIN + axis];
    out[3 * axis + 1] = to[RIGHT + axis] * to[WIDTH] - from[RIGHT + axis] * from[WIDTH];
    out[3 * axis + 2] = to[UP + axis] - from[UP + axis];
  }
}

/** How far the flat faces between two sections stray from the true surface. */
export class BandError {
  readonly #profile: Profile;
  /** The unit direction of each profile point's straight line along the band. */
  readonly #lines: Float64Array;
  readonly #chord = new Float64Array(9);
  #from: Section = [];

  constructor(profile: Profile) {
    this.#profile = profile;
    this.#lines = new Float64Array(3 * profile.pointCount);
  }

  /** Chooses the band that the other methods measure. */
  between(from: Section, to: Section): this {
    const { points } = this.#profile;
    const lines = this.#lines;
    const chord = this.#chord;
    this.#from = from;
    difference(from, to, chord);
    for (let at = 0, line = 0; at < points.length; at += 2) {
      const x = chord[0] + points[at] * chord[1] + points[at + 1] * chord[2];
      const y = chord[3] + points[at] * chord[4] + points[at + 1] * chord[5];
      const z = chord[6] + points[at] * chord[7] + points[at + 1] * chord[8];
      const unit = 1 / Math.sqrt(x * x + y * y + z * z + TINY);
      lines[line++] = x * unit;
      lines[line++] = y * unit;
      lines[line++] = z * unit;
    }
    return this;
  }

  /** The furthest that a profile point, at a section within the band, is from its line. */
  sagAt(section: Section): number {
    const { points } = this.#profile;
    const lines = this.#lines;
    const from = this.#from;
    // The same as `difference`, but kept in registers, since most of a mesh's time is spent here.
    const ox = section[ORIGIN] - from[ORIGIN];
    const oy = section[ORIGIN + 1] - from[ORIGIN + 1];
    const oz = section[ORIGIN + 2] - from[ORIGIN + 2];
    const rx = section[RIGHT] * section[WIDTH] - from[RIGHT] * from[WIDTH];
    const ry = section[RIGHT + 1] * section[WIDTH] - from[RIGHT + 1] * from[WIDTH];
    const rz = section[RIGHT + 2] * section[WIDTH] - from[RIGHT + 2] * from[WIDTH];
    const ux = section[UP] - from[UP];
    const uy = section[UP + 1] - from[UP + 1];
    const uz = section[UP + 2] - from[UP + 2];
    let worst = 0;
    for (let at = 0, line = 0; at < points.length; at += 2, line += 3) {
      const right = points[at];
      const up = points[at + 1];
      let x = ox + right * rx + up * ux;
      let y = oy + right * ry + up * uy;
      let z = oz + right * rz + up * uz;
      const along = x * lines[line] + y * lines[line + 1] + z * lines[line + 2];
      x -= along * lines[line];
      y -= along * lines[line + 1];
      z -= along * lines[line + 2];
      const square = x * x + y * y + z * z;
      if (square > worst) worst = square;
    }
    return Math.sqrt(worst);
  }

  /**
   * The furthest that the middle of a twisted quad is from its two triangles. Unlike sag, this falls
   * only in step with the span, so it decides the rings wherever a wide road banks.
   */
  warp(): number {
    const { points, edgeCount } = this.#profile;
    const from = this.#from;
    const chord = this.#chord;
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
        (2 * volume * volume) / (nx * nx + ny * ny + nz * nz + mx * mx + my * my + mz * mz + TINY);
      if (square > worst) worst = square;
    }
    return Math.sqrt(worst) / 4;
  }
}
