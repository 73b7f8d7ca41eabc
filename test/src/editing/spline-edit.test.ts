import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { Spline, SplineAsset, SplineEdit, SplineError } from "../../../src/index.ts";

/** Points at x = 0, 90 and 180, with handles 30 from each. */
function straight(options = {}) {
  const points = [0, 90, 180].map((x) => ({
    position: [x, 0],
    tangentIn: [-90, 0],
    tangentOut: [90, 0],
  }));
  return new SplineEdit(new SplineAsset({ name: "road", points }), options);
}
const positions = (edit: SplineEdit) => edit.asset.points.map(({ position: { x, y } }) => [x, y]);
const point = (index: number) => ({ part: "point", index }) as const;

describe("pick", () => {
  test("prefers points and handles to the curve, and finds nothing far away", () => {
    const edit = straight();
    expect(edit.pick([93, 3], 5)).toEqual(point(1));
    expect(edit.pick([61, 2], 5)).toEqual({ part: "tangentIn", index: 1 });
    expect(edit.pick([135, 4], 5)).toEqual({ part: "curve", parameter: expect.closeTo(1.5, 9) });
    expect(edit.pick([135, 6], 5)).toBeUndefined();
  });

  test("skips the idle handle of an open end, and a handle that crowds its point", () => {
    const edit = straight();
    expect(edit.pick([-30, 0], 5)).toBeUndefined();
    edit.setClosed(true);
    expect(edit.pick([-30, 0], 5)).toEqual({ part: "tangentIn", index: 0 });
    edit.move({ part: "tangentOut", index: 1 }, [93, 0]);
    expect(edit.pick([93, 0], 5)).toEqual(point(1));
  });

  test("can be held to the handles of the selection", () => {
    const edit = straight();
    expect(edit.pick([60, 0], 5, { handles: "selected" })?.part).toBe("curve");
    edit.select(1);
    expect(edit.pick([60, 0], 5, { handles: "selected" })?.part).toBe("tangentIn");
  });

  test("measures in the projected space", () => {
    const project = ({ x, y }: any) => [100 - 10 * y, 10 * x];
    const edit = straight();
    expect(edit.pick([104, 450], 5, { project })).toMatchObject({ parameter: expect.closeTo(0.5) });
    expect(edit.pick([106, 450], 5, { project })).toBeUndefined();
    edit.selectBox([90, 2000], [110, 900], { project });
    expect(edit.selection).toEqual([1, 2]);
  });
});

describe("edits", () => {
  test("a selected point takes the selection along, and an unselected one goes alone", () => {
    const edit = straight();
    edit.select([2, 1, 2]);
    edit.move(point(1), [100, 20]);
    edit.move(point(0), [0, -5]);
    expect(positions(edit).flat()).toEqual([0, -5, 100, 20, 190, 20]);
  });

  test("a handle is a third of its tangent, mirrored unless broken", () => {
    const edit = straight();
    edit.move({ part: "tangentOut", index: 1 }, [100, 10]);
    expect(edit.asset.points[1].tangentIn).toEqual({ x: -30, y: -30, z: 0 });
    edit.move({ part: "tangentIn", index: 1 }, [90, 20], false);
    expect(edit.asset.points[1]).toMatchObject({
      tangentIn: { x: 0, y: 60 },
      tangentOut: { x: 30, y: 30 },
    });
  });

  test("append and prepend keep the old curve and flow on from it", () => {
    const edit = straight();
    expect(edit.append([240, 80])).toBe(3);
    expect(edit.prepend([-30, 40])).toBe(0);
    expect(edit.selection).toEqual([0]);
    expect(edit.asset.points[3].tangentOut).toEqual({ x: 100, y: 0, z: 0 });
    expect(edit.asset.points[1].tangentIn).toEqual({ x: -50, y: 0, z: 0 });
    expect(edit.asset.build().evaluate(1.5)).toEqual({ x: 45, y: 0, z: 0 });
  });

  test("a path can be drawn from nothing", () => {
    const edit = new SplineEdit(new SplineAsset());
    edit.append([0, 0]);
    expect(edit.pick([9, 9], 1)).toBeUndefined();
    edit.append([30, 40]);
    expect(edit.asset.build().length).toBe(50);
  });

  test("insert keeps the shape and selects the new point", () => {
    const circle = Spline.ellipse({ center: [0, 0], radiusX: 50 });
    const edit = new SplineEdit(SplineAsset.from(circle));
    expect([edit.insert(1.3), edit.selection]).toEqual([2, [2]]);
    expect(edit.asset.build().length).toBeCloseTo(circle.length, 6);
  });

  test("delete stops at minPoints", () => {
    const edit = straight({ minPoints: 2 });
    edit.select([0, 1]);
    expect([edit.delete(), edit.canUndo]).toEqual([false, false]);
    edit.select(1);
    expect(edit.delete()).toBe(true);
    expect(positions(edit).flat()).toEqual([0, 0, 180, 0]);
  });

  test("smooth touches only the selection", () => {
    const edit = straight();
    edit.move(point(2), [180, 60]);
    edit.select(1);
    edit.smooth();
    expect(edit.asset.points.map(({ tangentOut }) => tangentOut.y)).toEqual([0, 30, 0]);
  });

  test("the grid catches moved, appended and snapped points, on the axes that have a step", () => {
    const edit = straight({ gridSize: [25, 25, 0] });
    edit.move(point(0), [-4, 14, 3]);
    expect(edit.asset.points[0].position).toEqual({ x: 0, y: 25, z: 3 });
    edit.append([240, -30]);
    edit.select([]);
    edit.snap();
    expect(positions(edit).flat()).toEqual([0, 25, 100, 0, 175, 0, 250, -25]);
  });
});

describe("history", () => {
  test("one drag is one step, and is reported once", () => {
    const [onChange, onCommit] = [vi.fn(), vi.fn()];
    const edit = straight({ onChange, onCommit });
    for (let y = 1; y <= 20; y++) edit.move(point(1), [90, y]);
    edit.commit();
    expect([onChange.mock.calls.length, onCommit.mock.calls.length]).toEqual([20, 1]);
    expect([edit.undo(), edit.undo()]).toEqual([true, false]);
    expect(edit.asset).toEqual(straight().asset);
    expect([edit.redo(), edit.redo()]).toEqual([true, false]);
    expect(positions(edit)[1]).toEqual([90, 20]);
  });

  test("cancel drops an insert and its drag, and keeps the redo", () => {
    const edit = straight();
    edit.setClosed(true);
    edit.undo();
    edit.select(2);
    edit.begin();
    edit.move(point(edit.insert(0.5)), [40, 40]);
    edit.cancel();
    expect([edit.asset, edit.selection, edit.canRedo]).toEqual([straight().asset, [2], true]);
  });

  test("an edit that changes nothing is no step, and a real one ends the redo", () => {
    const edit = straight();
    edit.append([200, 0]);
    edit.undo();
    edit.move(point(1), [90, 0]);
    expect([edit.commit(), edit.canUndo, edit.canRedo]).toEqual([false, false, true]);
    edit.setClosed(true);
    expect(edit.redo()).toBe(false);
  });

  test("undoing a delete selects what came back", () => {
    const edit = straight();
    edit.select([0, 2]);
    edit.delete();
    edit.undo();
    expect(edit.selection).toEqual([0, 2]);
  });

  test("a change made straight to the asset can be undone too", () => {
    const edit = straight();
    edit.selectAll();
    edit.asset.removeAt(2);
    edit.asset.points[0].roll = 1;
    expect(edit.selection).toEqual([0, 1]);
    edit.undo();
    expect(edit.asset).toEqual(straight().asset);
  });

  test("any run of edits, fully undone, gives back the first asset exactly", () => {
    const number = fc.double({ min: -500, max: 500, noNaN: true });
    type Edit = (edit: SplineEdit, x: number, y: number, index: number) => unknown;
    const edits: Edit[] = [
      (edit, x, y, index) => edit.move(point(index), [x, y, x]),
      (edit, x, y, index) => edit.move({ part: "tangentIn", index }, [x, y], x > y),
      (edit, x, y) => edit.append([x, y]),
      (edit, x, y) => edit.prepend([x, y]),
      (edit, x) => edit.insert(Math.abs(x) / 100),
      (edit, x, y) => edit.nudge([x, y]),
      (edit, x, y) => edit.selectBox([x, y, -1e4], [-x, -y, 1e4]),
      (edit, _x, _y, index) => edit.select(index),
      (edit, x) => (edit.gridSize = Math.round(Math.abs(x) / 20)),
      (edit, x) => edit.setClosed(x > 0),
      (edit, x, y) => edit.replace(Spline.ellipse({ center: [x, y], radiusX: 9 })),
      ...(["delete", "smooth", "snap", "begin", "commit", "cancel", "undo", "redo"] as const).map(
        (name) => (edit: SplineEdit) => edit[name](),
      ),
    ];
    const step = fc.tuple(fc.constantFrom(...edits), number, number, fc.nat());
    fc.assert(
      fc.property(fc.array(step, { maxLength: 60, size: "max" }), (run) => {
        const edit = straight({ minPoints: 2 });
        for (const [apply, x, y, index] of run) apply(edit, x, y, index % edit.asset.points.length);
        const last = edit.asset.clone();
        let steps = 0;
        while (edit.undo()) steps++;
        expect(edit.asset).toStrictEqual(straight().asset);
        while (steps-- > 0) edit.redo();
        expect(edit.asset).toEqual(last);
      }),
      { numRuns: 300 },
    );
  });
});

test.each<(edit: any) => unknown>([
  () => new SplineEdit(straight().asset.build() as any),
  (edit) => new SplineEdit(edit.asset, { onChange: 1 as any }),
  (edit) => edit.pick([NaN, 0], 5),
  (edit) => edit.pick([0, 0], -1),
  (edit) => edit.select([0, 3]),
  (edit) => edit.select(null),
  (edit) => edit.move(undefined, [0, 0]),
  (edit) => edit.move({ part: "curve", parameter: 1 }, [0, 0]),
  (edit) => edit.move(point(0), [1e12, 0]),
  (edit) => edit.nudge([1e12 - 100, 0]),
  (edit) => edit.append("here"),
  (edit) => edit.insert(NaN),
  (edit) => edit.setClosed(1),
  (edit) => edit.smooth(NaN),
  (edit) => edit.replace([]),
  (edit) => new SplineEdit(edit.asset, { minPoints: 2 }).replace(new SplineAsset()),
  (edit) => (edit.gridSize = -1),
])("a bad call is refused and changes nothing: %s", (call) => {
  const edit = straight();
  edit.selectAll();
  expect(() => call(edit)).toThrow(SplineError);
  expect([edit.asset, edit.selection, edit.canUndo]).toEqual([straight().asset, [0, 1, 2], false]);
});
