import { checkObject, refuse } from "../core/checks.ts";
import { checkSpline, type Spline } from "../spline/spline.ts";
import { dot, scratchVector } from "../core/vector-algebra.ts";
import { SplineError } from "../core/spline-error.ts";
import { Footprint } from "./footprint.ts";
import { checkCells, outputCells, readGrid, type TerrainGrid } from "./grid.ts";
import { readProfile, type RoadProfile } from "./profile.ts";

/** A spline and the cross-section to carve along it. */
export interface Road {
  readonly spline: Spline;
  readonly profile: RoadProfile;
}

/**
 * Each cell's weight, from 0 to `profile.strength`, by its separation from the spline along the
 * ground. Every cell of `out` is overwritten.
 */
export function paintTerrain(
  grid: TerrainGrid,
  spline: Spline,
  profile: RoadProfile,
  out?: Float32Array,
): Float32Array {
  const ground = readGrid(grid);
  checkSpline(spline, "spline");
  const footprint = new Footprint(ground, spline, readProfile(profile, "profile", spline));
  const weights = outputCells(ground, out);
  out?.fill(0);
  footprint.forEachCell((cell, weight) => {
    weights[cell] = weight;
  });
  return weights;
}

/**
 * A copy of `heights` with each road pressed into it in turn, so later roads win. A cell moves
 * toward the height of the road's nearest point, less `depth`, by its weight.
 * `heights` is never changed, so `out` may not share its memory.
 */
export function carveTerrain(
  grid: TerrainGrid,
  heights: ArrayLike<number>,
  roads: readonly Road[],
  out?: Float32Array,
): Float32Array {
  const ground = readGrid(grid);
  checkCells(ground, heights, "heights");
  checkHeights(heights);
  if (!Array.isArray(roads)) refuse("roads", roads, "an array of {spline, profile}");
  const checked = Array.from(roads, (road: Road, index) => {
    const name = `roads[${index}]`;
    const spline = checkSpline(checkObject(road, name).spline, `${name}.spline`);
    const profile = readProfile(road.profile, `${name}.profile`, spline);
    return { spline, depth: profile.depth, footprint: new Footprint(ground, spline, profile) };
  });
  const carved = outputCells(ground, out);
  if (sharesMemory(carved, heights)) {
    throw new SplineError("out shares memory with heights, which must not change; pass another.");
  }

  carved.set(heights);
  const point = scratchVector();
  for (const { spline, depth, footprint } of checked) {
    footprint.forEachCell((cell, weight, parameter) => {
      const bed = dot(spline.evaluate(parameter, point), ground.up) - depth;
      carved[cell] = carved[cell] * (1 - weight) + bed * weight;
    });
  }
  return carved;
}

function checkHeights(heights: ArrayLike<number>): void {
  for (let cell = 0; cell < heights.length; cell++) {
    const height = heights[cell];
    if (typeof height !== "number" || !Number.isFinite(Math.fround(height))) {
      refuse(`heights[${cell}]`, height, "a finite number that fits a Float32Array");
    }
  }
}

function sharesMemory(a: Float32Array, b: ArrayLike<number>): boolean {
  return (
    ArrayBuffer.isView(b) &&
    a.buffer === b.buffer &&
    a.byteOffset < b.byteOffset + b.byteLength &&
    b.byteOffset < a.byteOffset + a.byteLength
  );
}
