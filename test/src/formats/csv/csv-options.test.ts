import fc from "fast-check";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { type CsvOptions, readCsv, readPaths } from "../../../../src/formats/index.ts";
import { expectRefusal } from "../../../support/refusal.ts";
import { positions, withWarnings } from "../figures.ts";

function read(text: string, options: CsvOptions = {}) {
  const { assets, warnings } = withWarnings(readCsv, text, { smooth: false, ...options });
  const [asset] = assets;
  const attributes = asset.points.map((point) => point.attributes);
  return { asset, warnings, rows: positions(asset), attributes };
}

describe("columns", () => {
  test("a table with no header and three columns gets a warning, until they are chosen", () => {
    const guessed = read("0,0,0\n0,0,1");
    expect(guessed.asset.build().length).toBe(0);
    expect(guessed.warnings).toEqual([expect.stringContaining("{columns: [0, 1, 2]}")]);
    const chosen = read("0,0,0\n0,0,1", { columns: [0, 1, 2] });
    expect([chosen.asset.build().length, chosen.warnings]).toEqual([1, []]);
  });

  test.each(["1,2\n3,4", "Lap,of,2024\n1,2\n3,4", ",1,,2,\n,3,,4,", "x,y,w\n1,2,0\n3,4,0"])(
    "%j needs no warning",
    (text) => {
      expect(read(text).warnings).toEqual([]);
    },
  );

  test.each<[string, string, CsvOptions["columns"]]>([
    ["indices", "9,2,3,1\n9,5,6,4", [3, 1, 2]],
    ["indices, after labels", "a b 1 2 3\nc d 4 5 6", [2, 3, 4]],
    ["indices, under a header that would be refused", "id,a,b,c\n0,1,2,3\n1,4,5,6", [1, 2, 3]],
    ["indices, over the header's own", "z,y,x\n1,2,3\n4,5,6", [0, 1, 2]],
    ["indices, under a title and units", "Lap\nt;a;b;c\n[s];m;m;m\n0;1;2;3\n1;4;5;6", [1, 2, 3]],
    ["headers", "x1,y1,x2,y2,h\n0,0,1,2,3\n0,0,4,5,6", ["x2", "y2", "h"]],
    ["headers, after labels", "who,what,a,b,c\np,q,1,2,3\nr,s,4,5,6", ["a", "b", "c"]],
    ["headers in a comment", "# note\n# a; b; c\n1;2;3\n4;5;6", ["a", "b", "c"]],
    ["headers in another case, with units", "A [m],B_m,C\n1,2,3\n4,5,6", ["a", "b", "c"]],
    ["the exact header first", "A,a,b,c\n0,1,2,3\n0,4,5,6", ["a", "b", "c"]],
    ["headers that are numbers", "0,1,2\n1,2,3\n4,5,6", ["0", "1", "2"]],
    ["headers and indices", "a,b,c\n1,2,3\n4,5,6", ["a", 1, "c"]],
  ])("are chosen by %s", (_, text, columns) => {
    expect(read(text, { columns })).toMatchObject({
      rows: [
        [1, 2, 3],
        [4, 5, 6],
      ],
      warnings: [],
    });
  });

  test("two leave z at 0, in readPaths too", () => {
    const [asset] = readPaths("x,y,z\n1,2,3\n4,5,6", { columns: ["x", "z"] });
    expect(positions(asset)).toEqual([
      [1, 3, 0],
      [4, 6, 0],
    ]);
  });

  test.each<[string, CsvOptions["columns"], RegExp]>([
    ["x,y\n1,2\n3,4", ["x", "up"], /line 1.*"up".*header \("x", "y"\) has none/],
    ["n,a,b\np,1,2\nq,3,4", ["a", "up"], /"up".*has none/],
    ["1,2\n3,4", ["x", "y"], /no header/],
    ["a,a,b\n1,2,3\n4,5,6", ["a", "b"], /several/],
    ["1,2\n3,4", [1, 2], /column 2.*from 0/],
    ["1,2\n3,4", [0, 1, 2], /column 2.*from 0/],
    ["x,y\n1,2\n3,4", ["x", 0], /twice/],
    ["1,2\n3,4", [0], /must be/],
    ["1,2\n3,4", [0, -1], /must be/],
    ["1,2\n3,4", [0, 0.5], /must be/],
    ["x,y,n\n1,2,a\n3,4,b", ["x", "n"], /line 2: y is "a"/],
  ])("%j is refused with %j", (text, columns, message) => {
    expectRefusal(() => readCsv(text, { columns }), message);
  });
});

test.each([
  { columns: "x,y" },
  { columns: 2 },
  { columns: [{}, {}] },
  { attributes: "yes" },
  { colums: [1, 0] },
])("%j is warned of and ignored", (options) => {
  const { rows, warnings } = read("x,y\n1,2\n3,4", options as any);
  expect(rows.flat()).toEqual([1, 2, 0, 3, 4, 0]);
  expect(warnings).toEqual([expect.stringMatching(/^readCsv ignores/)]);
});

describe("quotes are found before lines:", () => {
  test.each([
    ["a cell's line starts like a comment", 'x,y,note\n0,0,"turn\n#1"\n1,1,b\n2,0,"\n#2"\n3,3,c'],
    ["a header wraps", '"x\n[m]";"y\n[m]"\n0;0\n1;1\n2;0\n3;3'],
    ["a title wraps around numbers", '"Lap\n7,8\n9,9"\nx,y\n0,0\n1,1\n2,0\n3,3'],
    ["a cell holds another table", '0,0,"a\n1 2\n3 4\n5 6\n7 8\n9 9\n"\n1,1,b\n2,0,c\n3,3,d'],
    ["a comment holds an open quote", 'x,y\n0,0\n# a,"b\n1,1\n// c,d"\n2,0\n3,3'],
    ["a title holds an open quote", '"Lap\nx,y\n0,0\n1,1\n2,0\n3,3'],
    ["inches only look like quotes", 'x,y,size "\n0,0,5"\n1,1,6\n2,0,7\n3,3,8'],
  ])("%s", (_, text) => expect(read(text).rows.map(([x]) => x)).toEqual([0, 1, 2, 3]));

  test("no note that papaparse writes changes the points", () => {
    const unit = fc.constantFrom(...Array.from('\n\n"#%,; \t1x'), "//", "1,2", "x,y");
    const notes = fc.array(fc.string({ unit, maxLength: 12 }), { minLength: 3, maxLength: 6 });
    fc.assert(
      fc.property(notes, fc.constantFrom(",", ";", "\t"), (texts, delimiter) => {
        const rows = texts.map((note, at) => (at === 0 ? ["x", "y", `n${note}`] : [at, -at, note]));
        const table = Papa.unparse(rows, { delimiter, quotes: [false, false, true] });
        expect(read(table).rows).toEqual(rows.slice(1).map(([x, y]) => [x, y, 0]));
      }),
    );
  });
});

describe("attributes", () => {
  const options = { attributes: true };

  test("are the other numeric columns, under their headers", () => {
    const text = 'x,y,z,w_m,name,"top\nspeed",,empty\n0,0,1,4,a,30,7,\n9,0,1,6,b,-1e1,8,';
    expect(read(text, options)).toMatchObject({ warnings: [] });
    expect(read(text, options).attributes).toEqual([
      { w_m: 4, "top speed": 30 },
      { w_m: 6, "top speed": -10 },
    ]);
    expect(read(text).attributes).toEqual([undefined, undefined]);
    expect(read(text, { ...options, columns: ["x", "w_m"] }).attributes[0]).toEqual({
      y: 0,
      z: 1,
      "top speed": 30,
    });
  });

  test.each(["", "NaN", "NA", "#N/A", "-"])("a cell of %j takes its value by distance", (blank) => {
    const { asset, attributes } = read(`x,y,w\n0,0,0\n1,0,${blank}\n4,0,8\n5,0`, options);
    expect(attributes).toEqual([{ w: 0 }, undefined, { w: 8 }, undefined]);
    expect([1, 3].map((at) => asset.build().attribute("w", at))).toEqual([2, 8]);
  });

  test.each([true, false])("a closing row only fills in the first (smooth: %s)", (smooth) => {
    const text = "x,y,a,b\n0,0,1,\n9,0,2,5\n9,9,3,6\n0,0,4,7\nTotal,9,10,18";
    expect(read(text, { ...options, smooth }).attributes).toEqual([
      { a: 1, b: 7 },
      { a: 2, b: 5 },
      { a: 3, b: 6 },
    ]);
    expect(read(text, { ...options, smooth, closed: false }).attributes[3]).toEqual({ a: 4, b: 7 });
  });

  test("any header is a name like another", () => {
    const spline = read("x,y,__proto__,constructor\n0,0,1,2\n1,0,3,4", options).asset.build();
    expect(["__proto__", "constructor"].map((name) => spline.attribute(name, 0.5))).toEqual([2, 3]);
  });

  test("share the table's decimal mark", () => {
    expect(read("x;y;w\n0,5;0;1.200\n1;0;2,5", options).attributes).toEqual([
      { w: 1200 },
      { w: 2.5 },
    ]);
    expect(read("x;y;w\n0;0;1,200\n1;0;2,5", options).attributes).toEqual([{ w: 1.2 }, { w: 2.5 }]);
    expectRefusal(() => read("x;y;w\n0;0;5\n1;0;1,200", options), /line 3.*ambiguous/);
    expectRefusal(() => read("x;y;w\n0.5;0;5\n1;0;1,5", options), /line 3: "w".*decimal mark/);
  });

  test.each([
    ["x,y,a,b\n0,0,1,2\n1,0,3,4O", /line 3: "b" is "4O"/],
    ["x,y,a,b\n0,0,1,2\n1,0,3,1e999", /line 3: "b"/],
    ["x,y,a,a\n0,0,1,2\n1,0,3,4", /repeats "a"/],
  ])("a column that is left out of %j is named", (text, warning) => {
    const { attributes, warnings } = read(text, options);
    expect(attributes).toEqual([{ a: 1 }, { a: 3 }]);
    expect(warnings).toEqual([expect.stringMatching(warning)]);
  });

  test("need a header", () => {
    const { attributes, warnings } = read("0,0,1\n1,0,2", { ...options, columns: [0, 1] });
    expect(attributes).toEqual([undefined, undefined]);
    expect(warnings).toEqual([expect.stringMatching(/no header/)]);
  });

  test("are not taken from a row whose cells have shifted", () => {
    expectRefusal(() => read("x,y,n,w\n0,0,a,1\n1,0,b,2,5", options), /line 3.*5 cells/);
  });

  test("are limited in number", () => {
    const table = (count: number) => {
      const names = Array.from({ length: count }, (_, at) => `c${at}`);
      return `x,y,${names.join()}\n0,0${",1".repeat(count)}\n1,0${",2".repeat(count)}`;
    };
    expect(read(table(128), options).asset.build().attribute("c127", 1)).toBe(2);
    expectRefusal(() => read(table(129), options), /limit of 128/);
  });
});
