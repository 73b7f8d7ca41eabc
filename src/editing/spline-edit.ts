import {
  checkChoice,
  checkFunction,
  checkInteger,
  checkNonNegative,
  checkObject,
  refuse,
} from "../core/checks.ts";
import { checkFlag, checkList } from "../core/arguments.ts";
import { SplineAsset } from "../spline/spline-asset.ts";
import { Spline } from "../spline/spline.ts";
import { add, magnitude, normalize, scale, subtract } from "../core/vector-algebra.ts";
import { SplineError } from "../core/spline-error.ts";
import { readVector, type Vec3, type VecLike, vec3 } from "../core/vector.ts";
import { type OptionNames, checkNames } from "../core/option-names.ts";
import { IS_DEVELOPMENT } from "../core/warnings.ts";
import { EditHistory } from "./edit-history.ts";
import {
  type Grip,
  isClearOf,
  pickCurve,
  pickGrip,
  type Projection,
  type SplinePick,
} from "./picking.ts";

/** The settings of a `SplineEdit`. */
export interface SplineEditOptions {
  /** The first value of `gridSize`. */
  readonly gridSize?: number | VecLike;
  /** `delete` does nothing, and `replace` is refused, if it would leave fewer points. By default 0. */
  readonly minPoints?: number;
  /** Called after the asset's shape changes, also in mid-drag. */
  readonly onChange?: () => void;
  /** Called after a step is made, undone or redone: the moment to save. */
  readonly onCommit?: () => void;
}

/** How `pick` and `selectBox` see the asset. */
export interface PickOptions {
  /** An affine map from the asset to where you point, such as the screen. By default none. */
  readonly project?: (position: Vec3) => VecLike;
  /** Whose handles `pick` may find. By default `"all"`. */
  readonly handles?: "all" | "selected";
}

const OPTION_NAMES: OptionNames = {
  call: "SplineEdit",
  names: "gridSize minPoints onChange onCommit",
  synonyms: { snap: "gridSize" },
};

/**
 * An editor with no screen, which changes its asset in place. Each edit is an undo step, except
 * that `move` and `begin` open a step that gathers edits until `commit` or `cancel`.
 */
export class SplineEdit {
  /** If you change its points yourself, call `commit` to make that a step. */
  readonly asset: SplineAsset;
  readonly #minPoints: number;
  readonly #onChange: (() => void) | undefined;
  readonly #onCommit: (() => void) | undefined;
  readonly #history: EditHistory;
  #gridSize: number | Vec3 = 0;
  #selection: readonly number[] = [];
  /** The selection when the open step began, or `undefined` when no step is open. */
  #selectionAtBegin: readonly number[] | undefined;

  constructor(asset: SplineAsset, options: SplineEditOptions = {}) {
    if (IS_DEVELOPMENT) checkNames(options, OPTION_NAMES);
    if (!(asset instanceof SplineAsset)) {
      refuse("asset", asset, "a SplineAsset; SplineAsset.from(spline) makes one");
    }
    const { gridSize = 0, minPoints = 0, onChange, onCommit } = checkObject(options, "options");
    if (onChange !== undefined) checkFunction(onChange, "onChange");
    if (onCommit !== undefined) checkFunction(onCommit, "onCommit");
    this.asset = asset;
    this.gridSize = gridSize;
    this.#minPoints = checkNonNegative(minPoints, "minPoints");
    this.#onChange = onChange;
    this.#onCommit = onCommit;
    this.#history = new EditHistory(asset);
  }

  /** The grid that placed points land on: one step for all axes, or one for each. 0 is no grid. */
  get gridSize(): number | VecLike {
    return this.#gridSize;
  }

  set gridSize(size: number | VecLike) {
    const steps = typeof size === "number" ? size : readVector(size, "gridSize");
    for (const step of typeof steps === "number" ? [steps] : [steps.x, steps.y, steps.z]) {
      checkNonNegative(step, "gridSize");
    }
    this.#gridSize = steps;
  }

  /** The indices of the selected points, rising. It is a new array whenever it changes. */
  get selection(): readonly number[] {
    const count = this.asset.points.length;
    // Points may have been taken from the asset behind our back.
    if (this.#selection.some((index) => index >= count)) {
      this.#selection = this.#selection.filter((index) => index < count);
    }
    return this.#selection;
  }

  /** Whether `undo` would change anything. */
  get canUndo(): boolean {
    return this.#history.canUndo;
  }

  /** Whether `redo` would change anything. */
  get canRedo(): boolean {
    return this.#history.canRedo;
  }

  /** The nearest point or handle within `radius` of `target`, or else the nearest place on the curve. */
  pick(target: VecLike, radius: number, options: PickOptions = {}): SplinePick | undefined {
    const at = readVector(target, "target");
    checkNonNegative(radius, "radius");
    const project = readProjection(options);
    const handles = checkChoice(options.handles ?? "all", "handles", ["all", "selected"]);
    const selected = new Set(this.selection);
    const hasHandles = (index: number): boolean => handles === "all" || selected.has(index);
    return (
      pickGrip(this.asset, at, radius, project, hasHandles) ??
      pickCurve(this.asset, at, radius, project)
    );
  }

  /** Selects these points and no others. `[]` selects none. */
  select(indices: number | readonly number[]): void {
    const list = typeof indices === "number" ? [indices] : indices;
    checkList(list, "indices", 0, Infinity);
    for (const index of list) this.#checkIndex(index);
    this.#selection = Object.freeze([...new Set(list)].sort((a, b) => a - b));
  }

  /** Selects every point. */
  selectAll(): void {
    this.select([...this.asset.points.keys()]);
  }

  /** Selects the points in the box between two corners, edges included, and no others. */
  selectBox(corner: VecLike, opposite: VecLike, options: PickOptions = {}): void {
    const box = [readVector(corner, "corner"), readVector(opposite, "opposite")];
    const project = readProjection(options);
    const { points } = this.asset;
    this.select(
      [...points.keys()].filter((at) => !isClearOf(box, project(points[at].position), 0)),
    );
  }

  /**
   * Drags a point or a handle to a position, and leaves the step open. A selected point takes the
   * rest of the selection along. A handle swings its twin too, unless `mirror` is false.
   */
  move(grip: Grip, to: VecLike, mirror = true): void {
    const { part, index } = checkObject(grip, "grip");
    checkChoice(part, "grip.part", ["point", "tangentIn", "tangentOut"]);
    const { position } = this.asset.points[this.#checkIndex(index)];
    const target = readVector(to, "to");
    if (part === "point") {
      const snapped = this.#snapped(target);
      const shift = subtract(snapped, position);
      const moved = this.selection.includes(index) ? this.selection : [index];
      this.#place(moved, (from, at) => (at === index ? snapped : add(from, shift)));
    } else {
      const tangent = scale(subtract(target, position), 3);
      if (part === "tangentIn") this.asset.setTangentIn(index, tangent, mirror);
      else this.asset.setTangentOut(index, tangent, mirror);
    }
    this.begin();
    this.#finishEdit();
  }

  /** Shifts the selected points by a vector, with no regard to the grid. */
  nudge(by: VecLike): void {
    const shift = readVector(by, "by");
    this.#place(this.selection, (from) => add(from, shift));
    this.#finishEdit();
  }

  /** Moves the selected points, or all when none is selected, to the nearest place on the grid. */
  snap(): void {
    this.#place(this.#selectedOrAll(), (from) => this.#snapped(from));
    this.#finishEdit();
  }

  /** Adds a point after the last, selects it and returns its index. The curve flows on to it. */
  append(position: VecLike): number {
    return this.#extend(position, this.asset.points.length, -1, "tangentIn", "tangentOut");
  }

  /** The same as `append`, before the first point. */
  prepend(position: VecLike): number {
    return this.#extend(position, 0, 1, "tangentOut", "tangentIn");
  }

  /** Adds a point on the curve, which keeps its shape, selects it and returns its index. */
  insert(parameter: number): number {
    const index = this.asset.insertOn(parameter) % this.asset.points.length;
    this.#finishEdit([index]);
    return index;
  }

  /** Removes the selected points, and tells whether it did. */
  delete(): boolean {
    const doomed = new Set(this.selection);
    const kept = this.asset.points.filter((_, index) => !doomed.has(index));
    if (doomed.size === 0 || kept.length < this.#minPoints) return false;
    this.asset.points = kept;
    this.#finishEdit([]);
    return true;
  }

  /** Closes or opens the path. */
  setClosed(closed: boolean): void {
    this.asset.closed = checkFlag(closed, "closed");
    this.#finishEdit();
  }

  /** Gives Catmull-Rom tangents to the selected points, or to all when none is selected. */
  smooth(tension = 0): void {
    const { points, closed } = this.asset;
    const positions = points.map(({ position }) => position);
    const smoothed = Spline.smoothTangents(positions, closed, tension);
    for (const index of this.#selectedOrAll()) {
      points[index].tangentIn = smoothed[index].tangentIn;
      points[index].tangentOut = smoothed[index].tangentOut;
    }
    this.#finishEdit();
  }

  /** Takes on the points of another path, and whether it is closed. Nothing stays selected. */
  replace(source: Spline | SplineAsset): void {
    const { points, closed } =
      source instanceof SplineAsset ? source.clone() : SplineAsset.from(source);
    checkList(points, "points", this.#minPoints);
    Object.assign(this.asset, { points, closed });
    this.#finishEdit([]);
  }

  /** Opens a step, unless one is open, so that the next edits are undone together. */
  begin(): void {
    this.#selectionAtBegin ??= this.selection;
  }

  /** Ends the open step, and tells whether it changed anything. If not, it is no step at all. */
  commit(): boolean {
    const before = this.#selectionAtBegin ?? this.#selection;
    this.#selectionAtBegin = undefined;
    const changed = this.#history.commit(before, this.selection);
    if (changed) this.#onCommit?.();
    return changed;
  }

  /** Throws the open step away, and brings back the selection from before it. */
  cancel(): void {
    this.#selection = this.#selectionAtBegin ?? this.#selection;
    this.#selectionAtBegin = undefined;
    if (!this.#history.hasChanges) return;
    this.#history.revert();
    this.#onChange?.();
  }

  /** Takes back the last step, which may be the open one, and tells whether there was one. */
  undo(): boolean {
    this.commit();
    return this.#arriveAt(this.#history.undo());
  }

  /** Makes the last undone step again, and tells whether there was one. A new step ends that. */
  redo(): boolean {
    this.commit();
    return this.#arriveAt(this.#history.redo());
  }

  #arriveAt(selection: readonly number[] | undefined): boolean {
    if (selection === undefined) return false;
    this.#selection = selection;
    this.#onChange?.();
    this.#onCommit?.();
    return true;
  }

  #finishEdit(selection?: readonly number[]): void {
    const standsAlone = this.#selectionAtBegin === undefined;
    this.#selectionAtBegin ??= this.#selection;
    if (selection !== undefined) this.select(selection);
    try {
      if (!standsAlone || this.#history.hasChanges) this.#onChange?.();
    } finally {
      if (standsAlone) this.commit();
    }
  }

  /** Checks every new position before it writes any. */
  #place(indices: readonly number[], positionFor: (from: Vec3, index: number) => Vec3): void {
    const { points } = this.asset;
    const positions = indices.map((index) =>
      readVector(positionFor(points[index].position, index), "point", vec3(), index),
    );
    indices.forEach((index, order) => (points[index].position = positions[order]));
  }

  #extend(
    to: VecLike,
    index: number,
    towardRest: 1 | -1,
    inward: "tangentIn" | "tangentOut",
    outward: "tangentIn" | "tangentOut",
  ): number {
    const position = this.#snapped(readVector(to, "position"));
    this.asset.insert(index, position);
    const added = this.asset.points[index];
    const oldEnd = this.asset.points[index + towardRest];
    if (oldEnd !== undefined) {
      const chord = subtract(position, oldEnd.position);
      const heading = normalize(scale(oldEnd[inward], -1));
      oldEnd[outward] = magnitude(heading) > 0 ? scale(heading, magnitude(chord)) : { ...chord };
      added[inward] = scale(chord, -1);
      added[outward] = chord;
      added.roll = oldEnd.roll;
    }
    this.#finishEdit([index]);
    return index;
  }

  #snapped({ x, y, z }: Vec3): Vec3 {
    const size = this.#gridSize;
    const steps = typeof size === "number" ? vec3(size, size, size) : size;
    return vec3(roundTo(x, steps.x), roundTo(y, steps.y), roundTo(z, steps.z));
  }

  #selectedOrAll(): readonly number[] {
    return this.selection.length > 0 ? this.selection : [...this.asset.points.keys()];
  }

  #checkIndex(index: number): number {
    const count = this.asset.points.length;
    if (count === 0) throw new SplineError("this asset has no points; append one first.");
    return checkInteger(index, "index", 0, count - 1);
  }
}

/** Adding 0 turns −0 into 0, which would otherwise count as a change. */
function roundTo(value: number, step: number): number {
  return (step > 0 ? Math.round(value / step) * step : value) + 0;
}

function readProjection(options: PickOptions): Projection {
  const { project } = checkObject(options, "options");
  if (project !== undefined) checkFunction(project, "project");
  return project
    ? (position) => readVector(project(position), "a projected point")
    : (same) => same;
}
