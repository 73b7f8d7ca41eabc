import { existsSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import {
  readPaths,
  readSplines,
  readSvg,
  writeSplines,
  writeSvg,
} from "../../../src/formats/index.ts";
import { boundsOf, corners, expectNear, totalLength } from "./figures.ts";

interface Expected {
  paths: number;
  totalLength: number;
  bounds: number[];
  first: number[];
  points?: number;
}

// Other people's files, which are read where they lie and never copied into the project.
const folder = new URL("../../../../shared/files/", import.meta.url);
const list = new URL("expected.json", folder);
const expected: Record<string, Expected> = existsSync(list)
  ? JSON.parse(readFileSync(list, "utf8"))
  : {};

if (!existsSync(list)) test.skip("real files match their measurements (../shared/files is absent)");

describe.each(Object.entries(expected))("%s", (file, figures) => {
  const read = () =>
    readPaths(readFileSync(new URL(file, folder)), {
      smooth: false,
      closed: false,
      project: false,
    });

  test("matches its measurements", () => {
    const assets = read();
    const [left, top, right, bottom] = figures.bounds;
    const isSvg = file.endsWith(".svg");
    const tolerance = isSvg ? 3e-4 * Math.max(right - left, bottom - top) : 1e-6;
    expect(assets.length).toBe(figures.paths);
    expectNear(
      [totalLength(assets)],
      [figures.totalLength],
      isSvg ? 3e-4 * figures.totalLength : 1e-6,
    );
    expectNear(boundsOf(assets), figures.bounds, tolerance);
    expectNear(corners(assets[0])[0], figures.first, tolerance);
    if (figures.points) expect(assets[0].points.length).toBe(figures.points);
  });

  test("comes back from both writers", () => {
    const assets = read();
    expect(readSplines(writeSplines(assets))).toStrictEqual(assets);
    const redrawn = readSvg(writeSvg(assets));
    expect(redrawn.map(({ name }) => name)).toEqual(assets.map(({ name }) => name));
    expectNear([totalLength(redrawn)], [totalLength(assets)], 1e-9 * figures.totalLength);
  });
});
