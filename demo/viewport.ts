import { type Application, Container, Point, type PointData } from "pixi.js";

export interface Box {
  readonly min: PointData;
  readonly max: PointData;
}

/** How many pixels of the canvas are covered at these edges. */
export interface Insets {
  readonly left: number;
  readonly top: number;
  readonly bottom: number;
}

interface Layout {
  readonly width: number;
  readonly height: number;
  readonly isUpright: boolean;
}

const NO_INSETS: Insets = { left: 0, top: 0, bottom: 0 };
const TAP_SLOP = 6;
const MOST_ZOOM_IN = 400;
const MOST_ZOOM_OUT = 8;

/**
 * A container that pans with a drag and zooms with the wheel or a pinch. `scale.x` is the zoom.
 * A child keeps a drag for itself by calling `stopPropagation()` on its `pointerdown`.
 */
export class Viewport extends Container {
  /** False holds the view still, as a menu wants. */
  movable = true;
  /** Called for a press that ended where it began, in this container's coordinates. */
  onTap: ((point: PointData) => void) | undefined;

  readonly #app: Application;
  readonly #pointers = new Map<number, Point>();
  #press: { pointerId: number; start: Point; isTap: boolean } | undefined;
  #fitted: { box: Box; margin: number; insets: () => Insets } | undefined;
  #closeUp: Box | undefined;
  #layout: Layout;
  #fittedZoom = 1;
  #movedByHand = false;

  constructor(app: Application) {
    super();
    this.#app = app;
    this.#layout = layoutOf(app);
    const { stage, canvas } = app;
    stage.eventMode = "static";
    stage.hitArea = app.screen;
    stage.on("pointerdown", ({ pointerId, global, button }) => {
      const isTap = button === 0 && this.#pointers.size === 0;
      this.#press = { pointerId, start: global.clone(), isTap };
    });
    canvas.addEventListener("pointerdown", (event) => {
      this.#pointers.set(event.pointerId, this.#onCanvas(event));
    });
    addEventListener("pointermove", (event) => this.#move(event));
    addEventListener("pointerup", (event) => this.#release(event));
    addEventListener("pointercancel", (event) => this.#release(event));
    canvas.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    app.renderer.on("resize", () => this.#resize());
  }

  /**
   * Shows all of `box`, `margin` pixels clear of the edges, and keeps it so through resizes.
   * `insets` is asked each time for what covers the canvas.
   */
  fit(box: Box, margin = 32, insets = (): Insets => NO_INSETS): void {
    this.#fitted = { box, margin, insets };
    this.refit();
  }

  /** Goes back to the last box that was fitted, as a new game should. */
  refit(): void {
    if (this.#fitted === undefined) return;
    const { min, max } = this.#fitted.box;
    const { left, top, bottom } = this.#fitted.insets();
    const width = this.#app.screen.width - left;
    const height = this.#app.screen.height - top - bottom;
    const margin = Math.min(this.#fitted.margin, width / 20, height / 20);
    const zoom = Math.min(
      (width - 2 * margin) / (max.x - min.x),
      (height - 2 * margin) / (max.y - min.y),
    );
    this.#fittedZoom = Number.isFinite(zoom) && zoom > 0 ? zoom : 1;
    this.#movedByHand = false;
    this.#closeUp = undefined;
    this.scale.set(this.#fittedZoom);
    this.position.set(
      left + (width - (min.x + max.x) * this.#fittedZoom) / 2,
      top + (height - (min.y + max.y) * this.#fittedZoom) / 2,
    );
  }

  /** Fills the screen with `box`, also through resizes. `refit` still goes back to what was fitted. */
  zoomTo(box: Box): void {
    const { min, max } = box;
    const { width, height } = this.#app.screen;
    const zoom = Math.min(width / (max.x - min.x), height / (max.y - min.y));
    const middle = this.toGlobal(midpoint(min, max));
    this.#carry(middle, { x: width / 2, y: height / 2 }, zoom / this.scale.x);
    this.#movedByHand = false;
    this.#closeUp = box;
  }

  /** A view that the visitor chose keeps its middle, unless they have turned the screen. */
  #resize(): void {
    const [before, now] = [this.#layout, layoutOf(this.#app)];
    this.#layout = now;
    if (this.#movedByHand && now.isUpright === before.isUpright) {
      this.x += (now.width - before.width) / 2;
      this.y += (now.height - before.height) / 2;
      return;
    }
    const closeUp = this.#closeUp;
    this.refit();
    if (closeUp) this.zoomTo(closeUp);
  }

  #onCanvas(event: MouseEvent): Point {
    const { left, top } = this.#app.canvas.getBoundingClientRect();
    return new Point(event.clientX - left, event.clientY - top);
  }

  #move(event: PointerEvent): void {
    const from = this.#pointers.get(event.pointerId);
    if (from === undefined) return;
    const to = this.#onCanvas(event);
    const other = [...this.#pointers.values()].find((pointer) => pointer !== from);
    const press = this.#press;
    if (other !== undefined) {
      this.#carry(midpoint(from, other), midpoint(to, other), gap(to, other) / gap(from, other));
    } else if (press?.pointerId === event.pointerId) {
      if (press.isTap && gap(press.start, to) < TAP_SLOP) return;
      press.isTap = false;
      this.#carry(from, to, 1);
    }
    this.#pointers.set(event.pointerId, to);
  }

  #release(event: PointerEvent): void {
    this.#pointers.delete(event.pointerId);
    const press = this.#press;
    if (press?.pointerId !== event.pointerId) return;
    this.#press = undefined;
    if (press.isTap && event.type === "pointerup") this.onTap?.(this.toLocal(press.start));
  }

  #wheel(event: WheelEvent): void {
    event.preventDefault();
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30;
    const pointer = this.#onCanvas(event);
    this.#carry(pointer, pointer, Math.exp(-event.deltaY * pixels * 0.0015));
  }

  /** Zooms by `factor`, and brings what was under `from` to lie under `to`. */
  #carry(from: PointData, to: PointData, factor: number): void {
    if (!this.movable || !Number.isFinite(factor)) return;
    const held = this.toLocal(from);
    const zoom = Math.min(
      Math.max(this.scale.x * factor, this.#fittedZoom / MOST_ZOOM_OUT),
      this.#fittedZoom * MOST_ZOOM_IN,
    );
    this.#movedByHand = true;
    this.scale.set(zoom);
    this.position.set(to.x - held.x * zoom, to.y - held.y * zoom);
  }
}

function midpoint(a: PointData, b: PointData): PointData {
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
}

function gap(a: PointData, b: PointData): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

function layoutOf({ screen }: Application): Layout {
  return { width: screen.width, height: screen.height, isUpright: innerHeight > innerWidth };
}
