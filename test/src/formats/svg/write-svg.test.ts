import fc from "fast-check";
import { expect, test } from "vitest";
import { readSvg, writeSvg } from "../../../../src/formats/index.ts";
import { descendants, readXml } from "../../../../src/formats/xml/xml-tree.ts";
import { SplineAsset } from "../../../../src/index.ts";
import { boundsOf, corners, expectNear, fixture, totalLength } from "../figures.ts";
import { expectRefusal } from "../../../support/refusal.ts";

const named = (name: string) =>
  new SplineAsset({
    name,
    points: [
      [0, 0],
      [3, 4],
    ],
  });

test("shapes come back, and lie inside the viewBox", () => {
  const assets = readSvg(fixture("level.svg"));
  const text = writeSvg(assets);
  readSvg(text).forEach((asset, index) => {
    expect([asset.closed, corners(asset)]).toEqual([assets[index].closed, corners(assets[index])]);
    expectNear([totalLength([asset])], [totalLength([assets[index]])]);
  });
  const [x, y, width, height] = readXml(text).root.attributes.viewBox!.split(" ").map(Number);
  const [left, top, right, bottom] = boundsOf(assets);
  expect(Math.min(left - x, top - y, x + width - right, y + height - bottom)).toBeGreaterThan(0);
});

test("a name with quotes or markup stays text", () => {
  const pieces = fc.constantFrom(
    '"',
    "'",
    "/><script>",
    "&amp;",
    "]]>",
    "\n",
    "\r",
    "\t",
    " ",
    "é😀",
    "a",
  );
  fc.assert(
    fc.property(fc.string({ unit: pieces }), (name) => {
      const text = writeSvg([named(name)]);
      expect(descendants(readXml(text).root).map((element) => element.name)).toEqual(["path"]);
      expect(readSvg(text)[0].name).toBe(name);
    }),
  );
});

test("characters that XML cannot hold are replaced", () => {
  expect(readSvg(writeSvg([named("a\0\ud800b")]))[0].name).toBe("a\ufffd\ufffdb");
});

test("a name that repeats is an id only once", () => {
  expect(writeSvg([named("a"), named("a")]).match(/ id="a"/g)).toHaveLength(1);
});

test("what is not an asset that can build is refused", () => {
  expectRefusal(() => writeSvg([named("a"), new SplineAsset({ name: "b" })]), /asset 1 "b"/);
  expectRefusal(() => writeSvg([named("a").build() as any]), /SplineAsset\.from/);
  expectRefusal(() => writeSvg(named("a") as any), /array/);
});
