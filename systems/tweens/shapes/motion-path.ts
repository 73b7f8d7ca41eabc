/*
 * A spline's x, y or heading by share of its length. Finding a distance on a spline takes a search and
 * a root, so each is cut into equal stretches, and a cubic is fitted to a stretch when it is first met.
 * One that a cubic does not fit is cut again, and what is then left, as at a corner, is left to the spline.
 */
import type { Spline } from "../../../src/spline/spline.ts";
import type { Shape, ShapeFunction } from "./shape.ts";

/** What a shape gives. The last is the heading of something that runs against the spline. */
export type PathOutput = "x" | "y" | "ahead" | "behind";

const STRETCHES_A_SEGMENT = 128;
const MOST_STRETCHES = 16_384;
const FINER_STRETCHES = 32;
/** As a share of the length. A heading may be out by a hundred times this, in radians. */
const TOLERANCE = 1e-8;
/** An end's tangent is taken this far inside, since the end itself may be a corner. */
const INSET = 1e-10;

/** A stretch's cells: its cubic, and then 0 until it has been met, 1 if the cubic fits, or else -1. */
const STRIDE = 5;
const FITS = 4;

/** A shape, with its first and last values. */
type PathShape = [Shape, number, number];

/** Each output's lookup, and the last shape that was made of it, which a crowd then shares. */
const caches = /* @__PURE__ */ new WeakMap<
  Spline,
  Partial<Record<PathOutput, [lookUp: ShapeFunction, start: number, end: number, shape: PathShape]>>
>();
const point = { x: 0, y: 0, z: 0 };

/** The shape from one share of the length to another. */
export function pathShape(
  spline: Spline,
  output: PathOutput,
  start: number,
  end: number,
): PathShape {
  const cache = caches.get(spline) ?? caches.set(spline, {}).get(spline)!;
  const [lookUp = createLookup(spline, output, 0, 1), lastStart, lastEnd, lastShape] =
    cache[output] ?? [];
  if (start === lastStart && end === lastEnd) return lastShape!;
  const span = end - start;
  const { isClosed } = spline;
  const isAxis = output === "x" || output === "y";
  const [first, last] = [0, 1].map((side) => {
    const share = side ? end : start;
    const inside = share + (side ? -INSET : INSET) * span;
    if (!isAxis) return { value: exactly(spline, output, inside), slope: 0 };
    const slope = tangentAt(spline, inside)[output] * span * spline.length;
    return { value: exactly(spline, output, share), slope };
  });
  const evaluate: ShapeFunction = (cell) => {
    const share = cell[0];
    if (share < 0) cell[0] = first.value + first.slope * share;
    else if (share > 1) cell[0] = last.value + last.slope * (share - 1);
    else {
      cell[0] = start + span * share;
      if (isClosed) cell[0] -= Math.floor(cell[0]);
      lookUp(cell);
    }
  };
  const shape: PathShape = [{ evaluate }, first.value, last.value];
  cache[output] = [lookUp, start, end, shape];
  return shape;
}

/** For the shares from `origin` to `origin + width`. */
function createLookup(
  spline: Spline,
  output: PathOutput,
  origin: number,
  width: number,
): ShapeFunction {
  const count =
    width < 1
      ? FINER_STRETCHES
      : Math.min(STRETCHES_A_SEGMENT * spline.segmentCount, MOST_STRETCHES);
  const cells = new Float64Array((count + 1) * STRIDE);
  const tolerance = TOLERANCE * (output === "x" || output === "y" ? spline.length : 100);
  const density = count / width;
  const finer: ShapeFunction[] = [];

  /** Newton's cubic through four even samples, checked halfway between them. */
  const fit = (stretch: number): void => {
    const sample = (u: number): number =>
      exactly(spline, output, origin + (stretch + u / 3) / density);
    const [a, b, c, d] = [0, 1, 2, 3].map(sample);
    const cubic = [a, b - a, (c - 2 * b + a) / 2, (d - 3 * (c - b) - a) / 6];
    const fits = [0.5, 1.5, 2.5].every((u) => {
      const value = a + u * (cubic[1] + (u - 1) * (cubic[2] + (u - 2) * cubic[3]));
      return Math.abs(value - sample(u)) <= tolerance;
    });
    cells.set([...cubic, fits ? 1 : -1], stretch * STRIDE);
  };

  return (cell) => {
    const place = (cell[0] - origin) * density;
    const stretch = place | 0;
    const at = stretch * STRIDE;
    if (cells[at + FITS] === 0) fit(stretch);
    if (cells[at + FITS] > 0) {
      const u = 3 * (place - stretch);
      cell[0] =
        cells[at] + u * (cells[at + 1] + (u - 1) * (cells[at + 2] + (u - 2) * cells[at + 3]));
    } else if (width < 1) cell[0] = exactly(spline, output, cell[0]);
    else (finer[stretch] ??= createLookup(spline, output, stretch / count, 1 / count))(cell);
  };
}

function exactly(spline: Spline, output: PathOutput, share: number): number {
  if (output === "x" || output === "y")
    return spline.evaluateAtDistance(share * spline.length, point)[output];
  const { x, y } = tangentAt(spline, share);
  return output === "ahead" ? Math.atan2(y, x) : Math.atan2(0 - y, 0 - x);
}

function tangentAt(spline: Spline, share: number): typeof point {
  const laps = spline.isClosed ? Math.floor(share) : 0;
  return spline.tangent(spline.parameterAtDistance((share - laps) * spline.length), point);
}
