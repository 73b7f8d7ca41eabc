import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { type CsvOptions, readCsv } from "../../../../src/formats/index.ts";
import { Spline } from "../../../../src/index.ts";
import { corners, fixture } from "../figures.ts";
import { expectRefusal } from "../../../support/refusal.ts";

const read = (text: string, options?: CsvOptions) => corners(readCsv(text, options)[0]);

describe("a table gives the same points", () => {
  test.each([
    ["with no header", "1200.5,-2\n3,4.25"],
    ["with semicolons and decimal commas", "x;y\n1200,5;-2\n3;4,25"],
    ["with tabs", "x\ty\n1200.5\t-2\n3\t4.25"],
    ["with bars", "x|y\n1200.5|-2\n3|4.25"],
    ["in aligned columns", "  x [m]   y [m]\n 1200.5\t -2\n    3     4.25"],
    ["with blanks and decimal commas", "1200,5 -2\n3 4,25"],
    ["with a blank after each comma", "1200.5, -2\n3, 4.25"],
    ["with decimal commas in quotes", 'x, y\n"1200,5", -2\n3, "4,25"'],
    ["with thousands commas", 'x,y\n"1,200.5",-2\n3,4.25'],
    ["with thousands points", "x;y\n1.200,5;-2\n3;4,25"],
    ["with hard spaces, true minus signs and wide digits", "x;y\n1\u00a0200,5;\u22122\n３;4,25"],
    ["with exponents", "1.2005E+03,-2e0\n+3.,.425e1"],
    ["under Excel's separator line", "sep=;\n1200,5;-2\n3;4,25"],
    ["under titles and notes", "Lap 2 of 3\nSurveyed,2024\n\nx,y\n1200.5,-2\n3,4.25"],
    ["under a title, with no header", "Lap 2\n1200.5,-2\n3,4.25"],
    ["under a row of units", "x,y\n[m],m\n1200.5,-2\n3,4.25"],
    ["under a long preamble", `${"# note\n".repeat(900)}# s,x,y\n0,1200.5,-2\n1,3,4.25`],
    ["under a comment that is split by blanks", "# s x y\n0,1200.5,-2\n1,3,4.25"],
    ["with comments", '# x and y, "as found\nx,y\n1200.5,-2 # start\n  // half way\n3,4.25'],
    ["with empty rows and columns", ",x,,y,\n\n,1200.5,,-2,\n,,,,\n  \n,3,,4.25,\n\n"],
    ["with empty columns and no header", ",1200.5,,-2\n,3,,4.25"],
    ["with a row of totals", "name,x,y\na,1200.5,-2\nb,3,4.25\nTotal,1203.5,2.25"],
    ["with labels that hold separators and lines", 'n,x,y\n"a,\n1;2",1200.5,-2\n5" nail,3,4.25'],
    ["with a row that lacks its last label", "x,y,note\n1200.5,-2\n3,4.25,end"],
    ["with y before x", "Y,X\n-2,1200.5\n4.25,3"],
    ["beside velocities", "vel_x,vel_y,PosX,PosY,vel_z\n0,0,1200.5,-2,9\n0,0,3,4.25,9"],
    ["as a surveyor names them", "Point,Northing,Easting\n1,-2,1200.5\n2,4.25,3"],
    ["under other names", "across,down,width\n1200.5,-2,7\n3,4.25,7"],
    ["with an empty z column", "x,y,z\n1200.5,-2,\n3,4.25,"],
    ["with a third column and no header", "1200.5,-2,7\n3,4.25,7"],
  ])("%s", (_, text) => {
    expect(readCsv(text)[0].points.map(({ position }) => position)).toEqual([
      { x: 1200.5, y: -2, z: 0 },
      { x: 3, y: 4.25, z: 0 },
    ]);
  });
});

test("any points come back exactly, whatever the separator and the decimal mark", () => {
  const coordinate = fc.double({ min: -1e12, max: 1e12, noNaN: true }).map((value) => value + 0);
  const dialect = fc.constantFrom([",", "."], [";", "."], [";", ","], ["\t", ","], [" ", "."]);
  const points = fc.array(fc.tuple(coordinate, coordinate), { minLength: 1, maxLength: 20 });
  fc.assert(
    fc.property(points, dialect, fc.boolean(), (rest, [separator, mark], hasHeader) => {
      const rows = [...rest, [0.5, 1]];
      const lines = [...(hasHeader ? [["x", "y"]] : []), ...rows].map((row) => row.join(separator));
      expect(read(lines.join("\n").replaceAll(".", mark), { closed: false })).toEqual(rows);
    }),
  );
});

describe("the shape of the path", () => {
  const lap = [
    [0, 0, 1],
    [1200.5, -30.25, 2],
    [1350.75, 48.5, 3.5],
  ];

  test("is smooth, and closed when the last row repeats the first", () => {
    const [asset] = readCsv(fixture("track.csv"));
    expect(asset.closed).toBe(true);
    expect(asset.points).toEqual(Spline.through(lap, { closed: true }).points);
  });

  test("keeps every row when it is told to stay open", () => {
    const [asset] = readCsv(fixture("track.csv"), { smooth: false, closed: false });
    expect(asset.points).toEqual(Spline.polyline([...lap, lap[0]]).points);
  });

  test("closes when told to, and not otherwise", () => {
    const length = (closed?: boolean) =>
      readCsv("0,0\n30,0\n30,40", { smooth: false, closed })[0].build().length;
    expect([length(), length(true)]).toEqual([70, 120]);
  });
});

test("between semicolons, three decimals after a comma are a fraction", () => {
  expect(read("x;y\n0;0\n12,345;-6,789")[1]).toEqual([12.345, -6.789]);
  expectRefusal(() => readCsv("x;y\n0;0\n12,345;6.789"), /ambiguous/);
  expectRefusal(() => readCsv("x\ty\n0\t0\n12,345\t6,789"), /ambiguous/);
});

test("the decimal option settles a number that reads both ways", () => {
  const text = "x;y\n1,234;0\n5;6";
  expectRefusal(() => readCsv(text), /line 2: "1,234" is ambiguous.*decimal/);
  expect(read(text, { decimal: "," })[0]).toEqual([1.234, 0]);
  expect(read(text, { decimal: "." })[0]).toEqual([1234, 0]);
});

describe("a table is refused, and the line named,", () => {
  test.each([
    ["for a word", "x,y\n\n# note\n1,2\n3,four", /line 5: y is "four"/],
    ["for a broken first row", "x,y\nfoo,bar\n1,2\n3,4", /line 2: x is "foo"/],
    ["for a broken first row with no header", "NaN,NaN\n1,2\n3,4", /line 1: x is "NaN"/],
    ["for a first row with another separator", "1;2\n3,4\n5,6", /line 1/],
    ["for a spreadsheet's error", "x,y\n1,2\n#N/A,3\n4,5", /line 3: x is "#N\/A"/],
    ["for an empty cell", "x,y\n1,2\n3,\n4,5", /line 3: y is empty/],
    ["for hexadecimal", "x,y\n1,2\n0x10,3", /line 3/],
    ["after a cell of two lines", 'x,y,n\n1,2,"a\nb"\nq,4,c', /line 4/],
    ["for an open quote", 'x,y,n\n1,2,"a\n3,4,b\n5,6,c', /line 2: a quote/],
    ["for decimal commas among commas", "x,y\n1,5,2,5\n3,5,4,5", /line 2.*4 cells.*decimal comma/],
    ["for rows of different widths", "1,5,2\n3,4", /line 2.*2 cells/],
    ["for a cell that blanks hide", "s x y w\n0 1 2 3\n1 4 5", /line 3.*3 cells/],
    ["for two decimal marks", "x;y\n1.5;2\n3,5;4", /line 3.*decimal mark/],
    ["for points that may group thousands", "x;y\n1.234;950\n2.345;960", /line 2.*ambiguous/],
    ["for a z in some rows only", "x,y,z\n1,2\n3,4,5", /line 3.*z/],
    ["for a header with no y", "x,width\n1,2\n3,4", /line 1.*no y column/],
    ["for a header that starts with a count", "id,a,b\n1,2,3\n2,4,5", /line 1.*no x column/],
    ["for two x columns", "x1,y1,x2,y2\n1,2,3,4\n5,6,7,8", /line 1.*ambiguous/],
    ["for a huge coordinate", "x,y\n1,2\n2e12,3", /line 3.*1e12/],
  ])("%s", (_, text, message) => expectRefusal(() => readCsv(text), message));
});

test("a table with too few points says what it holds", () => {
  expectRefusal(() => readCsv("x,y\n"), /header but no rows/);
  expectRefusal(() => readCsv("x,y\n1,2"), /only one row/);
  expectRefusal(() => readCsv("Dear diary"), /starts with "Dear diary"/);
});

test("bad options are refused", () => {
  for (const options of [null, "smooth", { smooth: 1 }, { closed: "yes" }, { decimal: ";" }]) {
    expectRefusal(() => readCsv("1,2\n3,4", options as any), /must be/);
  }
});
