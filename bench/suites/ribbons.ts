import { Spline } from "../../src/index.ts";
import { ribbonShape } from "../../systems/pixi/drawing/ribbon-shape.ts";
import { race } from "../race.ts";
import { printTable, ratio } from "../report.ts";

const SIZES = [200, 2000];
const WIDTH = 40;

function pathOf(count: number, place: (index: number) => number[]): number[][] {
  return Array.from({ length: count }, (_, index) => place(index));
}

const PATHS: Record<string, (count: number) => Spline> = {
  "A winding road": (count) =>
    Spline.through(pathOf(count, (at) => [at * 200, 100 * Math.sin(at * 1.3)])),
  "Short steps": (count) =>
    Spline.polyline(pathOf(count, (at) => [(at >> 1) * 16, ((at + 1) >> 1) * 16])),
  "A shaky line": (count) => Spline.polyline(pathOf(count, (at) => [at, Math.sin(at * at) / 2])),
  "A scribble": (count) =>
    Spline.polyline(pathOf(count, (at) => [250 * Math.sin(at * at), 250 * Math.cos(at ** 3)])),
};

printTable(
  "Building a ribbon's mesh, in microseconds for each point of its spline",
  ["", ...SIZES.map((size) => `${size} points`), "Growth"],
  Object.entries(PATHS).map(([name, make]) => {
    const times = race(
      SIZES.map(make).map((spline) => ({ name, run: () => ribbonShape(spline, WIDTH, 2 * WIDTH) })),
      { rounds: 5, warmUp: 2 },
    );
    const [few, many] = times.map((time, at) => time / 1000 / SIZES[at]);
    return [name, few, many, ratio(many / few)];
  }),
);
