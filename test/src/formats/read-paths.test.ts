import { describe, expect, test } from "vitest";
import {
  readCsv,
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

test("every reader refuses what is not a file's content", () => {
  for (const read of [readPaths, readCsv, readSvg, readSvgPath, readTiled, readSplines]) {
    for (const input of [undefined, null, 7, {}, [1, 2], new Float32Array(2)]) {
      expectRefusal(() => read(input as any), /a string or a Uint8Array/);
    }
  }
});
