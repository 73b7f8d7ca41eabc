import { describe, expect, test } from "vitest";
import {
  readCsv,
  readLdtk,
  readObj,
  readPaths,
  readSplines,
  readSvg,
  readSvgPath,
  readTiled,
} from "../../../src/formats/index.ts";
import { corners, fixture } from "./figures.ts";
import { expectRefusal } from "../../support/refusal.ts";

const utf16 = (text: string) => Buffer.from(text.replace("UTF-8", "UTF-16"), "utf16le");
const SAVINGS: [string, (text: string) => string | Uint8Array | ArrayBuffer][] = [
  ["text with a byte-order mark", (text) => `\ufeff${text}`],
  ["UTF-8", (text) => Buffer.from(text)],
  ["UTF-8 with a byte-order mark", (text) => Buffer.from(`\ufeff${text}`)],
  ["an ArrayBuffer", (text) => new TextEncoder().encode(text).buffer],
  ["UTF-16LE", utf16],
  ["UTF-16BE", (text) => utf16(text).swap16()],
  ["UTF-16LE with a byte-order mark", (text) => utf16(`\ufeff${text}`)],
  ["UTF-16BE with a byte-order mark", (text) => utf16(`\ufeff${text}`).swap16()],
  ["Latin-1", (text) => Buffer.from(text.replace("UTF-8", "ISO-8859-1"), "latin1")],
  ["UTF-8 that claims to be UTF-16", (text) => Buffer.from(text.replace("UTF-8", "UTF-16"))],
  ["Windows lines", (text) => text.replaceAll("\n", "\r\n")],
  ["old Mac lines", (text) => text.replaceAll("\n", "\r")],
  ["text under blank lines", (text) => `\n\n${text}`],
  ["a Markdown block", (text) => `\`\`\`text\n${text}\`\`\`\n`],
];

describe.each([
  ["track.csv", readCsv],
  ["level.svg", readSvg],
  ["level.tmx", readTiled],
  ["level.tmj", readTiled],
  ["rails.obj", readObj],
  ["level.ldtk", readLdtk],
  ["version-1.json", readSplines],
])("%s", (file, read) => {
  test.each(SAVINGS)("is known by its content, and reads the same as %s", (_, save) => {
    expect(readPaths(save(fixture(file)))).toEqual(read(fixture(file)));
  });
});

test("a declared encoding decides what a name's bytes mean", () => {
  const text = '<?xml version="1.0" encoding="windows-1251"?><svg><line id="\xe0" x2="1"/></svg>';
  expect(readPaths(Buffer.from(text, "latin1"))[0].name).toBe("\u0430");
});

test("bare path data is known too", () => {
  expect(readPaths("M0,0\nL3,4")).toEqual(readSvgPath("M0 0L3 4"));
});

test.each(["M25 survey\nx,y", "[x],[y]", "<x>,<y>", "{x},{y}", "// x, y"])(
  "a table that starts with %j is still a table",
  (head) => expect(corners(readPaths(`${head}\n1,2\n3,4`)[0]).flat()).toEqual([1, 2, 3, 4]),
);

test("options reach the reader that they are for", () => {
  expect(readPaths(fixture("level.tmx"), { shapes: true, closed: false })).toHaveLength(5);
  expect(readPaths(fixture("track.csv"), { shapes: true, closed: false })[0].closed).toBe(false);
});

test.each([
  ["nothing", " \n", /empty/],
  ["a web page", "<!DOCTYPE html><html/>", /root element is "html"/],
  ["other JSON", '{"type":"FeatureCollection","features":[]}', /"type", "features"/],
  ["a compressed drawing", Uint8Array.of(0x1f, 0x8b, 8, 0), /gzip/],
  ["a workbook", Buffer.from("PK\x03\x04"), /xlsx/],
  ["binary data", new Uint8Array(64), /binary/],
])("a file of %s is refused for what it is", (_, content, message) => {
  expectRefusal(() => readPaths(content), message);
});

const LOTTIE = '{"v":"5.7.4","fr":30,"ip":0,"op":60,"layers":[{"ty":4,"shapes":[]}]}';
const DXF = "999\ndrawn by hand\n  0\nSECTION\n  2\nENTITIES\n  0\nLINE\n 10\n0.0\n 20\n1.5\n";

test.each([
  ["Lottie", LOTTIE],
  [
    "Godot",
    '[gd_scene load_steps=2 format=3]\n\n[node name="Path" type="Path2D"]\npoints = PackedVector2Array(0, 0, 5, 9)',
  ],
  [
    "Godot",
    '[gd_resource type="Curve2D" format=3]\n[resource]\n_data = {\n"points": [ 0, 0,\n1, 2 ]\n}',
  ],
  ["DXF", DXF],
  ["Unity", "%YAML 1.1\n--- !u!114 &1\nMonoBehaviour:\n  - Position: {x: 0, y: 1, z: 2}"],
  ["STL", "solid a\n facet normal 0 0 1\n  outer loop\n   vertex 0 0 0"],
  ["G-code", "G21\nG1 X10 Y20\nG1 X30 Y20"],
  ["Ogmo", '{"ogmoVersion":"3.4.0","layers":[{"name":"a","entities":[]}]}'],
  ['"version", "layers"', '{"version":8,"layers":[{"id":"water","type":"fill"}]}'],
  ['"gpx"', "<gpx><trk/></gpx>"],
  ["some other kind", "Dear diary"],
  ["binary", new Uint8Array(64)],
])("a file of another format is said to be so: %s", (kind, content) => {
  expectRefusal(() => readPaths(content), kind);
  expectRefusal(
    () => readPaths(content),
    /not a format that this reads.*CSV, SVG, Tiled, LDtk, Wavefront OBJ/,
  );
});

test("a reader of one format gives no advice on mending another", () => {
  expectRefusal(() => readTiled(LOTTIE), /Lottie.*not a format/);
  for (const read of [readCsv, readTiled, readObj, readLdtk])
    expectRefusal(() => read(DXF), /DXF.*not a format/);
});

test("every reader refuses what is not a file's content", () => {
  for (const read of [
    readPaths,
    readCsv,
    readSvg,
    readSvgPath,
    readTiled,
    readSplines,
    readObj,
    readLdtk,
  ]) {
    for (const input of [undefined, null, 7, {}, [1, 2], new Float32Array(2)]) {
      expectRefusal(() => read(input as any), /a string or a Uint8Array/);
    }
  }
});
