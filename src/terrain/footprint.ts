import { Spline } from "../spline/spline.ts";
import { add, scratchVector } from "../core/vector-algebra.ts";
import { type Vec3, vec3 } from "../core/vector.ts";
import type { Ground } from "./grid.ts";
import { Passes } from "./passes.ts";
import type { CheckedProfile } from "./profile.ts";

/** Receives a cell, its weight above 0, and the parameter of the point of the road that gives it. */
export type CellVisitor = (cell: number, weight: number, parameter: number) => void;

/** Blocks this small are searched cell by cell: testing their halves would cost more. */
const LEAF_CELLS = 12;
/** How far either side of a corner its two directions are read, as a share of the length. */
const CORNER_PROBE = 1e-9;

/** The cells of a grid that one road touches. */
export class Footprint {
  readonly #ground: Ground;
  readonly #profile: CheckedProfile;
  /** The road seen from above. It has the road's own parameters. */
  readonly #plan: Spline;
  readonly #road: Spline;
  /** Only for a road whose width varies. */
  readonly #passes: Passes | undefined;
  /** Widens the road, so that a cell exactly on its edge is inside. */
  readonly #rounding: number;
  readonly #reach: number;
  /** 1 when the right of a road that heads along +x is the ground's +y, or else -1. */
  readonly #handedness: number;
  readonly #target = scratchVector();
  readonly #found = { parameter: 0 };
  readonly #foot = scratchVector();
  readonly #heading = scratchVector();

  constructor(ground: Ground, spline: Spline, profile: CheckedProfile) {
    const flat = (vector: Vec3): Vec3 => vec3(vector.x, vector[ground.rowAxis], 0);
    const points = spline.points.map(({ position, tangentIn, tangentOut }) => ({
      position: flat(position),
      tangentIn: flat(tangentIn),
      tangentOut: flat(tangentOut),
    }));
    this.#ground = ground;
    this.#profile = profile;
    this.#plan = new Spline(points, spline.isClosed);
    const extent = (ground.columns + ground.rows) * ground.cellSize;
    const largest = Math.abs(ground.originX) + Math.abs(ground.originY) + extent;
    this.#road = spline;
    this.#passes = profile.widthScale === undefined ? undefined : new Passes(this.#plan.geometry);
    this.#rounding = largest * 1e-15;
    this.#reach =
      profile.widest + this.#rounding + Math.max(profile.falloffLeft, profile.falloffRight);
    this.#handedness = ground.up.y - ground.up.z;
  }

  forEachCell(visit: CellVisitor): void {
    this.#searchBlock(0, 0, this.#ground.columns, this.#ground.rows, visit);
  }

  /** One search from a block's centre rules out all of it, so far ground costs next to nothing. */
  #searchBlock(left: number, top: number, width: number, height: number, visit: CellVisitor): void {
    const radius = (Math.hypot(width - 1, height - 1) / 2) * this.#ground.cellSize;
    const separation = this.#separationAt(left + (width - 1) / 2, top + (height - 1) / 2);
    if (separation - radius > this.#reach * (1 + 1e-9)) return;
    if (width * height <= LEAF_CELLS) {
      for (let row = top; row < top + height; row++) {
        for (let column = left; column < left + width; column++) {
          const weight = this.#weightAt(column, row);
          if (weight > 0) visit(row * this.#ground.columns + column, weight, this.#found.parameter);
        }
      }
    } else if (width >= height) {
      const half = width >> 1;
      this.#searchBlock(left, top, half, height, visit);
      this.#searchBlock(left + half, top, width - half, height, visit);
    } else {
      const half = height >> 1;
      this.#searchBlock(left, top, width, half, visit);
      this.#searchBlock(left, top + half, width, height - half, visit);
    }
  }

  #separationAt(column: number, row: number): number {
    const { originX, originY, cellSize } = this.#ground;
    this.#target.x = originX + column * cellSize;
    this.#target.y = originY + row * cellSize;
    return this.#plan.distanceTo(this.#target, this.#found);
  }

  #weightAt(column: number, row: number): number {
    const separation = this.#separationAt(column, row);
    if (separation > this.#reach) return 0;
    const found = this.#found;
    let weight = this.#weightFrom(found.parameter, separation);
    if (weight === this.#profile.strength) return weight;
    // A wide stretch may cover a cell that a narrow one is nearer to, as at a crossing.
    this.#passes?.forEach(this.#target, this.#reach, (parameter, further) => {
      const other = this.#weightFrom(parameter, further);
      if (other > weight) [weight, found.parameter] = [other, parameter];
    });
    return weight;
  }

  /** The weight that one place on the road gives to the last cell searched. */
  #weightFrom(parameter: number, separation: number): number {
    const { falloffLeft, falloffRight, strength, widthScale } = this.#profile;
    const halfWidth =
      this.#profile.halfWidth *
      (widthScale === undefined ? 1 : this.#road.attribute(widthScale, parameter));
    if (separation <= halfWidth + this.#rounding) return strength;
    if (separation >= this.#reach) return 0;
    const isLeft = falloffLeft !== falloffRight && this.#isOnLeft(parameter, separation);
    const across = (separation - halfWidth) / (isLeft ? falloffLeft : falloffRight);
    return across < 1 ? (strength * (1 + Math.cos(Math.PI * across))) / 2 : 0;
  }

  /** Which side of the road the last cell searched lies on. */
  #isOnLeft(parameter: number, separation: number): boolean {
    const foot = this.#plan.evaluate(parameter, this.#foot);
    const x = this.#target.x - foot.x;
    const y = this.#target.y - foot.y;
    let heading = this.#plan.tangent(parameter, this.#heading);
    const isAbreast = Math.abs(heading.x * x + heading.y * y) < separation * 1e-3;
    if (!isAbreast) heading = this.#headingThroughCorner(parameter);
    return (heading.x * y - heading.y * x) * this.#handedness < 0;
  }

  /** Past a sharp corner, either leg alone would put part of the outside on the inside. */
  #headingThroughCorner(parameter: number): Vec3 {
    const plan = this.#plan;
    const corner = plan.distanceAtParameter(parameter);
    const sum = vec3();
    for (const side of [-1, 1]) {
      let distance = corner + side * CORNER_PROBE * plan.length;
      if (plan.isClosed) distance = (distance + plan.length) % plan.length;
      add(sum, plan.tangent(plan.parameterAtDistance(distance), this.#heading), 1, sum);
    }
    return sum;
  }
}
