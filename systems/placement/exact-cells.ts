/* The cells of a row that come from the spline's exact frames. */
import { type Frame, newFrame } from "../../src/queries/frames.ts";
import { AXES, FROM, HEADING, ORIGIN, X } from "../../src/pieces/fit-piece.ts";
import { QUARTIC, SAMPLES, fitSamples } from "../../src/pieces/quartic.ts";
import type { Vec3 } from "../../src/core/vector.ts";
import type { SplineCache } from "../splines/spline-cache.ts";

/** A spatial row has a piece's `PIECE_CELLS` cells, and then the quartics of its frame's quaternion. */
const ROTATION = 23;
/** Until the rotation is fitted, this cell of it holds the width of the whole piece. */
export const PIECE_WIDTH = 25;

/** Where along a row its frame is sampled. The very ends are left out, as they may be corners. */
const SHARES = [1e-6, 0.15, 0.06, 0.32, 0.5, 0.68, 0.94, 0.85, 1 - 1e-6];
/** For each part of the quaternion. The frame is then out by 1e-3 rad at most. */
const PART_TOLERANCE = 2.5e-4;
const AXIS_NAMES = ["x", "y", "z"] as const;

const frame = /* @__PURE__ */ newFrame();
const quaternion = /* @__PURE__ */ new Float64Array(4);
const places = /* @__PURE__ */ new Float64Array(SAMPLES);
const parts = /* @__PURE__ */ Array.from({ length: 4 }, () => new Float64Array(SAMPLES));

/** Replaces each NaN quartic of a row with the exact value at the row's start. */
export function completeRow(
  cells: Float64Array,
  up: Vec3,
  spline: SplineCache,
  row: number,
  spatial: boolean,
): void {
  const lacksPosition = Number.isNaN(cells[row + X]);
  const lacksHeading = Number.isNaN(cells[row + HEADING]);
  const lacksRotation = spatial && Number.isNaN(cells[row + ROTATION]);
  if (!lacksHeading && !lacksRotation) return;
  const { position, tangent } = frameAt(spline, cells[row + FROM], up);
  const write = (at: number, value: number, slope = 0): void => {
    cells.fill(0, row + at, row + at + QUARTIC);
    cells[row + at] = value;
    cells[row + at + 1] = slope;
  };
  if (lacksHeading) write(HEADING, Math.atan2(tangent.y, tangent.x));
  for (let axis = 0; lacksPosition && axis < (spatial ? 3 : 2); axis++) {
    write(AXES[axis], position[AXIS_NAMES[axis]], tangent[AXIS_NAMES[axis]]);
  }
  if (!lacksRotation) return;
  toQuaternion(frame);
  quaternion.forEach((part, index) => write(ROTATION + index * QUARTIC, part));
}

/** Fits the rotation of a row's piece. That waits for its first use, because an edit changes every carried frame. */
export function fitRotation(cells: Float64Array, up: Vec3, spline: SplineCache, row: number): void {
  const at = row + ROTATION;
  if (!Number.isNaN(cells[at + 1])) return;
  const width = cells[row + PIECE_WIDTH];
  let fits = width > 0 && !Number.isNaN(cells[row + X]);
  for (let sample = 0; fits && sample < SAMPLES; sample++) {
    places[sample] = width * SHARES[sample];
    toQuaternion(frameAt(spline, cells[row + ORIGIN] + places[sample], up));
    // A quaternion and its negative are one rotation, so take the one that is near the first sample.
    let agreement = sample === 0 ? 1 : 0;
    for (let part = 0; sample > 0 && part < 4; part++)
      agreement += quaternion[part] * parts[part][0];
    for (let part = 0; part < 4; part++) {
      parts[part][sample] = agreement < 0 ? -quaternion[part] : quaternion[part];
    }
  }
  for (let part = 0; fits && part < 4; part++) {
    fits = fitSamples(places, parts[part], PART_TOLERANCE, cells, at + part * QUARTIC);
  }
  if (fits) return;
  // It still comes out as NaN, but is not tried again.
  cells[at] = NaN;
  cells[at + 1] = 0;
}

function frameAt({ shape, carried }: SplineCache, distance: number, up: Vec3): Frame {
  const parameter = shape.parameterAtDistance(distance);
  return carried ? shape.carriedFrameAt(parameter, up, frame) : shape.frameAt(parameter, up, frame);
}

/** Each case is the quaternion times one of its own parts, which is known there to be large. */
function toQuaternion({ binormal: b, normal: n, tangent: t }: Frame): void {
  let scaled: number[];
  if (t.z > 0 && b.x > n.y) scaled = [1 + b.x - n.y + t.z, b.y + n.x, b.z - t.x, n.z + t.y];
  else if (t.z > 0) scaled = [b.y + n.x, 1 - b.x + n.y + t.z, n.z - t.y, -t.x - b.z];
  else if (b.x < -n.y) scaled = [b.z - t.x, n.z - t.y, 1 - b.x - n.y - t.z, b.y - n.x];
  else scaled = [n.z + t.y, -t.x - b.z, b.y - n.x, 1 + b.x + n.y - t.z];
  const size = Math.sqrt(scaled.reduce((sum, part) => sum + part * part, 0));
  scaled.forEach((part, index) => (quaternion[index] = part / size + 0));
}
