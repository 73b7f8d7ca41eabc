import { BezierCurve, bezier } from "bitecs-splines/math";
import type { PointData } from "pixi.js";
import { COLORS, Exhibit } from "./exhibit.ts";

const GRAB_RADIUS = 28;
const FIRST_FOCI = [
  { x: 50, y: 310 },
  { x: 70, y: 90 },
  { x: 210, y: 340 },
  { x: 350, y: 290 },
  { x: 330, y: 80 },
];

/** A Bézier curve whose foci can be dragged. A press on empty space adds one. */
export class BezierExhibit extends Exhibit {
  readonly settings: { sharpness: number } = { sharpness: 60 };
  #foci: PointData[] = [];
  #held = 0;

  constructor() {
    super("Drag a focus, or add one");
    this.reset();
  }

  reset(): void {
    this.#foci = [...FIRST_FOCI];
    this.redraw();
  }

  removeLast(): void {
    if (this.#foci.length > 1) this.#foci.pop();
    this.redraw();
  }

  redraw(): void {
    const foci = this.#foci;
    const curve = new BezierCurve(foci);
    this.ink.clear().poly(foci, false).stroke({ color: COLORS.guide, width: 1 });
    this.ink
      .poly(bezier(foci, this.settings.sharpness).flat(), false)
      .stroke({ color: COLORS.curve, width: 3, join: "round" });
    for (const { x, y } of foci) this.ink.circle(x, y, 8).fill(COLORS.point);
    this.setCaption(`Degree ${curve.degree} · length ${curve.length.toFixed(1)}`);
  }

  protected press(point: PointData): void {
    const gaps = this.#foci.map(({ x, y }) => Math.hypot(x - point.x, y - point.y));
    const least = Math.min(...gaps);
    this.#held = least <= GRAB_RADIUS ? gaps.indexOf(least) : this.#foci.length;
    this.drag(point);
  }

  protected drag(point: PointData): void {
    this.#foci[Math.min(this.#held, this.#foci.length)] = point;
    this.redraw();
  }
}
