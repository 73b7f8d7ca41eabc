import { addEntity, createWorld } from "bitecs";
import { type Spline, addSpline, getSpline, setupSplines } from "bitecs-splines";
import { SplineEditor } from "bitecs-splines/pixi";
import { Container } from "pixi.js";
import { PATH_NAMES, type PathName, type Plan } from "./plan.ts";

/** An editor for each path. They work in the file's own numbers, and this container puts them on the map. */
export class Editors extends Container {
  readonly of: Record<PathName, SplineEditor>;
  readonly #world = createWorld();
  readonly #entities = { road: addEntity(this.#world), river: addEntity(this.#world) };
  #isShowing = false;

  /** `onEdit` is called for each finished step of the user's. */
  constructor(plan: Plan, onEdit: (name: PathName, spline: Spline) => void) {
    super();
    setupSplines(this.#world, { position: { x: [], y: [] } });
    const editorOf = (name: PathName): SplineEditor => {
      addSpline(this.#world, this.#entities[name], plan[name].spline, { name });
      const onCommit = (): void => {
        if (!this.#isShowing) onEdit(name, this.splineOf(name));
      };
      const options = { handles: "selected", onCommit } as const;
      return this.addChild(new SplineEditor(this.#world, this.#entities[name], options));
    };
    this.of = { road: editorOf("road"), river: editorOf("river") };
  }

  /** The path as it is now, also in mid-drag. */
  splineOf(name: PathName): Spline {
    return getSpline(this.#world, this.#entities[name])!;
  }

  /** A path whose points have only moved keeps its selection. */
  show(plan: Plan): void {
    const { scale, x, y } = plan.placement;
    this.scale.set(scale);
    this.position.set(x, y);
    this.#isShowing = true;
    for (const name of PATH_NAMES) {
      const { spline } = plan[name];
      if (spline === this.splineOf(name)) continue;
      const { edit } = this.of[name];
      const selection = edit.asset.points.length === spline.points.length ? edit.selection : [];
      edit.replace(spline);
      edit.select(selection);
    }
    this.#isShowing = false;
  }
}
