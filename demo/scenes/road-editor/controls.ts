import type { SplineEditor } from "bitecs-splines/pixi";
import type { GUI } from "lil-gui";
import { PATH_NAMES, type PathName } from "./plan.ts";

const GRID_SIZE = 25;

export function addButtons(gui: GUI, actions: Record<string, () => unknown>): void {
  for (const label of Object.keys(actions)) gui.add(actions, label);
}

/** Offers all that the keys do, for a touch screen. It returns the settings as they change. */
export function addEditingControls(
  gui: GUI,
  editors: Record<PathName, SplineEditor>,
): { readonly path: PathName } {
  const settings = {
    path: "road" as PathName,
    background: "pan" as const,
    mirror: true,
    snap: false,
  };
  const apply = (): void => {
    const { path, background, mirror, snap } = settings;
    for (const name of PATH_NAMES) {
      editors[name].visible = name === path;
      Object.assign(editors[name].options, { background, mirror, gridSize: snap ? GRID_SIZE : 0 });
    }
  };
  apply();
  gui.onChange(apply);
  gui.add(settings, "path", { Road: "road", River: "river" }).name("Edit");
  gui.add(settings, "background", { Pans: "pan", Selects: "select" }).name("A drag");
  gui.add(settings, "mirror").name("Mirror handles");
  gui.add(settings, "snap").name("Snap to grid");
  const edit = (): SplineEditor["edit"] => editors[settings.path].edit;
  addButtons(gui, {
    Undo: () => edit().undo(),
    Redo: () => edit().redo(),
    "Delete points": () => edit().delete(),
    Smooth: () => edit().smooth(),
    "Close or open": () => edit().setClosed(!edit().asset.closed),
  });
  return settings;
}
