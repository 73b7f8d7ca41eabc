import { type Spline, carveTerrain, paintTerrain } from "bitecs-splines";
import { BufferImageSource, Sprite, Texture } from "pixi.js";
import { MAP } from "./map.ts";

const CELL = 3;
const GRID = { columns: MAP.max.x / CELL, rows: MAP.max.y / CELL, cellSize: CELL, up: [0, 0, -1] };
const CELLS = GRID.columns * GRID.rows;
// Both paths lie at height 0, so the depth sets the level: cuttings and banks for the road,
// and a valley for the river.
const ROAD_BED = { halfWidth: 20, falloffLeft: 34, falloffRight: 34, depth: -26 };
const RIVER_BED = { halfWidth: 16, falloffLeft: 80, falloffRight: 55, depth: 6 };
const SHORE = { halfWidth: 19, falloffLeft: 16, falloffRight: 10 };

/** Red, green and blue at heights 0, 20, 40 and so on. */
const HEIGHT_COLORS = [
  [88, 140, 84],
  [112, 158, 88],
  [146, 170, 98],
  [176, 170, 118],
  [168, 150, 124],
  [214, 208, 198],
];
const SAND = [216, 200, 152];

/** Hills with a road and a river carved into them, lit from the top left. */
export class Landscape extends Sprite {
  readonly #hills = Float32Array.from({ length: CELLS }, (_, cell) =>
    hillHeight((cell % GRID.columns) * CELL, Math.floor(cell / GRID.columns) * CELL),
  );
  readonly #heights = new Float32Array(CELLS);
  readonly #sand = new Float32Array(CELLS);
  readonly #pixels = new Uint8ClampedArray(CELLS * 4).fill(255);

  constructor() {
    super({ scale: CELL, x: -CELL / 2, y: -CELL / 2 });
    const resource = new Uint8Array(this.#pixels.buffer);
    const size = { width: GRID.columns, height: GRID.rows };
    const source = new BufferImageSource({ resource, ...size, format: "rgba8unorm" });
    this.texture = new Texture({ source });
  }

  carve(road: Spline, river: Spline): void {
    const roads = [
      { spline: road, profile: ROAD_BED },
      { spline: river, profile: RIVER_BED },
    ];
    carveTerrain(GRID, this.#hills, roads, this.#heights);
    paintTerrain(GRID, river, SHORE, this.#sand);
    for (let cell = 0; cell < CELLS; cell++) this.#shade(cell);
    this.texture.source.update();
  }

  #shade(cell: number): void {
    const heights = this.#heights;
    const { columns } = GRID;
    const alongRow = cell % columns === 0 ? cell + 1 : cell;
    const downColumn = cell < columns ? cell + columns : cell;
    const rise =
      heights[alongRow] -
      heights[alongRow - 1] +
      heights[downColumn] -
      heights[downColumn - columns];
    const slope = rise / CELL;
    const light = 0.92 + (0.45 * slope) / (1 + Math.abs(slope));
    const band = Math.min(Math.max(heights[cell] / 20, 0), HEIGHT_COLORS.length - 1.001);
    const low = HEIGHT_COLORS[Math.floor(band)];
    const high = HEIGHT_COLORS[Math.floor(band) + 1];
    for (let channel = 0; channel < 3; channel++) {
      const ground = mix(low[channel], high[channel], band % 1);
      this.#pixels[cell * 4 + channel] = mix(ground, SAND[channel], this.#sand[cell]) * light;
    }
  }
}

function hillHeight(x: number, y: number): number {
  let height = 0;
  for (let octave = 0, size = 300, weight = 80; octave < 6; octave++, size /= 2, weight *= 0.43) {
    // Each octave is turned, so that the lattice of the noise does not show.
    [x, y] = [0.8 * x - 0.6 * y + 170, 0.6 * x + 0.8 * y + 90];
    height += weight * noise(x / size, y / size);
  }
  return height - 22;
}

function noise(x: number, y: number): number {
  const [left, top] = [Math.floor(x), Math.floor(y)];
  const along = (row: number): number => mix(hash(left, row), hash(left + 1, row), ease(x - left));
  return mix(along(top), along(top + 1), ease(y - top));
}

function hash(column: number, row: number): number {
  return Math.abs(Math.sin(column * 91.7 + row * 263.3) * 38_291.6) % 1;
}

function ease(share: number): number {
  return share * share * (3 - 2 * share);
}

function mix(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}
