import { writeSplines, writeSvg } from "bitecs-splines/formats";
import { counted, rounded } from "../../numerals.ts";
import type { Scene } from "../../scene.ts";
import { EditingControls, addButtons } from "./controls.ts";
import { download } from "./download.ts";
import { Editors } from "./editors.ts";
import { MAP } from "./map.ts";
import { assetsOf, namedPaths, planOf, startingPlan, withPath } from "./plan.ts";
import { Scenery } from "./scenery.ts";
import { takeUndoKeys } from "./undo-keys.ts";
import { Work } from "./work.ts";

export const scene: Scene = {
  description:
    "Drag a point, or select it and drag a handle. Click the curve to add a point, or the " +
    "ground to extend it. Shift-drag selects several. Your work is kept in this browser, and " +
    "a path from a file keeps that file's coordinates.",

  start({ app, viewport, gui, setStatus, setError }) {
    const work = new Work(setError);
    const editors = new Editors(work.plan, (name, spline) => change(() => work.edit(name, spline)));
    const scenery = new Scenery(work.plan.road.spline, work.plan.river.spline, work.plan.placement);
    viewport.addChild(scenery, editors);
    viewport.fit(MAP, 16);

    function change(act: () => void): void {
      const before = work.plan.placement;
      act();
      const { scale, x, y } = work.plan.placement;
      if (scale !== before.scale || x !== before.x || y !== before.y) viewport.refit();
      editors.show(work.plan);
      controls.apply();
    }
    const undo = (): void => change(() => work.undo());
    const redo = (): void => change(() => work.redo());

    function startAgain(): void {
      change(() => work.replace(startingPlan));
      viewport.refit();
    }

    const controls = new EditingControls(gui, editors);
    addButtons(gui, {
      Undo: undo,
      Redo: redo,
      "Show the whole map": () => viewport.refit(),
      "Start again": startAgain,
      "Download JSON": () =>
        download("roads.json", "application/json", writeSplines(assetsOf(work.plan, "json"))),
      "Download SVG": () =>
        download("roads.svg", "image/svg+xml", writeSvg(assetsOf(work.plan, "svg"))),
    });
    takeUndoKeys(app.canvas, undo, redo);
    const sync = (): void => change(() => work.sync());
    // A page that comes back from the browser's history has missed its storage events.
    for (const type of ["storage", "pageshow"]) addEventListener(type, sync);
    sync();

    return {
      waitsForPick: true,
      takesAll: (assets) => namedPaths(assets) !== undefined,
      update(dt) {
        const { plan } = work;
        scenery.follow(editors.splineOf("road"), editors.splineOf("river"), plan.placement);
        scenery.update(dt);
        const { path, edit } = controls;
        const unit = plan.road.source || plan.river.source ? "units" : "m";
        const length = `${rounded(editors.splineOf(path).length)} ${unit}`;
        const points = counted(edit.asset.points.length, "point");
        setStatus(`The ${path} · ${length} · ${points} · ${edit.selection.length} selected`);
      },
      open(assets, fileName) {
        const named = namedPaths(assets);
        change(() =>
          work.replace((plan) =>
            named ? planOf(named, fileName) : withPath(plan, controls.path, assets[0], fileName),
          ),
        );
        viewport.refit();
      },
    };
  },
};
