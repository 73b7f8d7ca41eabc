import { Spline, carveTerrain, paintTerrain, placeAlong } from "../../src/index.ts";
import { race } from "../race.ts";
import { printTable, ratio } from "../report.ts";

const SIZE = 2048;
const LENGTH = 2000;
/** The brute force searches one row in this many, and its time is scaled up to match. */
const ROW_STRIDE = 32;

const grid = { columns: SIZE, rows: SIZE, cellSize: 1, up: [0, 1, 0] };
const profile = { halfWidth: 6, falloffLeft: 12, falloffRight: 12, depth: 1 };
const heights = new Float32Array(SIZE * SIZE).fill(3);
const painted = new Float32Array(SIZE * SIZE);
const carved = new Float32Array(SIZE * SIZE);
const searched = new Float32Array(SIZE * SIZE);

function windingRoad(points: number): Spline {
  const positions = Array.from({ length: points }, (_, index) => {
    const share = index / (points - 1);
    return [200 + 1600 * share, 0, 1024 + 260 * Math.sin(share * 9)];
  });
  return Spline.through(positions).slice(0, LENGTH);
}

function searchEveryCell(road: Spline): void {
  const cell = { x: 0, y: 0, z: 0 };
  for (cell.z = 0; cell.z < SIZE; cell.z += ROW_STRIDE) {
    for (cell.x = 0; cell.x < SIZE; cell.x++) {
      const across = (road.distanceTo(cell) - profile.halfWidth) / profile.falloffLeft;
      const clamped = Math.min(Math.max(across, 0), 1);
      searched[cell.z * SIZE + cell.x] = (1 + Math.cos(Math.PI * clamped)) / 2;
    }
  }
}

function worstDifference(): number {
  let worst = 0;
  for (let row = 0; row < SIZE; row += ROW_STRIDE) {
    for (let cell = row * SIZE; cell < (row + 1) * SIZE; cell++) {
      worst = Math.max(worst, Math.abs(painted[cell] - searched[cell]));
    }
  }
  return worst;
}

const rows = [16, 1000].map((points) => {
  const spline = windingRoad(points);
  const [brute, paint, carve, place] = race(
    [
      { name: "brute force", run: () => searchEveryCell(spline) },
      { name: "paint", run: () => paintTerrain(grid, spline, profile, painted) },
      { name: "carve", run: () => carveTerrain(grid, heights, [{ spline, profile }], carved) },
      { name: "place", run: () => placeAlong(spline, { spacing: 2, up: grid.up, jitter: 1 }) },
    ],
    { rounds: 7, warmUp: 2 },
  ).map((nanoseconds) => nanoseconds / 1e6);
  const wholeGrid = brute * ROW_STRIDE;
  const lead = ratio(wholeGrid / paint);
  return [spline.segmentCount, wholeGrid, paint, lead, worstDifference(), carve, place];
});

printTable(
  "A road 2,000 long and 36 wide on a 2048 × 2048 grid, in ms. Brute force is distanceTo for each cell.",
  ["Segments", "Brute force", "paintTerrain", "Lead", "Difference", "carveTerrain", "1,000 props"],
  rows,
);
