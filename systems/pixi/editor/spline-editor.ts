import { observe, onRemove, type World } from "bitecs";
import {
  Container,
  type DestroyOptions,
  type FederatedPointerEvent,
  type PointData,
} from "pixi.js";
import { getSpline } from "../../splines/add-spline.ts";
import { setSpline } from "../../splines/set-spline.ts";
import { checkEntity, isInUse, setupOf, type WorldSetup } from "../../../components/world-setup.ts";
import {
  checkChoice,
  checkFunction,
  checkNonNegative,
  checkPositive,
} from "../../../src/core/checks.ts";
import { checkFlag } from "../../../src/core/arguments.ts";
import { SplineAsset } from "../../../src/spline/spline-asset.ts";
import type { Spline } from "../../../src/spline/spline.ts";
import { pickCurve, pickGrip, type SplinePick } from "../../../src/editing/picking.ts";
import { SplineEdit } from "../../../src/editing/spline-edit.ts";
import { SplineError } from "../../../src/core/spline-error.ts";
import { type OptionNames, checkNames } from "../../../src/core/option-names.ts";
import { IS_DEVELOPMENT } from "../../../src/core/warnings.ts";
import { checkColor, withDefaults } from "../checks.ts";
import { runCommand } from "./editor-commands.ts";
import { type Gesture, gripGesture, groundGesture, onScreen } from "./editor-gestures.ts";
import { commandFor } from "./editor-keys.ts";
import type { Pen } from "../drawing/pen.ts";
import { PixelLayer } from "../drawing/pixel-layer.ts";
import { gap } from "../../../src/ribbon/plane.ts";
import { Sketch } from "../drawing/sketch.ts";

/** How a `SplineEditor` behaves. */
export interface SplineEditorOptions {
  /** The step of the grid that points snap to in x and y. By default 0, which is no grid. */
  gridSize?: number;
  /** Whether a handle swings its twin. Alt breaks them for one drag. By default true. */
  mirror?: boolean;
  /** Whose handles show. By default `"all"`. */
  handles?: "all" | "selected";
  /**
   * What a press away from the spline does. With `"select"`, the default, a click appends and a drag
   * draws a box. With `"pan"`, a drag without Shift is left to the parent containers. With
   * `"ignore"`, the press goes to whatever lies beneath.
   */
  background?: "select" | "pan" | "ignore";
  /** Whether it listens to the keyboard. By default true. */
  keys?: boolean;
  /** How near the pointer must be, in pixels on screen. A finger gets twice this. By default 10. */
  hitRadius?: number;
  /** The 0xRRGGBB of the curve and of selected points. */
  color?: number;
  /** Called after the editor changes the entity's spline, also in mid-drag. */
  onChange?: () => void;
  /** Called after a step is made, undone or redone: the moment to save. */
  onCommit?: () => void;
}

const DEFAULTS: Required<SplineEditorOptions> = {
  gridSize: 0,
  mirror: true,
  handles: "all",
  background: "select",
  keys: true,
  hitRadius: 10,
  color: 0xffc857,
  onChange: () => {},
  onCommit: () => {},
};

/** A press that strays by more than this many pixels is a drag. */
const DRAG_SLOP = 3;
/** How many times less exact a finger is than a mouse. */
const FINGER_REACH = 2;

interface Press {
  readonly pointerId: number;
  readonly start: PointData;
  readonly gesture: Gesture;
  isDragging: boolean;
}

/** Live editors, with the one that was made or pressed last at the end. Keys go to one alone. */
const editors: SplineEditor[] = [];

const OPTION_NAMES: OptionNames = {
  call: "SplineEditor",
  names: "gridSize mirror handles background keys hitRadius color onChange onCommit",
  synonyms: { snap: "gridSize" },
};

/**
 * Edits an entity's spline with mouse, touch and keys while the game runs. Add it to the container
 * that holds the game's world. It draws itself, and rests while `visible` is false.
 */
export class SplineEditor extends Container {
  /** The edit behind it. Whatever you do to this, such as `undo()` from a button, reaches the entity. */
  readonly edit: SplineEdit;
  /** Write to these at any time. */
  readonly options: Required<SplineEditorOptions>;
  readonly #setup: WorldSetup;
  readonly #entity: number;
  readonly #layer = new PixelLayer({ eventMode: "none" });
  readonly #sketch = new Sketch(this.#layer);
  readonly #stoppers: (() => void)[] = [];
  /** The entity's spline as the asset has it, or `undefined` once it is gone. */
  #spline: Spline | undefined;
  #press: Press | undefined;

  constructor(world: World, entity: number, options: SplineEditorOptions = {}) {
    if (IS_DEVELOPMENT) checkNames(options, OPTION_NAMES);
    const setup = setupOf(world);
    const spline = getSpline(world, checkEntity(world, entity));
    if (!spline) throw new SplineError(`entity ${entity} is not a spline; call addSpline first.`);
    const settings = checkOptions(withDefaults(DEFAULTS, options));
    super({ label: "SplineEditor", eventMode: "static" });
    this.options = settings;
    this.#setup = setup;
    this.#entity = entity;
    this.#spline = spline;
    this.edit = new SplineEdit(SplineAsset.from(spline), {
      gridSize: [settings.gridSize, settings.gridSize, 0],
      minPoints: 2,
      onChange: () => this.#publish(),
      onCommit: () => {
        // A change made straight to the asset is first heard of here.
        this.#publish();
        this.options.onCommit();
      },
    });
    this.hitArea = { contains: (x, y) => this.#catches({ x, y }) };
    this.addChild(this.#layer).onRender = () => this.#draw();
    this.#listen();
  }

  /** False once the spline, its world's set-up or the editor is gone. It then does nothing more. */
  get isAttached(): boolean {
    if (!isInUse(this.#setup)) this.#detach();
    return this.#spline !== undefined;
  }

  /** Drops a drag that is under way, and frees its listeners and all that it drew. */
  override destroy(options?: DestroyOptions): void {
    this.#dropPress();
    this.#detach();
    this.#layer.destroy();
    super.destroy(options);
  }

  #listen(): void {
    const { world, components } = this.#setup;
    this.on("pointerdown", (event) => this.#onDown(event));
    this.on("pointermove", (event) => this.#onHover(event));
    this.on("globalpointermove", (event) => this.#onMove(event));
    this.on("pointerup", (event) => this.#onUp(event));
    this.on("pointerupoutside", (event) => this.#onUp(event));
    this.#listenToPage("keydown", (event) => this.#onKey(event));
    // Pixi does not pass these on.
    this.#listenToPage("pointercancel", () => this.#dropPress());
    this.#listenToPage("blur", () => this.#dropPress());
    editors.push(this);
    this.#stoppers.push(
      () => editors.splice(editors.indexOf(this), 1),
      // Ids are reused at once, so a later look could find a stranger's spline under this one.
      observe(world, onRemove(components.SplinePath), (removed: number) => {
        if (removed === this.#entity) this.#detach();
      }),
    );
  }

  #listenToPage<Type extends keyof WindowEventMap>(
    type: Type,
    listener: (event: WindowEventMap[Type]) => void,
  ): void {
    globalThis.addEventListener?.(type, listener);
    this.#stoppers.push(() => globalThis.removeEventListener?.(type, listener));
  }

  #detach(): void {
    this.#spline = undefined;
    this.#press = undefined;
    this.#sketch.erase();
    for (const stop of this.#stoppers.splice(0)) stop();
  }

  /** Takes in what the game has done to the spline. Tells whether it is attached. */
  #catchUp(): boolean {
    if (!this.isAttached) return false;
    const spline = getSpline(this.#setup.world, this.#entity)!;
    if (spline === this.#spline) return true;
    this.#spline = spline;
    this.#press = undefined;
    this.edit.replace(spline);
    this.edit.commit();
    return this.isAttached;
  }

  #publish(): void {
    if (!this.isAttached) return;
    const spline = this.edit.asset.build();
    if (isSameSpline(spline, this.#spline!)) return;
    const { world } = this.#setup;
    setSpline(world, this.#entity, spline);
    this.#spline = getSpline(world, this.#entity);
    this.options.onChange();
  }

  /** Readies the edit for input, and tells whether the editor takes input now. */
  #wake(): boolean {
    if (!isShown(this)) {
      this.#dropPress();
      return false;
    }
    if (!this.#catchUp()) return false;
    const { gridSize } = checkOptions(this.options);
    this.edit.gridSize = [gridSize, gridSize, 0];
    return true;
  }

  #pickAt(global: PointData, reach: number): SplinePick | undefined {
    const { hitRadius, handles } = this.options;
    const { asset, selection } = this.edit;
    const { project } = onScreen(this);
    const target = { x: global.x, y: global.y, z: 0 };
    const selected = new Set(selection);
    const hasHandles = (index: number): boolean => handles === "all" || selected.has(index);
    // A finger reaches further than a mouse, but may take every handle that is drawn.
    return (
      pickGrip(asset, target, hitRadius * reach, project, hasHandles, hitRadius) ??
      pickCurve(asset, target, hitRadius * reach, project)
    );
  }

  #catches(local: PointData): boolean {
    if (!this.isAttached) return false;
    if (this.#press !== undefined || this.options.background !== "ignore") return true;
    return this.#pickAt(this.toGlobal(local), FINGER_REACH) !== undefined;
  }

  #onDown(event: FederatedPointerEvent): void {
    if (!this.#wake()) return;
    // A second finger means a pinch, which is the camera's.
    this.#dropPress();
    if (event.button !== 0 || (event.pointerType === "touch" && !event.isPrimary)) return;
    editors.push(...editors.splice(editors.indexOf(this), 1));
    const { background, mirror } = this.options;
    const pick = this.#pickAt(event.global, reachOf(event));
    if (pick === undefined && background === "ignore") return;
    const takesDrag = pick !== undefined || background === "select" || event.shiftKey;
    if (takesDrag) event.stopPropagation();
    const host = { edit: this.edit, view: this, mirror };
    this.edit.begin();
    const gesture = pick ? gripGesture(host, pick, event) : groundGesture(host, event, takesDrag);
    this.#press = {
      pointerId: event.pointerId,
      start: event.global.clone(),
      gesture,
      isDragging: false,
    };
  }

  #onHover(event: FederatedPointerEvent): void {
    if (this.#press !== undefined || !this.#wake()) return;
    const pick = this.#pickAt(event.global, reachOf(event));
    this.cursor = pick && (pick.part === "curve" ? "copy" : "move");
  }

  #pressOf({ pointerId }: FederatedPointerEvent): Press | undefined {
    return this.#press?.pointerId === pointerId && this.#wake() ? this.#press : undefined;
  }

  #onMove(event: FederatedPointerEvent): void {
    const press = this.#pressOf(event);
    if (press === undefined) return;
    press.isDragging ||= gap(press.start, event.global) > DRAG_SLOP * reachOf(event);
    if (press.isDragging) press.gesture.drag(event);
  }

  #onUp(event: FederatedPointerEvent): void {
    const press = this.#pressOf(event);
    if (press === undefined) return;
    this.#press = undefined;
    if (!press.isDragging) press.gesture.click();
    this.edit.commit();
  }

  #dropPress(): void {
    if (this.#press === undefined || !this.#catchUp()) return;
    this.#press = undefined;
    this.edit.cancel();
  }

  #onKey(event: KeyboardEvent): void {
    const command = commandFor(event);
    if (command === undefined || !this.#wake()) return;
    if (editors.findLast((editor) => editor.options.keys && isShown(editor)) !== this) return;
    if (this.#press !== undefined) {
      if (command === "escape" || command === "undo") this.#dropPress();
      event.preventDefault();
    } else if (runCommand(this.edit, command, (way) => this.#nudgeFor(way, event.shiftKey))) {
      event.preventDefault();
    }
  }

  /** One pixel that way on screen, or one step along the nearest axis of the grid; ten with Shift. */
  #nudgeFor(direction: PointData, isLong: boolean): PointData {
    const [origin, tip] = [this.toLocal({ x: 0, y: 0 }), this.toLocal(direction)];
    const [x, y] = [tip.x - origin.x, tip.y - origin.y];
    const steps = isLong ? 10 : 1;
    const stride = this.options.gridSize * steps;
    if (stride === 0) return { x: x * steps, y: y * steps };
    return Math.abs(x) >= Math.abs(y)
      ? { x: Math.sign(x) * stride, y: 0 }
      : { x: 0, y: Math.sign(y) * stride };
  }

  #draw(): void {
    if (!this.#wake()) return;
    this.#layer.followZoom();
    const { color, handles, hitRadius } = this.options;
    const box = this.#press?.gesture.box;
    const inputs = [this.#spline, this.edit.selection, box, color, handles, hitRadius];
    this.#sketch.show(inputs, (pen) => this.#drawSpline(pen, box));
  }

  #drawSpline(pen: Pen, box: Gesture["box"]): void {
    const { color, handles, hitRadius } = this.options;
    const { asset, selection } = this.edit;
    const centres = asset.points.map(({ position }) => position);
    pen.curve(this.#spline!, color, 2);
    pen.handles(asset, handles === "all" ? centres.keys() : selection, 0xb8c4d4, hitRadius);
    pen.dots(centres, 0xffffff, 6);
    pen.dots(
      selection.map((index) => centres[index]),
      color,
      7.5,
    );
    if (box === undefined) return;
    const [from, to] = box;
    const corners = [from, { x: to.x, y: from.y }, to, { x: from.x, y: to.y }];
    pen.area(
      corners.map((corner) => this.toLocal(corner)),
      color,
    );
  }
}

function isSameSpline({ geometry: a }: Spline, { geometry: b }: Spline): boolean {
  return (
    a.closed === b.closed &&
    areEqual(a.packed, b.packed) &&
    a.attributes.size === b.attributes.size &&
    [...a.attributes].every(([name, values]) => areEqual(values, b.attributes.get(name)))
  );
}

function areEqual(a: Float64Array, b: Float64Array | undefined): boolean {
  return a.length === b?.length && a.every((number, index) => number === b[index]);
}

function reachOf({ pointerType }: FederatedPointerEvent): number {
  return pointerType === "touch" ? FINGER_REACH : 1;
}

/** Whether it is in a container, and it and all its ancestors are visible. */
function isShown(view: Container): boolean {
  for (let at: Container | null = view; at; at = at.parent) if (!at.visible) return false;
  return view.parent !== null;
}

function checkOptions(options: Required<SplineEditorOptions>): Required<SplineEditorOptions> {
  checkNonNegative(options.gridSize, "gridSize");
  checkFlag(options.mirror, "mirror");
  checkChoice(options.handles, "handles", ["all", "selected"]);
  checkChoice(options.background, "background", ["select", "pan", "ignore"]);
  checkFlag(options.keys, "keys");
  checkPositive(options.hitRadius, "hitRadius");
  checkColor(options.color, "color");
  checkFunction(options.onChange, "onChange");
  checkFunction(options.onCommit, "onCommit");
  return options;
}
