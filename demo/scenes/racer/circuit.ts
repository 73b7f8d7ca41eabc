/* The circuit, in metres, with y up: a figure of eight that crosses itself at the origin. */
import { type Frame, Spline, type Vec3 } from "bitecs-splines";

export const UP: Vec3 = { x: 0, y: 1, z: 0 };

/** Where the asphalt ends and the barrier stands, in road widths from the middle. */
export const EDGE = 0.5;
export const BARRIER = 0.8;

/** x, z, the road's width, and its height if it is on a ramp. The first is the start line. */
const PLAN: readonly (readonly number[])[] = [
  [-150, 82, 17],
  [-92, 78, 15],
  [-43, 44, 13],
  [0, 0, 12],
  [43, -44, 12],
  [95, -82, 14],
  [160, -90, 17],
  [204, -52, 18],
  [192, -2, 14],
  [166, 36, 12],
  [166, 84, 13],
  [126, 110, 15],
  [80, 84, 13, 4.5],
  [40, 41, 12, 9],
  [0, 0, 11, 11],
  [-40, -41, 12, 9],
  [-92, -80, 14, 4.5],
  [-170, -92, 16],
  [-245, -58, 18],
  [-266, 12, 18],
  [-222, 72, 17],
];
const TOP_OF_BRIDGE = 14;
const HALF_SPAN = 42;

/** Radians of banking for each unit of curvature, and the most. */
const BANKING = 14;
const STEEPEST = 0.22;

/** Leans into the bend at a point of the plan. A right-hander is positive. */
function rollAt(index: number): number {
  const [a, b, c] = [-1, 0, 1].map((step) => PLAN.at((index + step) % PLAN.length)!);
  const [inX, inZ, outX, outZ] = [b[0] - a[0], b[1] - a[1], c[0] - b[0], c[1] - b[1]];
  const turn = Math.atan2(inX * outZ - inZ * outX, inX * outX + inZ * outZ);
  const curvature = (2 * turn) / (Math.hypot(inX, inZ) + Math.hypot(outX, outZ));
  return Math.max(-STEEPEST, Math.min(curvature * BANKING, STEEPEST));
}

function buildTrack(): Spline {
  // A banked bend is raised, so that its inner barrier stays above the ground.
  const positions = PLAN.map(([x, z, width, height = 0], index) => {
    const raised = 0.8 + Math.abs(rollAt(index)) * width * BARRIER;
    return [x, Math.max(height, raised), z];
  });
  const attributes = { width: PLAN.map(([, , width]) => width) };
  const { points } = Spline.through(positions, { closed: true, attributes });
  return new Spline(
    points.map((point, index) => ({ ...point, roll: rollAt(index) })),
    true,
  );
}

export const TRACK: Spline = buildTrack();

const top = TRACK.distanceAtParameter(TOP_OF_BRIDGE);
/** The distances between which the road has no bank under it. */
export const BRIDGE: readonly [from: number, to: number] = [top - HALF_SPAN, top + HALF_SPAN];

/** A distance of any lap, brought into the first. */
export function onLap(distance: number): number {
  return distance - TRACK.length * Math.floor(distance / TRACK.length);
}

/** How far `to` is ahead of `from`, the short way round. */
export function gapAlong(from: number, to: number): number {
  return onLap(to - from + TRACK.length / 2) - TRACK.length / 2;
}

export function widthAt(distance: number): number {
  return TRACK.attribute("width", TRACK.parameterAtDistance(onLap(distance)));
}

/** The road's frame, moved to the right by `offset` and up by `height`. */
export function frameAt(distance: number, offset = 0, height = 0): Frame {
  const frame = TRACK.frameAt(TRACK.parameterAtDistance(onLap(distance)), UP);
  const { position, binormal, normal } = frame;
  for (const axis of ["x", "y", "z"] as const) {
    position[axis] += binormal[axis] * offset + normal[axis] * height;
  }
  return frame;
}

/** Headings are in radians from +x toward +z, so a right turn raises one. */
export function headingOf({ x, z }: Vec3): number {
  return Math.atan2(z, x);
}

/** The same turn, within ±π. */
export function shortTurn(angle: number): number {
  return Math.atan2(Math.sin(angle), Math.cos(angle));
}
