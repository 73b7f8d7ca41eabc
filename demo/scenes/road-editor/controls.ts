import { Spline } from "bitecs-splines";
import type { SplineEditor } from "bitecs-splines/pixi";
import type { GUI } from "lil-gui";
import type { Editors } from "./editors.ts";
import { PATH_NAMES, type PathName } from "./plan.ts";

/** In units of the map: the least step of the grid, and how far a path may move as it loses points. */
const [GRID_SIZE, TOLERANCE] = [25, 1.5];

export function addButtons(gui: GUI, actions: Record<string, () => unknown>): void {
  for (const label of Object.keys(actions)) gui.add(actions, label);
}

/** Offers all that the keys do, for a touch screen. */
export class EditingControls {
  readonly #editors: Editors;
  readonly #settings = {
    path: "road" as PathName,
    background: "pan" as const,
    mirror: true,
    snap: false,
  };

  constructor(gui: GUI, editors: Editors) {
    this.#editors = editors;
    const settings = this.#settings;
    gui.onChange(() => this.apply());
    gui.add(settings, "path", { Road: "road", River: "river" }).name("Edit");
    gui.add(settings, "background", { Pans: "pan", Selects: "select" }).name("A drag");
    gui.add(settings, "mirror").name("Mirror handles");
    gui.add(settings, "snap").name("Snap to grid");
    addButtons(gui, {
      "Delete points": () => this.edit.delete(),
      Smooth: () => this.edit.smooth(),
      "Close or open": () => this.edit.setClosed(!this.edit.asset.closed),
      "Fewer points": () => this.#thin(),
    });
  }

  /** The path that is being edited. */
  get path(): PathName {
    return this.#settings.path;
  }

  get edit(): SplineEditor["edit"] {
    return this.#editors.of[this.path].edit;
  }

  /** Call it when the editors' scale has changed, as the grid depends on it. */
  apply(): void {
    const { path, background, mirror, snap } = this.#settings;
    const gridSize = snap ? roundStep(GRID_SIZE / this.#editors.scale.x) : 0;
    for (const name of PATH_NAMES) {
      const editor = this.#editors.of[name];
      editor.visible = name === path;
      Object.assign(editor.options, { background, mirror, gridSize });
    }
  }

  #thin(): void {
    const path = this.#editors.splineOf(this.path);
    if (path.length === 0) return;
    const tolerance = TOLERANCE / this.#editors.scale.x;
    const fitted = Spline.fit(path.sample(2000), { tolerance, closed: path.isClosed });
    if (fitted.points.length < path.points.length) this.edit.replace(fitted);
  }
}

/** The next of … 1, 2.5, 5, 10, 25 … */
function roundStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2.5, 5].find((step) => step * power >= least) ?? 10);
}
