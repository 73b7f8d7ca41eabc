import { checkPathPoints } from "./file-limits.ts";

/** A flat path. `values` holds x, y, tangentIn's x and y, and tangentOut's, for each point. */
export interface Outline {
  readonly values: readonly number[];
  readonly closed: boolean;
}

export const OUTLINE_STRIDE = 6;

/** A cubic follows 30° of a circle to within 4e-7 of its radius. */
export const POINTS_IN_ELLIPSE = 12;
/** Relative moves that add up to nothing miss the start by about this share of the coordinates. */
const ROUNDING = 1e-12;

/** Turns drawing commands into outlines. Steps and subpaths of no length leave no trace. */
export class OutlineBuilder {
  x = 0;
  y = 0;
  readonly #outlines: Outline[] = [];
  #values: number[] = [0, 0, 0, 0, 0, 0];
  #reach = 0;

  moveTo(x: number, y: number): this {
    this.#endSubpath(false);
    this.#values = [x, y, 0, 0, 0, 0];
    this.#reach = 0;
    this.#arriveAt(x, y);
    return this;
  }

  lineTo(x: number, y: number): this {
    const [dx, dy] = [x - this.x, y - this.y];
    return this.#segmentTo(x, y, dx, dy, dx, dy);
  }

  quadraticTo(controlX: number, controlY: number, x: number, y: number): this {
    const [startX, startY] = [2 * (controlX - this.x), 2 * (controlY - this.y)];
    return this.#segmentTo(x, y, startX, startY, 2 * (x - controlX), 2 * (y - controlY));
  }

  cubicTo(x1: number, y1: number, x2: number, y2: number, x: number, y: number): this {
    return this.#segmentTo(x, y, 3 * (x1 - this.x), 3 * (y1 - this.y), 3 * (x - x2), 3 * (y - y2));
  }

  /** Follows an ellipse to (x, y), from the angle `from` on it through the signed `sweep`. */
  arcTo(x: number, y: number, { radiusX, radiusY, tilt = 0, from, sweep }: Arc): this {
    const pieces = piecesOfArc(sweep);
    const speed = 4 * Math.tan(sweep / pieces / 4);
    const [cos, sin] = [Math.cos(tilt), Math.sin(tilt)];
    const alongX = (u: number, v: number): number => cos * radiusX * u - sin * radiusY * v;
    const alongY = (u: number, v: number): number => sin * radiusX * u + cos * radiusY * v;
    let [u, v] = [Math.cos(from), Math.sin(from)];
    const [centerX, centerY] = [this.x - alongX(u, v), this.y - alongY(u, v)];
    for (let piece = 1; piece <= pieces; piece++) {
      const startX = speed * alongX(-v, u);
      const startY = speed * alongY(-v, u);
      u = Math.cos(from + (sweep * piece) / pieces);
      v = Math.sin(from + (sweep * piece) / pieces);
      const toX = piece < pieces ? centerX + alongX(u, v) : x;
      const toY = piece < pieces ? centerY + alongY(u, v) : y;
      this.#segmentTo(toX, toY, startX, startY, speed * alongX(-v, u), speed * alongY(-v, u));
    }
    return this;
  }

  /** Closes the subpath, with a straight edge if it isn't back at its start, and stays there. */
  close(): this {
    const values = this.#values;
    const [x, y] = values;
    const gap = Math.max(Math.abs(x - this.x), Math.abs(y - this.y));
    if (!(gap <= ROUNDING * this.#reach && gap < Infinity)) this.lineTo(x, y);
    // The last point is now the first again. A loop of one segment keeps both, as it needs two.
    if (values.length > 2 * OUTLINE_STRIDE) {
      [values[2], values[3]] = values.splice(-OUTLINE_STRIDE).slice(2);
    }
    this.#endSubpath(true);
    return this.moveTo(x, y);
  }

  /** A closed ellipse, from its rightmost point toward +Y. */
  ellipse(centerX: number, centerY: number, radiusX: number, radiusY: number): this {
    this.moveTo(centerX + radiusX, centerY);
    return this.arcTo(this.x, this.y, { radiusX, radiusY, from: 0, sweep: 2 * Math.PI }).close();
  }

  /** A closed rectangle, from the left end of its top edge toward +X. */
  rectangle(x: number, y: number, width: number, height: number, radiusX = 0, radiusY = 0): this {
    const isRounded = radiusX > 0 && radiusY > 0;
    const rx = isRounded ? Math.min(radiusX, width / 2) : 0;
    const ry = isRounded ? Math.min(radiusY, height / 2) : 0;
    const corner = (quarter: number, toX: number, toY: number): void => {
      const arc = { radiusX: rx, radiusY: ry, from: (quarter * Math.PI) / 2, sweep: Math.PI / 2 };
      if (isRounded) this.arcTo(toX, toY, arc);
    };
    this.moveTo(x + rx, y).lineTo(x + (width - rx), y);
    corner(-1, x + width, y + ry);
    this.lineTo(x + width, y + (height - ry));
    corner(0, x + (width - rx), y + height);
    this.lineTo(x + rx, y + height);
    corner(1, x, y + (height - ry));
    this.lineTo(x, y + ry);
    corner(2, x + rx, y);
    return this.close();
  }

  finish(): Outline[] {
    this.#endSubpath(false);
    return this.#outlines;
  }

  /** Adds a segment by its end and by its velocities at the start and at the end. */
  #segmentTo(
    x: number,
    y: number,
    startX: number,
    startY: number,
    endX: number,
    endY: number,
  ): this {
    const standsStill = startX === 0 && startY === 0 && endX === 0 && endY === 0;
    if (standsStill && x === this.x && y === this.y) return this;
    const values = this.#values;
    // One to spare, for the copy of the start that closing takes away.
    checkPathPoints(values.length / OUTLINE_STRIDE);
    values[values.length - 2] = startX;
    values[values.length - 1] = startY;
    values.push(x, y, -endX, -endY, 0, 0);
    this.#arriveAt(x, y);
    return this;
  }

  #arriveAt(x: number, y: number): void {
    this.x = x;
    this.y = y;
    this.#reach = Math.max(this.#reach, Math.abs(x), Math.abs(y));
  }

  #endSubpath(closed: boolean): void {
    checkPathPoints(this.#values.length / OUTLINE_STRIDE);
    if (this.#values.length > OUTLINE_STRIDE) this.#outlines.push({ values: this.#values, closed });
    this.#values = [];
  }
}

/** A part of an ellipse, whose own x axis is turned by `tilt`. Angles are in radians. */
export interface Arc {
  readonly radiusX: number;
  readonly radiusY: number;
  readonly tilt?: number;
  readonly from: number;
  readonly sweep: number;
}

export function piecesOfArc(sweep: number): number {
  // The allowance keeps a half turn that rounding has lengthened from taking one piece more.
  return Math.ceil((Math.abs(sweep) / (2 * Math.PI)) * POINTS_IN_ELLIPSE - 1e-6) || 1;
}

/** Straight lines through x, y pairs. Unlike the builder, it keeps every point, even a repeated one. */
export function straightOutline(coordinates: readonly number[], closed: boolean): Outline {
  const { length } = coordinates;
  const values: number[] = [];
  for (let at = 0; at < length; at += 2) {
    const [x, y] = [coordinates[at], coordinates[at + 1]];
    const before = at > 0 ? at - 2 : closed ? length - 2 : at;
    const after = at + 2 < length ? at + 2 : closed ? 0 : at;
    values.push(x, y, coordinates[before] - x, coordinates[before + 1] - y);
    values.push(coordinates[after] - x, coordinates[after + 1] - y);
  }
  return { values, closed };
}
