import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readSplines, writeSplines } from "../../../src/formats/index.ts";
import { Spline, SplineAsset, SplineEdit } from "../../../src/index.ts";
import { FIXTURE_POINTS, splineWithAttributes, valuesAt } from "../../support/attributes.ts";
import { expectRefusal } from "../../support/refusal.ts";
import { SQUARE, pairs, share, steps } from "../../support/shapes.ts";
import { captureWarnings } from "../../support/warnings.ts";
import { fixture } from "../formats/figures.ts";

const near = (values: number[], digits = 7) => values.map((value) => expect.closeTo(value, digits));
const inner = fc.integer({ min: 1, max: 999 }).map((value) => value / 1000);

/** Points along the x axis, each with a width or none. */
const row = (xs: number[], widths: (number | undefined)[], closed = false) =>
  new Spline(
    xs.map((x, at) => ({
      position: [x, 0],
      attributes: widths[at] === undefined ? undefined : { width: widths[at] },
    })),
    closed,
  );
const widthsOf = (spline: Spline, parameters: number[]) =>
  parameters.map((parameter) => spline.attribute("width", parameter));

describe("reading an attribute", () => {
  test.each(["through", "polyline"])("is linear in the parameter on Spline.%s", (builder) => {
    const attributes = { width: new Float32Array([2, 4, 8, 16]) };
    const open = Spline[builder](SQUARE, { attributes });
    expect(widthsOf(open, [-1, NaN, 0, 0.25, 2.5, 3, 9])).toEqual([2, 2, 2, 2.5, 12, 16, 16]);
    const closed = Spline[builder](SQUARE, { attributes, closed: true });
    expect(widthsOf(closed, [3.5, 4, 5, -0.5])).toEqual([9, 2, 4, 9]);
  });

  test("a point without it takes it by distance, and an open end holds it", () => {
    const spline = row([0, 10, 20, 50, 60], [undefined, 2, undefined, 10, undefined]);
    expect(widthsOf(spline, steps(4, 4))).toEqual(near([2, 2, 4, 10, 10]));
    expect(spline.points.map(({ attributes }) => attributes?.width)).toEqual([
      undefined,
      2,
      undefined,
      10,
      undefined,
    ]);
  });

  test("a gap is filled across the seam of a loop", () => {
    // From the third point it is 20 to the fourth, 50 more to the first, and 10 more to the second.
    const spline = row([0, 10, 30, 50], [undefined, 80, 0, undefined], true);
    expect(widthsOf(spline, [3, 0])).toEqual(near([20, 70]));
    expect(widthsOf(row([0, 10, 30], [undefined, 3], true), [0, 2.5])).toEqual([3, 3]);
  });

  test("is finite on a spline of no length, and between the largest values", () => {
    expect(widthsOf(row([5, 5, 5], [1, undefined, 3]), [1])).toEqual([1]);
    expect(widthsOf(row([0, 1], [-Number.MAX_VALUE, Number.MAX_VALUE]), [0.5])).toEqual([0]);
  });

  test("takes any name as data", () => {
    const attributes = JSON.parse('{"__proto__": [1, 3], "constructor": [5, 5]}');
    const spline = Spline.polyline(pairs(0, 0, 1, 0), { attributes });
    const [read] = readSplines(writeSplines([SplineAsset.from(spline)]));
    expect(read.build().attribute("__proto__", 0.5)).toBe(2);
    expectRefusal(() => spline.attribute("toString", 0), /"toString".*"__proto__", "constructor"/);
  });
});

describe("bad attributes", () => {
  const many = Object.fromEntries(steps(128, 128).map((at) => [`a${at}`, 1]));
  test.each([
    [() => row([0, 1], []).attribute("width", 0), /"width".*they have none/],
    [() => row([0, 1], [1, NaN]), /attributes.width of point 1 is NaN/],
    [() => Spline.through(SQUARE, { attributes: { w: [1, 2] } }), /w.length is 2.*4, one for each/],
    [() => Spline.polyline(SQUARE, { attributes: { w: [1, 2, null, 4] } }), /w\[2\] is null/],
    [() => new SplineAsset().add({ position: [0, 0], attributes: many }), /limit of 128/],
  ])("are refused, by name: %#", expectRefusal);

  test("are found by validate", () => {
    const asset = SplineAsset.from(row([0, 1], [1, 2]));
    asset.points[1].attributes.width = Infinity;
    expect(asset.validate()).toEqual([expect.stringContaining("width of point 1")]);
  });

  test("of another type are a game's own, so they only warn", () => {
    const warnings = captureWarnings();
    const points = [{ kind: "road", width: 2 }, "fast", null].map((attributes, x) => ({
      position: [x, 0],
      attributes,
    }));
    expect(new Spline(points).points.map((point) => point.attributes)).toEqual([
      { width: 2 },
      undefined,
      undefined,
    ]);
    expect(warnings).toEqual([expect.stringContaining("not numbers")]);
  });
});

test("points show attributes only where there are some, and share none", () => {
  expect(Object.keys(Spline.through(SQUARE, { attributes: {} }).points[0])).toHaveLength(4);
  const spline = row([0, 1], [1, 2]);
  expect(Object.isFrozen(spline.points[0].attributes)).toBe(true);
  const asset = SplineAsset.from(spline);
  asset.clone().points[0].attributes.width = 9;
  expect(asset.points[0].attributes).toEqual({ width: 1 });
});

describe("a rounded polyline", () => {
  const rounded = (positions, width, cornerRadius, closed = false) =>
    Spline.polyline(positions, { cornerRadius, closed, attributes: { width } }).points.map(
      ({ attributes }) => attributes.width,
    );

  test("gives a corner's values to all of its arc", () => {
    expect(rounded(SQUARE, [1, 2, 3, 4], 10)).toEqual([1, 2, 2, 2, 3, 3, 3, 4]);
    expect(rounded(SQUARE, [1, 2, 3, 4], 10, true)).toEqual([1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 1, 1]);
  });

  test("gives the mean where two arcs touch, and keeps its ends' own", () => {
    const path = pairs(0, 50, 0, 0, 100, 0, 100, 50);
    expect(rounded(path, [1, 2, 4, 8], 50)).toEqual([1, 2, 3, 4, 8]);
  });

  test("skips the values of repeated points and of those that are cut off", () => {
    const path = pairs(0, 0, 0, 0, 50, 0, 95, 0, 100, 0, 100, 100);
    expect(rounded(path, [1, 9, 2, 9, 3, 4], 10)).toEqual([1, 2, 3, 3, 3, 4]);
  });

  test("has a value for each point, whatever the grid path", () => {
    const cell = fc.tuple(fc.nat(3), fc.nat(3));
    const path = fc.array(cell, { minLength: 2, maxLength: 9 });
    fc.assert(
      fc.property(path, fc.boolean(), fc.constantFrom(0.3, 1, 5), (cells, closed, radius) => {
        const width = cells.map((_, at) => at + 1);
        const spline = Spline.polyline(cells, {
          closed,
          cornerRadius: radius,
          attributes: { width },
        });
        const [read] = readSplines(writeSplines([SplineAsset.from(spline)]));
        const parameters = steps(2 * spline.segmentCount, spline.segmentCount);
        expect(widthsOf(read.build(), parameters)).toEqual(widthsOf(spline, parameters));
        expect(widthsOf(spline, parameters).every((value) => value >= 1)).toBe(true);
      }),
      { numRuns: 400 },
    );
  });
});

describe("a place keeps its values", () => {
  const holds = (check) => fc.assert(fc.property(splineWithAttributes, inner, share, check));
  const atDistance = (spline: Spline, distance: number) =>
    valuesAt(spline, spline.parameterAtDistance(distance));

  test("in a slice, across the seam too", () =>
    holds((spline, start, size) => {
      const from = start * spline.length;
      const slice = spline.slice(from, from + size * spline.length);
      for (const part of [0.137, 0.519, 0.871]) {
        const distance = from + part * slice.length;
        const place = spline.isClosed ? distance % spline.length : distance;
        expect(atDistance(slice, part * slice.length)).toEqual(near(atDistance(spline, place), 3));
      }
    }));

  test("when reversed", () =>
    holds((spline, part) => {
      const { maxParameter } = spline;
      const expected = valuesAt(spline, part * maxParameter);
      expect(valuesAt(spline.reverse(), (1 - part) * maxParameter)).toEqual(near(expected, 6));
    }));

  test("under a stretch", () =>
    holds((spline, part) => {
      const stretched = spline.transform({ a: 5, b: 1, c: 0, d: -0.2, tx: 3, ty: 4 });
      const parameter = part * spline.maxParameter;
      expect(valuesAt(stretched, parameter)).toEqual(valuesAt(spline, parameter));
    }));

  test("after insertOn", () =>
    holds((spline, t, which) => {
      const index = Math.floor(which * 0.999 * spline.segmentCount);
      const asset = SplineAsset.from(spline);
      asset.insertOn(index + t);
      const after = asset.build();
      for (const old of steps(4 * spline.segmentCount, spline.segmentCount)) {
        const within = old - index;
        const split = within < t ? within / t : 1 + (within - t) / (1 - t);
        const moved = within <= 0 ? old : within >= 1 ? old + 1 : index + split;
        expect(valuesAt(after, moved)).toEqual(near(valuesAt(spline, old), 6));
      }
    }));

  test("after split, and after joining the halves again", () =>
    holds((spline, which) => {
      fc.pre(spline.segmentCount > 1);
      const index = 1 + Math.floor(which * (spline.segmentCount - 1));
      const [head, tail] = SplineAsset.from(spline).split(index);
      const [first, second, whole] = [head, tail, head.clone().join(tail)].map((a) => a.build());
      expect(whole.segmentCount).toBe(spline.segmentCount);
      for (const at of steps(4 * spline.segmentCount, spline.segmentCount)) {
        const expected = near(valuesAt(spline, at), 6);
        expect(at < index ? valuesAt(first, at) : valuesAt(second, at - index)).toEqual(expected);
        expect(valuesAt(whole, at)).toEqual(expected);
      }
    }));

  test("after joining any two", () => {
    const open = splineWithAttributes.filter(({ isClosed }) => !isClosed);
    fc.assert(
      fc.property(open, open, inner, (a, b, part) => {
        const joined = SplineAsset.from(a).join(SplineAsset.from(b)).build();
        const [inA, inB] = [part * a.maxParameter, part * b.maxParameter];
        const start = joined.maxParameter - b.maxParameter;
        expect(valuesAt(joined, inA)).toEqual(near(valuesAt(a, inA), 6));
        expect(valuesAt(joined, start + inB)).toEqual(near(valuesAt(b, inB), 6));
      }),
    );
  });

  test("through edits that are undone and redone", () =>
    holds((spline, t) => {
      const edit = new SplineEdit(SplineAsset.from(spline));
      edit.insert(t);
      edit.asset.points[0].attributes.speed += 1;
      expect(edit.commit()).toBe(true);
      edit.append([500, 0]);
      edit.smooth();
      edit.select(1);
      edit.delete();
      const edited = edit.asset.clone().points;
      while (edit.undo());
      expect(edit.asset.points).toEqual(spline.points);
      while (edit.redo());
      expect(edit.asset.points).toEqual(edited);
    }));

  test("in JSON", () =>
    holds((spline) => {
      const [read] = readSplines(writeSplines([SplineAsset.from(spline)]));
      expect(read.points).toEqual(spline.points);
    }));
});

describe("JSON version 2", () => {
  const VERSION_2 = fixture("version-2.json");

  test("still reads, and is what is written", () => {
    const assets = [new SplineAsset({ name: "road", points: FIXTURE_POINTS })];
    expect(readSplines(VERSION_2)).toStrictEqual(assets);
    expect(writeSplines(assets)).toBe(VERSION_2);
  });

  test.each([
    ['"version": 2', '"version": 3', /version 3.*newer than version 2/],
    ['"version": 2', '"version": 1', /point 0.*ten numbers/],
    ['"width":12', '"width":"12"', /attributes.width of point 2 is "12"/],
  ])("is refused when %s becomes %s", (from, to, message) => {
    expectRefusal(() => readSplines(VERSION_2.replace(from, to)), message);
  });
});
