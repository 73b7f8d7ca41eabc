import { existsSync, readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { readCsv, readLdtk, readObj, readPaths } from "../../../src/formats/index.ts";
import { corners, expectNear, totalLength, withWarnings } from "./figures.ts";

// Other people's files, which are read where they lie and never copied into the project.
const shared = new URL("../../../../shared/", import.meta.url);
const isPresent = existsSync(new URL("samples/expected.json", shared));
const bytesOf = (file: string) => readFileSync(new URL(file, shared));
const expected = isPresent ? JSON.parse(bytesOf("samples/expected.json").toString()) : {};
const samplesIn = (folder: string) =>
  Object.entries<any>(expected).filter(([file]) => file.startsWith(folder));

describe.skipIf(!isPresent)("real files (../shared)", () => {
  test.each(samplesIn("obj/"))("%s", (file, figures) => {
    const { assets, warnings } = withWarnings(readObj, bytesOf(`samples/${file}`));
    const closed = assets.filter((asset) => asset.closed).length;
    expect([assets.length, closed, warnings]).toEqual([figures.paths, figures.closed, []]);
    expectNear([totalLength(assets)], [figures.totalLength], 1e-6);
    expect(readPaths(bytesOf(`samples/${file}`))).toEqual(assets);
  });

  test.each(samplesIn("ldtk/"))("%s", (file, figures) => {
    const { assets, warnings } = withWarnings(readLdtk, bytesOf(`samples/${file}`));
    expect([assets.length, corners(assets[0]), warnings]).toEqual([
      figures.paths,
      figures.firstPath,
      [],
    ]);
    expectNear([totalLength(assets)], [figures.totalLength]);
    expect(readPaths(bytesOf(`samples/${file}`))).toEqual(assets);
  });

  test.each(samplesIn("csv/"))("%s", (file, { columns: { x, y, z }, points, length }) => {
    const options = { columns: z === null ? [x, y] : [x, y, z], smooth: false, closed: false };
    const { assets, warnings } = withWarnings(readPaths, bytesOf(`samples/${file}`), options);
    expect([assets[0].points.length, warnings]).toEqual([points, []]);
    expectNear([totalLength(assets)], [length], 1e-6);
    const unaided = withWarnings(readCsv, bytesOf(`samples/${file}`));
    expect(unaided.warnings).toHaveLength(file.includes("autoware") ? 0 : 1);
  });

  test("a circuit keeps its widths", () => {
    const bytes = bytesOf("files/csv/monza.csv");
    const rows = bytes
      .toString()
      .trim()
      .split("\n")
      .slice(1)
      .map((row) => row.split(",").map(Number));
    expect(readCsv(bytes, { attributes: true })[0].points.map((point) => point.attributes)).toEqual(
      rows.map(([, , right, left]) => ({ w_tr_right_m: right, w_tr_left_m: left })),
    );
  });

  test("no exporter's file gets a warning", () => {
    for (const folder of ["files/svg/", "files/csv/", "files/tiled/", "samples/streets/"]) {
      for (const file of readdirSync(new URL(folder, shared))) {
        expect(withWarnings(readPaths, bytesOf(folder + file)).warnings, file).toEqual([]);
      }
    }
  });
});
