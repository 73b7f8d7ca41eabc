import { describe, expect, test } from "vitest";
import { readSvg } from "../../../../src/formats/index.ts";
import { boundsOf, corners, expectNear, fixture, svg, totalLength } from "../figures.ts";
import { expectRefusal } from "../../../support/refusal.ts";

const LINE = '<path d="M10 10L30 20"/>';
const box = (attributes: string) => `<rect x="10" y="20" width="30" height="10" ${attributes}/>`;
const names = (body: string) => readSvg(svg(body)).map(({ name }) => name);
const expectBounds = (_: string, body: string, bounds: number[]) =>
  expectNear(boundsOf(readSvg(svg(body))), bounds, 1e-4);

test("a drawing gives its paths in order, named by label or else by id", () => {
  const assets = readSvg(fixture("level.svg"));
  expect(assets.map(({ name }) => name)).toEqual([
    "Café patrol",
    "Café patrol",
    "yard",
    "lake",
    "ramp",
    "bend",
  ]);
  const lengths = assets.map((asset) => asset.build().length);
  expectNear(lengths, [120, 10, 84 + 4 * Math.PI, 20 * Math.PI, 60, 10 * Math.PI], 1e-4);
});

test("a transform bends an arc, and does not leak to the next shape", () => {
  const arc = '<path transform="scale(2 -1)" d="M0 0a10 10 0 0120 0"/>';
  const [bent, line] = readSvg(
    svg(`<g transform="translate(100 0)">${arc}<path d="M0 0L10 0"/></g>`),
  );
  const samples = bent.build().sample(3);
  expectNear(
    samples.flatMap(({ x, y }) => [x, y]),
    [100, 0, 120, 10, 140, 0],
    1e-6,
  );
  expect(corners(line).flat()).toEqual([100, 0, 110, 0]);
});

describe("shapes", () => {
  test.each([
    ["a rect", box(""), [10, 20], 80],
    ["a rect whose ry follows its rx", box('rx="2"'), [12, 20], 64 + 4 * Math.PI],
    [
      "a rect whose radii are cut to fit",
      '<rect width="10" height="10" ry="99"/>',
      [5, 0],
      10 * Math.PI,
    ],
    ["a rect with one radius of 0", box('rx="3" ry="0"'), [10, 20], 80],
    ["a circle", '<circle cx="1" cy="2" r="5"/>', [6, 2], 10 * Math.PI],
    ["an ellipse with one radius", '<ellipse ry="5"/>', [5, 0], 10 * Math.PI],
    ["a line", '<line x1="1" x2="4" y2="4"/>', [1, 0], 5],
    ["a polyline with an odd number", '<polyline points="0,0 3-4 9"/>', [0, 0], 5],
    ["a polygon", '<polygon points="0 0, 3 0, 3 4"/>', [0, 0], 12],
  ])("%s starts and measures as the standard says", (_, body, first, length) => {
    const assets = readSvg(svg(body));
    expectNear([...corners(assets[0])[0], totalLength(assets)], [...first, length], 1e-5);
  });

  test("closed ones turn from +X toward +Y", () => {
    expect(corners(readSvg(svg('<circle r="5"/>'))[0])[1][1]).toBeGreaterThan(0);
  });

  test.each([
    ["units", '<line x1="1in" y1="72pt" x2="25.4mm" y2="2pc"/>', [96, 32, 96, 96]],
    ["percentages", '<line x1="10%" y1="10%" x2="100%" y2="100%"/>', [20, 10, 200, 100]],
    [
      "an inherited font size",
      '<g font-size="20"><line x2="2em" style="font-size:50%"/></g>',
      [0, 0, 20, 0],
    ],
    ["sizes in a style", box('style="width:5px;x:2px"'), [2, 20, 7, 30]],
    ["path data in a style", `<path d="M0 0h1" style="d:path('M0 0L5 6')"/>`, [0, 0, 5, 6]],
  ])("take %s", expectBounds);

  test("a percentage needs no viewBox, and a radius is a share of the diagonal", () => {
    const assets = readSvg(svg('<circle r="100%"/>', 'width="70" height="10px"'));
    expectNear(boundsOf(assets), [-50, -50, 50, 50]);
  });
});

test("a root size that can't be read gives way to the next choice", () => {
  const root = 'viewBox="0 0 100% 100%" width="80" height="100vh"';
  expect(boundsOf(readSvg(svg('<line x2="50%" y2="100%"/>', root)))).toEqual([0, 0, 40, 150]);
});

describe("transforms", () => {
  test.each([
    [
      "a list, from right to left",
      box('transform="translate(1-2),scale(2) rotate(90 10 20)"'),
      [1, 38, 21, 98],
    ],
    ["a matrix", box('transform="matrix(0 1 1 0 5 6)"'), [25, 16, 35, 46]],
    ["skews", '<line x2="10" transform="skewX(45) skewY(45)"/>', [0, 0, 20, 10]],
    ["an origin", box('transform="scale(-1)" transform-origin="center"'), [160, 70, 190, 80]],
    [
      "a style, over the attribute",
      box('transform="scale(9)" style="transform:translateX(10%) rotate(.5turn)"'),
      [-20, -30, 10, -20],
    ],
    [
      "the attribute, over a style that lacks units",
      box('transform="scale(2)" style="transform:translate(1,2)"'),
      [20, 40, 80, 60],
    ],
    [
      "the shape's own box",
      box('transform="rotate(90)" style="transform-box:fill-box;transform-origin:50% 50%"'),
      [20, 10, 30, 40],
    ],
    ["separate properties", box('style="scale:2;translate:1px 2px"'), [21, 42, 81, 62]],
  ])("follow %s", expectBounds);

  test("the root's size, viewBox origin and transform leave its units alone", () => {
    const root = 'width="10mm" height="5mm" viewBox="5 5 50 50" transform="scale(3)"';
    expect(boundsOf(readSvg(svg(LINE, root)))).toEqual([10, 10, 30, 20]);
  });
});

describe("copies and viewports", () => {
  const symbol = (attributes: string) =>
    `<symbol id="s" viewBox="10 10 20 10" ${attributes}>${LINE}</symbol><use href="#s" width="40" height="40"/>`;

  test.each([
    [
      "a use moves before its transform",
      `<use xlink:href="#a" x="5" transform="scale(2)"/><defs><g id="a">${LINE}</g></defs>`,
      [30, 20, 70, 40],
    ],
    [
      "a use reaches into a hidden group",
      `<g display="none">${box('id="é"')}</g><use href="#%C3%A9"/>`,
      [10, 20, 40, 30],
    ],
    [
      "a use takes any prefix for xlink",
      `<defs>${box('id="a"')}</defs><use xmlns:n="http://www.w3.org/1999/xlink" n:href="#a"/>`,
      [10, 20, 40, 30],
    ],
    ["a symbol is centred in its use", symbol(""), [0, 10, 40, 30]],
    ["a symbol may be sliced", symbol('preserveAspectRatio="xMaxYMin slice"'), [-40, 0, 40, 40]],
    ["a symbol may be stretched", symbol('preserveAspectRatio="none"'), [0, 0, 40, 40]],
    [
      "a nested svg has its own percentages",
      '<svg x="5" width="50%" height="20"><line x2="50%" y2="50%"/></svg>',
      [5, 0, 55, 10],
    ],
    [
      "each copy measures against its own viewport",
      '<defs><line id="a" x2="100%"/><use id="b" href="#a"/></defs><svg width="10"><use href="#a"/><use href="#b"/></svg><svg width="70"><use href="#b"/></svg>',
      [0, 0, 70, 0],
    ],
  ])("%s", expectBounds);

  test("a copy takes the name of its use, and a copied group keeps its shapes' names", () => {
    const group = `<defs><g id="g">${box('id="a"')}${LINE}</g></defs>`;
    const uses = '<use href="#a"/><use id="b" href="#a"/><use id="c" href="#g"/>';
    expect(names(group + uses)).toEqual(["a", "b", "a", "c"]);
  });

  test("copies share no points", () => {
    const [first, second] = readSvg(svg(`${box('id="a"')}<use href="#a"/>`));
    first.moveTo(0, [0, 0]);
    expect(corners(second)[0]).toEqual([10, 20]);
  });
});

describe("what is not drawn is left out:", () => {
  test.each([
    ["an attribute", `<g display="none">${box('display="inline"')}</g>`],
    ["a style", box('display="inline" style="fill:red; DISPLAY : None"')],
    [
      "a class",
      `<style><![CDATA[/* } */ .a,.b{fill:red;display:none;}]]></style>${box('class="c b"')}`,
    ],
    [
      "an important rule",
      `<style>rect{display:none!important}</style>${box('style="display:inline"')}`,
    ],
    [
      "a more specific rule",
      `<style>#a{display:none} .b{display:block}</style>${box('id="a" class="b"')}`,
    ],
    [
      "combinators",
      `<style>svg g>title+rect:nth-child(2n):not([x="9"]){display:none}</style><g><title/>${box("")}</g>`,
    ],
    ["a rule for screens", `<style>@media screen{rect{display:none}}</style>${box("")}`],
    [
      "definitions",
      ["defs", "symbol", "mask", "clipPath", "pattern", "marker"]
        .map((tag) => `<${tag}>${LINE}</${tag}>`)
        .join(""),
    ],
    [
      "another namespace",
      '<path xmlns="urn:other" d="M0 0h1"/><o:path xmlns:o="urn:other" d="M0 0h1"/>',
    ],
    [
      "shapes of no size",
      '<rect width="5"/><circle r="-1"/><line/><path/><path d="none"/><polygon points="1 1"/>',
    ],
    ["a transform that flattens", box('transform="scale(1 0)"')],
    ["a use of nothing", '<use href="#gone"/><use/>'],
    ["a switch that picks text", `<switch><text>Hi</text>${LINE}</switch>`],
  ])("%s", (_, body) => expect(names(`${body}<line id="kept" x2="1"/>`)).toEqual(["kept"]));
});

describe("what is drawn is kept:", () => {
  test.each([
    ["unpainted shapes", box('id="a" fill="none" opacity="0" visibility="hidden"')],
    [
      "a rule over an attribute",
      `<style>rect{display:inline}</style>${box('id="a" display="none"')}`,
    ],
    [
      "rules for other states",
      `<style>@media print{rect{display:none}} rect:hover{display:none}</style>${box('id="a"')}`,
    ],
    [
      "a copy, which has no ancestors",
      `<style>g rect{display:none}</style><g>${box('id="a"')}</g><use href="#a"/>`,
    ],
    ["a link", `<a href="elsewhere">${box('id="a"')}</a>`],
    ["a prefixed shape", '<s:line xmlns:s="http://www.w3.org/2000/svg" id="a" x2="1"/>'],
    [
      "the first branch that passes",
      `<switch>${box('requiredExtensions="urn:x"')}${box('id="a" systemLanguage="de, en-GB"')}${LINE}</switch>`,
    ],
  ])("%s", (_, body) => expect(names(body)).toEqual(["a"]));
});

describe("a fault names its line and its element:", () => {
  test.each([
    ["path data", '<path id="a" d="M0 0L1"/>', /line 2, <path id="a">: the path data/],
    ["a length", '<rect width="wide" height="1"/>', /line 2, <rect>: width is "wide"/],
    ["a decimal comma", '<circle r="1,5"/>', /line 2, <circle>: r is "1,5"/],
    ["points", '<polyline points="0,0 1,x"/>', /line 2, <polyline>: part of points/],
    ["a transform", box('transform="rotate(1 2)"'), /line 2, <rect>: transform is/],
    ["a viewBox", `<svg viewBox="0 0 1">${LINE}</svg>`, /line 2, <svg>: viewBox/],
    ["a use of itself", '<use id="a" href="#a"/>', /line 2, <use id="a">.*itself/],
    ["a use of its group", '<g id="a"><g><use href="#a"/></g></g>', /line 2.*itself/],
    [
      "a selector that may hide",
      "<style>g:has(rect){display:none}</style>",
      /line 2, <style>.*not supported/,
    ],
    ["a huge coordinate", box('transform="scale(1e11)"'), /line 2, <rect>.*1e12/],
  ])("%s", (_, body, message) => expectRefusal(() => readSvg(svg(`${LINE}\n${body}`)), message));
});

test("a use of another file draws nothing, even if this file has the same id", () => {
  const linked = '<use href="other.svg#a"/>';
  expect(readSvg(svg(`<path id="a" d="M0 0h5"/>${linked}`))).toHaveLength(1);
  expectRefusal(() => readSvg(svg(linked)), /<use> of something outside this file/);
});

test("a file with no path says what it holds", () => {
  expectRefusal(() => readSvg(svg("<text/><text/><image/>")), /2 <text>, 1 <image>/);
  expectRefusal(() => readSvg("<html/>"), /"html"/);
});
