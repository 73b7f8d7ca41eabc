import { addEntity, createWorld } from "bitecs";
import { Spline, addSpline, followSystem, getSpline, setupSplines } from "bitecs-splines";
import { writeSplines, writeSvg } from "bitecs-splines/formats";
import { SplineEditor } from "bitecs-splines/pixi";
import { importedPath } from "../../imported-path.ts";
import { messageOf } from "../../page.ts";
import type { Scene } from "../../scene.ts";
import { addButtons, addEditingControls } from "./controls.ts";
import { MAP } from "./landscape.ts";
import {
  assetsOf,
  download,
  loadPlan,
  PATH_NAMES,
  type Plan,
  planIn,
  savePlan,
  startingPlan,
} from "./plan.ts";
import { Scenery } from "./scenery.ts";
import { addTraffic } from "./traffic.ts";

const IMPORT_AREA = { min: { x: 70, y: 70 }, max: { x: MAP.max.x - 70, y: MAP.max.y - 70 } };
/** An imported path with more points than this is fitted with fewer, so that it can be edited. */
const MOST_IMPORTED_POINTS = 100;

export const scene: Scene = {
  description:
    "Drag a point, or select it and drag a handle. Click the curve to add a point, or the " +
    "ground to extend it. Shift-drag selects several. Your work is kept in this browser.",

  start({ viewport, gui, setStatus, setError }) {
    function withStorage<T>(verb: string, use: () => T): T | undefined {
      try {
        return use();
      } catch (error) {
        setError(`Your work could not be ${verb}: ${messageOf(error)}`);
        return undefined;
      }
    }

    const world = createWorld();
    setupSplines(world, { position: { x: [], y: [] }, angle: [] });
    const first = withStorage("loaded", loadPlan) ?? startingPlan();
    const entities = { road: addEntity(world), river: addEntity(world) };
    for (const name of PATH_NAMES) addSpline(world, entities[name], first[name], { name });
    const plan = (): Plan => ({
      road: getSpline(world, entities.road)!,
      river: getSpline(world, entities.river)!,
    });

    const onCommit = (): void => withStorage("saved", () => savePlan(plan()));
    const editors = {
      road: new SplineEditor(world, entities.road, { handles: "selected", onCommit }),
      river: new SplineEditor(world, entities.river, { handles: "selected", onCommit }),
    };
    const adopt = (next: Plan): void => {
      for (const name of PATH_NAMES) editors[name].edit.replace(next[name]);
    };
    const scenery = new Scenery(first.road, first.river);
    const traffic = addTraffic(world, entities.road);
    viewport.addChild(scenery, traffic, editors.road, editors.river);
    viewport.fit(MAP, 16);

    const settings = addEditingControls(gui, editors);
    addButtons(gui, {
      "Start again": () => adopt(startingPlan()),
      "Download JSON": () =>
        download("roads.json", "application/json", writeSplines(assetsOf(plan()))),
      "Download SVG": () => download("roads.svg", "image/svg+xml", writeSvg(assetsOf(plan()))),
    });

    return {
      update(dt) {
        const now = plan();
        followSystem(world, dt);
        traffic.update();
        scenery.follow(now.road, now.river);
        const { asset, selection } = editors[settings.path].edit;
        const length = Math.round(now[settings.path].length).toLocaleString("en");
        const points = `${asset.points.length} points · ${selection.length} selected`;
        setStatus(`The ${settings.path} · ${length} m · ${points}`);
      },
      open(assets, fileName) {
        const whole = planIn(assets);
        if (whole) adopt(whole);
        else
          editors[settings.path].edit.replace(thinned(importedPath(assets, fileName, IMPORT_AREA)));
      },
    };
  },
};

function thinned(path: Spline): Spline {
  if (path.points.length <= MOST_IMPORTED_POINTS) return path;
  return Spline.fit(path.sample(2000), { tolerance: 1.5, closed: path.isClosed });
}
