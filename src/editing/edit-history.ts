import type { SplinePoint } from "../spline/packed-points.ts";
import type { SplineAsset } from "../spline/spline-asset.ts";
import type { Vec3 } from "../core/vector.ts";

/** One side of a step: the run of points that differs from the other side, and what goes with it. */
interface Side {
  readonly points: readonly SplinePoint[];
  readonly closed: boolean;
  readonly selection: readonly number[];
}

interface UndoEntry {
  /** The index of the first point that differs. */
  readonly start: number;
  readonly before: Side;
  readonly after: Side;
}

/**
 * Undo and redo for an asset's shape. A step is found by comparing the asset with its last
 * committed state, so it holds only the points that changed, whoever changed them.
 */
export class EditHistory {
  readonly #asset: SplineAsset;
  readonly #done: UndoEntry[] = [];
  readonly #undone: UndoEntry[] = [];
  /** The committed state. Its points are shared with steps, and never written to. */
  #points: readonly SplinePoint[];
  #closed: boolean;

  constructor(asset: SplineAsset) {
    this.#asset = asset;
    this.#points = asset.points.map(copyPoint);
    this.#closed = asset.closed;
  }

  get canUndo(): boolean {
    return this.#done.length > 0 || this.hasChanges;
  }

  get canRedo(): boolean {
    return this.#undone.length > 0 && !this.hasChanges;
  }

  /** Whether the asset differs from its committed state. */
  get hasChanges(): boolean {
    const { points, closed } = this.#asset;
    return (
      closed !== this.#closed ||
      points.length !== this.#points.length ||
      points.some((point, index) => !isSamePoint(point, this.#points[index]))
    );
  }

  /** Makes a step of the changes, and tells whether there were any. */
  commit(selectionBefore: readonly number[], selectionAfter: readonly number[]): boolean {
    if (!this.hasChanges) return false;
    const old = this.#points;
    const { points, closed } = this.#asset;
    const shorter = Math.min(old.length, points.length);
    let start = 0;
    while (start < shorter && isSamePoint(old[start], points[start])) start++;
    let tail = 0;
    while (start + tail < shorter && isSamePoint(old.at(-1 - tail)!, points.at(-1 - tail)!)) tail++;

    const removed = old.slice(start, old.length - tail);
    const added = points.slice(start, points.length - tail).map(copyPoint);
    const before = { points: removed, closed: this.#closed, selection: selectionBefore };
    const after = { points: added, closed, selection: selectionAfter };
    this.#done.push({ start, before, after });
    this.#undone.length = 0;
    this.#swap(start, before, after);
    return true;
  }

  /** Puts the asset back to its committed state. */
  revert(): void {
    this.#asset.points = this.#points.map(copyPoint);
    this.#asset.closed = this.#closed;
  }

  /** Takes a step back and gives the selection from before it, or `undefined` if there is none. */
  undo(): readonly number[] | undefined {
    const step = this.#done.pop();
    if (step === undefined) return undefined;
    this.#undone.push(step);
    this.#swap(step.start, step.after, step.before);
    this.revert();
    return step.before.selection;
  }

  /** Takes a step again and gives the selection from after it, or `undefined` if there is none. */
  redo(): readonly number[] | undefined {
    const step = this.#undone.pop();
    if (step === undefined) return undefined;
    this.#done.push(step);
    this.#swap(step.start, step.before, step.after);
    this.revert();
    return step.after.selection;
  }

  #swap(start: number, from: Side, to: Side): void {
    const tail = this.#points.slice(start + from.points.length);
    this.#points = this.#points.slice(0, start).concat(to.points, tail);
    this.#closed = to.closed;
  }
}

function copyPoint({
  position,
  tangentIn,
  tangentOut,
  roll,
  attributes,
}: SplinePoint): SplinePoint {
  return {
    position: { ...position },
    tangentIn: { ...tangentIn },
    tangentOut: { ...tangentOut },
    roll,
    ...(attributes && { attributes: { ...attributes } }),
  };
}

function isSamePoint(a: SplinePoint, b: SplinePoint): boolean {
  return (
    isSameVector(a.position, b.position) &&
    isSameVector(a.tangentIn, b.tangentIn) &&
    isSameVector(a.tangentOut, b.tangentOut) &&
    Object.is(a.roll, b.roll) &&
    (a.attributes === b.attributes || isSameRecord({ ...a.attributes }, { ...b.attributes }))
  );
}

function isSameRecord(a: Record<string, number>, b: Record<string, number>): boolean {
  const names = Object.keys(a);
  return (
    names.length === Object.keys(b).length && names.every((name) => Object.is(a[name], b[name]))
  );
}

function isSameVector(a: Vec3, b: Vec3): boolean {
  return Object.is(a.x, b.x) && Object.is(a.y, b.y) && Object.is(a.z, b.z);
}
