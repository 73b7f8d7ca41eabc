import type { PointData } from "pixi.js";
import type { SplineEdit } from "../../../src/editing/spline-edit.ts";
import type { KeyCommand } from "./editor-keys.ts";

/**
 * Carries out a key's command, and tells whether it had anything to act on.
 * `nudgeFor` turns a direction on screen into a shift of the points.
 */
export function runCommand(
  edit: SplineEdit,
  command: KeyCommand,
  nudgeFor: (direction: PointData) => PointData,
): boolean {
  const { selection, asset } = edit;
  const count = asset.points.length;
  const hasSelection = selection.length > 0;
  switch (command) {
    case "undo":
      return edit.undo();
    case "redo":
      return edit.redo();
    case "selectAll":
      edit.selectAll();
      return true;
    case "selectNext":
      edit.select(((selection.at(-1) ?? -1) + 1) % count);
      return true;
    case "selectPrevious":
      edit.select(((selection[0] ?? 0) + count - 1) % count);
      return true;
    case "toggleClosed":
      edit.setClosed(!asset.closed);
      return true;
    case "smooth":
    case "snap":
      edit[command]();
      return true;
    case "escape":
      edit.select([]);
      return hasSelection;
    case "delete":
      edit.delete();
      return hasSelection;
    case "insert":
      if (hasSelection) edit.insert(Math.min(selection[0], count - (asset.closed ? 1 : 2)) + 0.5);
      return hasSelection;
    default:
      edit.nudge(nudgeFor(command));
      return hasSelection;
  }
}
