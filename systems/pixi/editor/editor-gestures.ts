import { type Container, type FederatedPointerEvent, Matrix, type PointData } from "pixi.js";
import {
  type Grip,
  gripPosition,
  type Projection,
  type SplinePick,
} from "../../../src/editing/picking.ts";
import type { SplineEdit } from "../../../src/editing/spline-edit.ts";
import type { Vec3 } from "../../../src/core/vector.ts";
import { gap } from "../../../src/ribbon/plane.ts";

/** What a gesture needs of its editor. */
export interface GestureHost {
  readonly edit: SplineEdit;
  readonly view: Container;
  readonly mirror: boolean;
}

/** One press of one pointer, from down to up. Each opens a step of the edit, which its host ends. */
export interface Gesture {
  /** Called for each move, once the pointer has gone far enough to be dragging. */
  drag(event: FederatedPointerEvent): void;
  /** Called when the pointer is lifted where it went down. */
  click(): void;
  /** The corners of the selection box on screen, while there is one. */
  readonly box?: readonly [PointData, PointData];
}

/** Picks on screen, whatever the view's transform and the spline's z. */
export function onScreen(view: Container): { project: Projection } {
  const matrix = view.getGlobalTransform(new Matrix(), false);
  return { project: (position) => Object.assign(matrix.apply(position), { z: 0 }) };
}

/** A press on the spline. On the curve it first inserts a point, which the drag then moves. */
export function gripGesture(
  host: GestureHost,
  pick: SplinePick,
  press: FederatedPointerEvent,
): Gesture {
  const { edit, view } = host;
  const grip: Grip =
    pick.part === "curve" ? { part: "point", index: edit.insert(pick.parameter) } : pick;
  const isAdding = press.shiftKey && pick.part === "point";
  const wasSelected = edit.selection.includes(grip.index);
  if (!wasSelected) edit.select(isAdding ? [...edit.selection, grip.index] : grip.index);
  const start = gripPosition(edit.asset.points[grip.index], grip.part);
  const grabbed = view.toLocal(press.global);
  let last = grabbed;
  let isBroken = false;
  return {
    drag(event) {
      // Pixi repeats the move of a resting pointer, with no buttons and no keys held.
      if (event.buttons !== 0 || event.altKey) isBroken = event.altKey;
      const pointer = view.toLocal(event.global);
      if (pointer.equals(last) || grip.index >= edit.asset.points.length) return;
      const { x, y } = (last = pointer);
      const to = { x: start.x + (x - grabbed.x), y: start.y + (y - grabbed.y), z: start.z };
      edit.move(grip, to, host.mirror && !isBroken);
    },
    click() {
      if (!isAdding) edit.select(grip.index);
      else if (wasSelected) edit.select(edit.selection.filter((index) => index !== grip.index));
    },
  };
}

/** A press on empty ground. A click extends an open path, and a drag may draw a selection box. */
export function groundGesture(
  host: GestureHost,
  press: FederatedPointerEvent,
  drawsBox: boolean,
): Gesture {
  const { edit, view } = host;
  const pressed = view.toLocal(press.global);
  const isAdding = press.shiftKey;
  const kept = isAdding ? edit.selection : [];
  let box: Gesture["box"];
  return {
    get box() {
      return box;
    },
    drag(event) {
      if (!drawsBox) return;
      box = [view.toGlobal(pressed), event.global.clone()];
      edit.selectBox(...box, onScreen(view));
      edit.select([...kept, ...edit.selection]);
    },
    click() {
      if (isAdding) return;
      if (edit.asset.closed) edit.select([]);
      else extend(edit, pressed);
    },
  };
}

/** Adds to the end, unless the first point alone is selected and is the nearer end. */
function extend(edit: SplineEdit, to: PointData): void {
  const { points } = edit.asset;
  const [first, last] = [points[0].position, points.at(-1)!.position];
  const levelWith = (end: Vec3): Vec3 => ({ x: to.x, y: to.y, z: end.z });
  const holdsFirst = edit.selection.length === 1 && edit.selection[0] === 0;
  if (holdsFirst && gap(to, first) < gap(to, last)) edit.prepend(levelWith(first));
  else edit.append(levelWith(last));
}
