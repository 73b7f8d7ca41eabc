import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Spline, SplineAsset } from "../../../src/index.ts";
import { SQUARE, anySpline, expectSameShape, pairs, share, toArray } from "../../support/shapes.ts";
import { expectRefusal } from "../../support/refusal.ts";

const positionsOf = (asset: SplineAsset) => asset.points.map(({ position: { x, y } }) => [x, y]);

describe("SplineAsset", () => {
  it("may be unfinished, and lists what stops it building", () => {
    const asset = new SplineAsset();
    expect([asset.name, asset.points, asset.closed, asset.properties, asset.canBuild]).toEqual([
      "",
      [],
      false,
      {},
      false,
    ]);
    expectRefusal(() => asset.build(), /at least 2/);
    asset.add([0, 0]);
    asset.points[0].roll = NaN;
    expect(asset.validate()).toEqual([
      expect.stringMatching(/at least 2/),
      expect.stringMatching(/roll of point 0/),
    ]);
    asset.set(0, [0, 0]).add({ position: [3, 4] });
    expect([asset.canBuild, asset.build().length]).toEqual([true, 5]);
  });

  it("adds, inserts, moves and removes points without touching what it built", () => {
    const asset = new SplineAsset({ points: SQUARE });
    const built = asset.build();
    expect([asset.insert(1, [5, 5]), asset.add([6, 6])]).toEqual([1, 5]);
    expect(toArray(asset.removeAt(2).position)).toEqual([100, 0, 0]);
    asset.moveTo(0, [1, 1]);
    expect(positionsOf(asset)).toEqual(pairs(1, 1, 5, 5, 100, 100, 0, 100, 6, 6));
    expect(built.length).toBe(300);
  });

  it("mirrors a tangent unless told not to", () => {
    const { points } = new SplineAsset({ points: SQUARE })
      .setTangentOut(0, [1, 2])
      .setTangentIn(1, [3, 4], false);
    expect([points[0].tangentIn, points[1].tangentIn, points[1].tangentOut].map(toArray)).toEqual([
      [-1, -2, 0],
      [3, 4, 0],
      [0, 0, 0],
    ]);
  });

  it("smooths its tangents, and keeps its rolls", () => {
    const asset = new SplineAsset({
      points: SQUARE.map((position) => ({ position, roll: 1 })),
      closed: true,
    });
    expect(asset.smooth(0.2).points).toEqual(
      Spline.smoothTangents(SQUARE, true, 0.2).map((point) => ({ ...point, roll: 1 })),
    );
  });

  it("shares nothing with its clone", () => {
    const asset = new SplineAsset({
      name: "road",
      points: SQUARE,
      properties: JSON.parse('{"lanes": [{"width": 3}], "__proto__": {"a": 1}}'),
    });
    const clone = asset.clone();
    expect(clone).toEqual(asset);
    clone.points[0].position.x = 9;
    (clone.properties.lanes as any)[0].width = 9;
    expect([asset.points[0].position.x, asset.properties.lanes, clone.properties.a]).toEqual([
      0,
      [{ width: 3 }],
      undefined,
    ]);
  });

  it("keeps its shape through insertOn", () => {
    fc.assert(
      fc.property(anySpline, share, (spline, part) => {
        const asset = SplineAsset.from(spline);
        const parameter = part * spline.maxParameter;
        expect(asset.points[asset.insertOn(parameter)].position).toEqual(
          spline.evaluate(parameter),
        );
        expect(asset.points.length).toBe(
          spline.points.length + (Number.isInteger(parameter) ? 0 : 1),
        );
        expectSameShape(asset.build(), spline);
      }),
      { numRuns: 300 },
    );
  });

  it("keeps its shape through split and join", () => {
    fc.assert(
      fc.property(
        anySpline.filter(({ segmentCount }) => segmentCount > 1),
        fc.nat(),
        (spline, pick) => {
          const [first, second] = SplineAsset.from(spline).split(
            1 + (pick % (spline.segmentCount - 1)),
          );
          const joined = first.join(second).build();
          expect(joined.segmentCount).toBe(spline.segmentCount);
          expectSameShape(joined, spline);
        },
      ),
    );
  });

  it("joins ends that are apart with a straight line", () => {
    const [first, second] = [SQUARE.slice(0, 2), SQUARE.slice(2)].map((points) =>
      new SplineAsset({ points }).smooth(),
    );
    expect(first.join(second).build().length).toBe(300);
  });

  it("changes nothing when an edit is refused", () => {
    const asset = new SplineAsset({ points: SQUARE });
    const before = asset.clone();
    expectRefusal(() => asset.add([NaN, 0]), /point 4 has x = NaN/);
    expectRefusal(() => asset.add(undefined as any), /point 4/);
    expectRefusal(() => asset.insert(5, [0, 0]), /index is 5/);
    expectRefusal(() => asset.removeAt(-1), /index is -1/);
    expectRefusal(() => asset.setTangentIn(0, [Infinity, 0]), /tangentIn has x/);
    expectRefusal(() => asset.smooth(NaN), /tension is NaN/);
    expectRefusal(() => asset.insertOn(NaN), /parameter is NaN/);
    expectRefusal(() => asset.split(0), /index is 0/);
    expectRefusal(() => asset.join(new SplineAsset({ closed: true })), /closed asset/);
    expect(asset).toEqual(before);
  });
});
