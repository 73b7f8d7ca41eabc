import type { RoadProfile, Spline, TerrainGrid } from "../../../src/index.ts";

type Triple = [number, number, number];
export type PlainGrid = TerrainGrid & { up: Triple; origin: Triple };

const STEPS = 120;
const dot = (a: Triple, b: Triple) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/**
 * Every cell's weight and road height, from dense samples and a ternary search of each dip.
 * `tied` marks cells that two parts of the road are equally near, where either answer is right.
 */
export function bruteForce(grid: PlainGrid, spline: Spline, profile: RoadProfile) {
  const { columns, rows, cellSize, up, origin } = grid;
  const { halfWidth, falloffLeft = 0, falloffRight = 0, strength = 1 } = profile;
  const pointAt = (parameter: number): Triple => {
    const { x, y, z } = spline.evaluate(parameter);
    return [x, y, z];
  };
  const last = spline.segmentCount * STEPS;
  const samples = Array.from({ length: last + 1 }, (_, step) => pointAt(step / STEPS));

  return Array.from({ length: columns * rows }, (_, index) => {
    const cell: Triple = [...origin];
    const rowAxis = up[1] === 0 ? 1 : 2;
    cell[0] += (index % columns) * cellSize;
    cell[rowAxis] += Math.floor(index / columns) * cellSize;
    const gap = (point: Triple) =>
      Math.sqrt((cell[0] - point[0]) ** 2 + (cell[rowAxis] - point[rowAxis]) ** 2);
    const gaps = samples.map(gap);
    const dips = [];
    for (let step = 0; step <= last; step++) {
      if (gaps[step] > gaps[step - 1] || gaps[step] > gaps[step + 1]) continue;
      const [low, high] = [Math.max(0, step - 1) / STEPS, Math.min(last, step + 1) / STEPS];
      const parameter = ternarySearch((at) => gap(pointAt(at)), low, high);
      dips.push({ parameter, separation: gap(pointAt(parameter)) });
    }
    const [{ parameter, separation }, ...others] = dips.sort((a, b) => a.separation - b.separation);
    const tied = others.some(
      (dip) => dip.separation - separation < 1e-7 && Math.abs(dip.parameter - parameter) > 1e-4,
    );

    const foot = pointAt(parameter);
    const { x, y, z } = spline.tangent(parameter);
    const right: Triple = [y * up[2] - z * up[1], z * up[0] - x * up[2], x * up[1] - y * up[0]];
    const falloff = dot(cell, right) < dot(foot, right) ? falloffLeft : falloffRight;
    const across = separation <= halfWidth ? 0 : Math.min(1, (separation - halfWidth) / falloff);
    const weight = (strength * (1 + Math.cos(Math.PI * across))) / 2;
    return { weight, height: dot(foot, up), tied };
  });
}

function ternarySearch(cost: (at: number) => number, low: number, high: number): number {
  for (let round = 0; round < 60; round++) {
    const third = (high - low) / 3;
    if (cost(low + third) < cost(high - third)) high -= third;
    else low += third;
  }
  return (low + high) / 2;
}
