import { expect, test } from "vitest";
import { likeliestFirst } from "../../demo/files/path-order.ts";
import { columnLabels } from "../../demo/files/table-columns.ts";
import { forVisitor } from "../../demo/files/visitor-wording.ts";
import { importedPath } from "../../demo/imported-path.ts";
import { importedStreets } from "../../demo/scenes/town/imported-streets.ts";
import { Spline, SplineAsset } from "../../index.ts";
import { readPaths } from "../../src/formats/index.ts";

const BOX = { min: { x: 0, y: 0 }, max: { x: 40, y: 30 } };
const svg = (body: string) => `<svg xmlns="http://www.w3.org/2000/svg">${body}</svg>`;
const cornersOf = ({ points }: Spline | SplineAsset) =>
  points.map(({ position: { x, y, z } }) => [x, y, z].map(Math.round).join()).join(" ");

test("a closed path of four points comes first if it is longest, unless it frames the rest", () => {
  const names = (body: string) => likeliestFirst(readPaths(svg(body))).map(({ name }) => name);
  const rest = '<path id="line" d="M0 0H900"/><path id="bend" d="M1 1H5V5"/>';
  expect(names(`${rest}<rect id="loop" width="9" height="9"/>`)).toEqual(["loop", "bend", "line"]);
  expect(names(`${rest}<circle id="ring" r="999"/>`)).toEqual(["ring", "bend", "line"]);
  expect(names(`${rest}<rect id="page" width="900" height="9"/>`)).toEqual([
    "bend",
    "page",
    "line",
  ]);
});

// prettier-ignore
test.each([
  ["drawn.svg", [[0, 0, 0], [4, 0, 0], [4, 3, 0]]],
  ["survey.csv", [[0, 3, 0], [4, 3, 1], [4, 0, 2]]],
  ["blender.OBJ", [[0, 0, 0], [4, 5, 0], [4, 2, 3]]],
  ["z-up.obj", [[0, 3, 0], [4, 3, 0], [4, 0, 0.1]]],
  ["flat-in-y.txt", [[0, 7, 0], [4, 7, 0], [4, 7, 3]]],
])("%s is seen from above, unmirrored", (name, corners) => {
  const assets = [SplineAsset.from(Spline.polyline(corners))];
  expect(cornersOf(importedPath(assets, name, BOX))).toBe("0,0,0 40,0,0 40,30,0");
  const [street] = importedStreets(assets, name);
  const headings = [0.5, 1.5].map((at) => street.build().tangent(at));
  expect([headings[0].x, headings[1].y]).toEqual([expect.closeTo(1), expect.closeTo(1)]);
});

test.each([
  ["0,0,5\n0,0,6\n", ["1: 0", "2: 0", "3: 5"]],
  ["A survey\n# east;north\n1,5;2,5\n3,5;4,5\n5;6", ["1: east", "2: north"]],
  ['"a, b",c\r\n1,2\r\n3,4\r\n', ["1: a, b", "2: c"]],
  [" 7.5  8 9\n 1  2 3", ["1: 7.5", "2: 8", "3: 9"]],
])("the columns of %j are labelled", (text, labels) => {
  expect(columnLabels(new TextEncoder().encode(text))).toEqual(labels);
});

test.each([
  'x;y\n0;0\n"1,500";0\n950;0',
  "id,a,b\n1,2,3\n2,3,4",
  "x,x,y\n1,2,3\n2,3,4",
  '<map><objectgroup><object width="3" height="1"/></objectgroup></map>',
  "0,0,0\n0,0,1",
  "Dear all,\nno numbers here",
  "<html></html>",
  '{"jsonVersion": "1.5.3", "levels": [{"externalRelPath": "a.ldtkl", "layerInstances": null}]}',
  '{"layers": 1, "v": "5.7"}',
  '{"format": "bitecs-splines", "version": 9}',
])("what is said of %j asks nothing that needs a program", (text) => {
  const messages: string[] = [];
  try {
    readPaths(text, { onWarning: (message) => messages.push(message) });
  } catch (error) {
    messages.push((error as Error).message);
  }
  expect(messages).not.toEqual([]);
  for (const message of messages.map(forVisitor)) {
    expect(message).not.toMatch(/\bpass\b|\boption|\{\w+:|\b(read|write)[A-Z]|update bitecs/);
  }
});
