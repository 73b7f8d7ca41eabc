import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import { frames, screenshot, useBrowser } from "./harness.ts";
import { isNear } from "./picture.ts";
import { touchesOn } from "./touch.ts";

const browser = useBrowser();
const GOLD = 0xffc857;
const START = [0, 0, 90, 0, 180, 0];
const SCREEN = { viewport: { width: 700, height: 500 }, hasTouch: true };

/**
 * A line through x = 0, 90 and 180, zoomed by 2 and turned a quarter, so that (x, y) shows
 * at (300 − 2y, 20 + 2x). Its handles are 30 from their points.
 */
async function openEditor(options = {}) {
  const page = await browser.openModule("stage", SCREEN);
  await page.evaluate(
    ([start, given]) => {
      Object.assign(s.camera, { x: 300, y: 20, scale: 2, rotation: Math.PI / 2 });
      s.road = s.addLine(...start);
      s.editor = s.camera.addChild(new s.SplineEditor(s.world, s.road, given));
    },
    [START, options] as const,
  );
  await frames(page);
  return page;
}

const onScreen = (x: number, y: number): [number, number] => [300 - 2 * y, 20 + 2 * x];
const pointsOf = (page: Page) => page.evaluate(() => s.getSpline(s.world, s.road)!.points);
const selectionOf = (page: Page) => page.evaluate(() => s.editor.edit.selection);
const near = (numbers: number[]) => numbers.map((number) => expect.closeTo(number, 6));

async function expectPositions(page: Page, expected: number[]) {
  const points = await pointsOf(page);
  expect(points.flatMap(({ position }) => [position.x, position.y])).toEqual(near(expected));
}

async function hold(page: Page, from: [number, number], to: [number, number]) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 3 });
}

async function drag(page: Page, from: [number, number], to: [number, number], key?: string) {
  if (key) await page.keyboard.down(key);
  await hold(page, from, to);
  await page.mouse.up();
  if (key) await page.keyboard.up(key);
}

describe("with a mouse", () => {
  test("a drag moves the spline, its follower and its pixels, and undoes as one step", async () => {
    const page = await openEditor();
    const before = await screenshot(page);
    expect(before.at(...onScreen(45, 0))).toBe(GOLD);
    await page.evaluate(() => {
      s.car = s.bitecs.addEntity(s.world);
      s.addFollower(s.world, s.car, { spline: s.road });
    });
    await hold(page, onScreen(0, 0), onScreen(10, 50));
    expect(await page.evaluate(() => (s.followSystem(s.world, 0), s.position.y[s.car]))).toBe(50);
    await page.mouse.up();
    await expectPositions(page, [10, 50, 90, 0, 180, 0]);
    const after = await screenshot(page);
    expect([after.at(...onScreen(10, 50)), after.at(...onScreen(0, 0))]).toEqual([GOLD, 0]);

    await page.keyboard.press("Control+z");
    await expectPositions(page, START);
    expect((await screenshot(page)).differences(before)).toBe(0);
    await page.keyboard.press("Control+Shift+z");
    expect((await screenshot(page)).differences(after)).toBe(0);
  });

  test("a handle is mirrored, and broken with Alt even while the pointer rests", async () => {
    const page = await openEditor();
    await drag(page, onScreen(120, 0), onScreen(110, 20));
    await page.keyboard.down("Alt");
    await hold(page, onScreen(70, -20), onScreen(90, -40));
    await frames(page, 30);
    await page.mouse.up();
    const { tangentIn, tangentOut } = (await pointsOf(page))[1];
    expect([tangentIn.x, tangentIn.y, tangentOut.x, tangentOut.y]).toEqual(near([0, -120, 60, 60]));
  });

  test("a click inserts on the curve and appends beyond it, and Delete removes", async () => {
    const page = await openEditor();
    await page.mouse.click(...onScreen(45, 3));
    await expectPositions(page, [0, 0, 45, 0, 90, 0, 180, 0]);
    expect((await screenshot(page)).at(...onScreen(45, 2))).toBe(GOLD);
    await page.keyboard.press("Delete");
    expect((await screenshot(page)).at(...onScreen(45, 2))).toBe(0);
    await page.mouse.click(...onScreen(170, 90));
    await page.mouse.click(...onScreen(0, 0));
    await page.mouse.click(...onScreen(5, 70));
    await expectPositions(page, [5, 70, ...START, 170, 90]);
  });

  test("a box selects several, which move together, and Shift toggles one", async () => {
    const page = await openEditor();
    await hold(page, onScreen(70, 30), onScreen(188, -30));
    expect((await screenshot(page)).at(...onScreen(100, 20))).not.toBe(0);
    await page.mouse.up();
    await drag(page, onScreen(90, 0), onScreen(85, -40));
    await expectPositions(page, [0, 0, 85, -40, 175, -40]);
    await drag(page, onScreen(0, 0), onScreen(0, 0), "Shift");
    await drag(page, onScreen(85, -40), onScreen(85, -40), "Shift");
    expect(await selectionOf(page)).toEqual([0, 2]);
  });

  test("the reach of a point is the same on screen at any zoom", async () => {
    const page = await openEditor({ handles: "selected" });
    for (const scale of [0.5, 40, { x: 3, y: -0.4 }]) {
      await page.evaluate((zoom) => void (s.camera.scale = zoom), scale);
      const dot = (await screenshot(page)).count((color) => isNear(color, 0xffffff), {
        x: 285,
        y: 5,
        width: 30,
        height: 30,
      });
      expect(Math.abs(dot - Math.PI * 5 ** 2)).toBeLessThan(12);
      for (const [miss, cursor] of [
        [9, "move"],
        [12, "inherit"],
      ] as const) {
        await page.mouse.move(300 + miss, 20, { steps: 2 });
        expect(await page.evaluate(() => s.app.canvas.style.cursor)).toBe(cursor);
      }
    }
  });

  test("a release outside the canvas ends the drag", async () => {
    const page = await openEditor();
    await drag(page, onScreen(90, 0), [660, 460]);
    await page.mouse.move(100, 100);
    await expectPositions(page, [0, 0, 220, -180, 180, 0]);
    await page.keyboard.press("Control+z");
    await expectPositions(page, START);
  });

  test("Escape drops a drag, and the point that it inserted", async () => {
    const page = await openEditor();
    await hold(page, onScreen(45, 0), onScreen(45, 60));
    await page.keyboard.press("Escape");
    await page.mouse.move(100, 100);
    await page.mouse.up();
    await expectPositions(page, START);
  });

  test("a spline removed in mid-drag ends the editing, even when its id is reused", async () => {
    const page = await openEditor();
    await hold(page, onScreen(90, 0), onScreen(90, 40));
    const isReused = await page.evaluate(() => {
      s.bitecs.removeEntity(s.world, s.road);
      return s.addLine(1, 2, 3, 4, 5, 6) === s.road;
    });
    await page.mouse.move(100, 100);
    await page.mouse.up();
    await page.keyboard.press("Control+z");
    expect([isReused, await page.evaluate(() => s.editor.isAttached)]).toEqual([true, false]);
    await expectPositions(page, [1, 2, 3, 4, 5, 6]);
    const canvas = { x: 0, y: 0, width: 600, height: 400 };
    expect((await screenshot(page)).count((color) => color !== 0, canvas)).toBe(0);
  });

  test("a change by the game in mid-drag wins, and can be undone", async () => {
    const page = await openEditor();
    await hold(page, onScreen(180, 0), onScreen(180, 40));
    await page.evaluate(() => s.setSpline(s.world, s.road, s.line(1, 2, 3, 4)));
    await page.mouse.move(100, 100);
    await page.mouse.up();
    await expectPositions(page, [1, 2, 3, 4]);
    await page.keyboard.press("Control+z");
    await expectPositions(page, START);
  });

  test.each([
    ["select", 0, 4],
    ["pan", 2, 4],
    ["ignore", 2, 3],
  ])(
    "background %s lets %d presses by, and ends with %d points",
    async (background, passed, count) => {
      const page = await openEditor({ background });
      await page.evaluate(() => {
        Object.assign(s.app.stage, { eventMode: "static", hitArea: s.app.screen });
        s.presses = 0;
        s.app.stage.on("pointerdown", () => s.presses++);
      });
      await drag(page, onScreen(90, 0), onScreen(90, 10));
      await drag(page, [50, 50], [90, 90]);
      await page.mouse.click(50, 300);
      expect([await page.evaluate(() => s.presses), (await pointsOf(page)).length]).toEqual([
        passed,
        count,
      ]);
    },
  );
});

test("edits made in code reach the entity, and are reported", async () => {
  const page = await openEditor();
  const reports = await page.evaluate(() => {
    const heard: string[] = [];
    s.editor.options.onChange = () => heard.push("change");
    s.editor.options.onCommit = () => heard.push("commit");
    s.editor.edit.append([200, 50]);
    s.editor.edit.asset.moveTo(0, [7, 8]);
    s.editor.edit.commit();
    return heard;
  });
  expect(reports).toEqual(["change", "commit", "change", "commit"]);
  await expectPositions(page, [7, 8, 90, 0, 180, 0, 200, 50]);
});

describe("with keys", () => {
  test("points are chosen, nudged on screen, inserted, smoothed, snapped and closed", async () => {
    const page = await openEditor();
    for (const key of [".", ".", "Shift+ArrowLeft", "ArrowDown"]) await page.keyboard.press(key);
    await expectPositions(page, [0, 0, 90.5, 5, 180, 0]);
    await page.evaluate(() => (s.editor.options.gridSize = 25));
    for (const key of ["g", "ArrowLeft", "Escape", "s", "c"]) await page.keyboard.press(key);
    await expectPositions(page, [0, 0, 100, 25, 180, 0]);
    expect((await pointsOf(page))[0].tangentOut).toEqual({ x: 50, y: 12.5, z: 0 });
    for (const key of [",", "i", "Control+a", "Delete"]) await page.keyboard.press(key);
    expect(await page.evaluate(() => s.getSpline(s.world, s.road)!.segmentCount)).toBe(4);
  });

  test("a text field keeps its keys", async () => {
    const page = await openEditor();
    await page.mouse.click(...onScreen(90, 0));
    await page.focus("input");
    for (const key of ["c", "s", "i", "Backspace", "Delete"]) await page.keyboard.press(key);
    expect(await page.inputValue("input")).toBe("cs");
    expect(await page.evaluate(() => s.editor.edit.canUndo)).toBe(false);
    await page.mouse.click(...onScreen(90, 0));
    await page.keyboard.press("Backspace");
    await expectPositions(page, [0, 0, 180, 0]);
  });

  test("keys reach one editor alone, and never a hidden one", async () => {
    const page = await openEditor();
    await page.evaluate(() => {
      s.other = s.camera.addChild(new s.SplineEditor(s.world, s.addLine(0, 50, 90, 50)));
    });
    const closed = () =>
      page.evaluate(() => [s.editor, s.other].map(({ edit }) => edit.asset.closed));
    await page.keyboard.press("c");
    expect(await closed()).toEqual([false, true]);
    await page.evaluate(() => (s.other.visible = false));
    await page.keyboard.press("c");
    expect(await closed()).toEqual([true, true]);
  });
});

test("a finger drags from further off, and a second finger or a cancel drops the drag", async () => {
  const page = await openEditor({ gridSize: 10 });
  const touch = await touchesOn(page);
  const moved = [0, 0, 90, 40, 180, 0];
  await touch("touchStart", onScreen(90, 8));
  await touch("touchMove", onScreen(92, 51));
  await touch("touchEnd");
  await expectPositions(page, moved);

  for (const interrupt of [
    () => touch("touchCancel"),
    () => touch("touchStart", onScreen(20, 60), [500, 300]),
  ]) {
    await touch("touchStart", onScreen(0, 0));
    await touch("touchMove", onScreen(20, 60));
    await expectPositions(page, [20, 60, 90, 40, 180, 0]);
    await interrupt();
    await expectPositions(page, moved);
  }
  await touch("touchEnd");
  await page.touchscreen.tap(...onScreen(150, -100));
  await expectPositions(page, [...moved, 150, -100]);
});

test("a finger takes the nearer of a point and a handle that is 14 pixels from it", async () => {
  const page = await openEditor({ mirror: false });
  const touch = await touchesOn(page);
  const swipe = async (x: number) => {
    await touch("touchStart", onScreen(x, 0));
    await touch("touchMove", onScreen(x, 30));
    await touch("touchEnd");
  };
  await page.evaluate(() => s.editor.edit.move({ part: "tangentOut", index: 1 }, [97, 0]));
  await swipe(95);
  await expectPositions(page, START);
  const { tangentOut } = (await pointsOf(page))[1];
  expect([tangentOut.x, tangentOut.y]).toEqual(near([21, 90]));

  await page.keyboard.press("Control+z");
  await swipe(92);
  await expectPositions(page, [0, 0, 90, 30, 180, 0]);
});

test("attributes last through every gesture, through undo, and through an edit of them alone", async () => {
  const page = await openEditor();
  const widths = () =>
    page.evaluate(() => {
      const spline = s.getSpline(s.world, s.road)!;
      return spline.points.map((_, index) => spline.attribute("width", index));
    });
  await page.evaluate(() => {
    const positions = s.getSpline(s.world, s.road)!.points.map(({ position }) => position);
    s.setSpline(
      s.world,
      s.road,
      s.Spline.polyline(positions, { attributes: { width: [1, 3, 7] } }),
    );
  });
  const steps: [() => Promise<void>, number[]][] = [
    [() => page.mouse.click(...onScreen(45, 0)), [1, 2, 3, 7]],
    [() => drag(page, onScreen(45, 0), onScreen(45, 40)), [1, 2, 3, 7]],
    [() => drag(page, onScreen(120, 0), onScreen(110, 20)), [1, 2, 3, 7]],
    [() => page.mouse.click(...onScreen(170, 90)), [1, 2, 3, 7, 7]],
    [() => page.keyboard.press("ArrowUp"), [1, 2, 3, 7, 7]],
    [() => page.keyboard.press("Delete"), [1, 2, 3, 7]],
    [() => page.keyboard.press("c"), [1, 2, 3, 7]],
    [() => page.keyboard.press("s"), [1, 2, 3, 7]],
    [
      () =>
        page.evaluate(() => {
          const { edit } = s.editor;
          const points = edit.asset.points.map((point: object) => ({
            ...point,
            attributes: { width: 5 },
          }));
          edit.replace(new s.Spline(points, true));
        }),
      [5, 5, 5, 5],
    ],
  ];
  const history = [[1, 3, 7]];
  for (const [act, expected] of steps) {
    await act();
    expect(await widths()).toEqual(near(expected));
    history.unshift(expected);
  }
  for (const expected of history.slice(1)) {
    await page.keyboard.press("Control+z");
    expect(await widths()).toEqual(near(expected));
  }
});
