import { Spline } from "bitecs-splines/math";
import type { PointData } from "pixi.js";
import { COLORS, Exhibit } from "./exhibit.ts";

/** A freehand stroke, and the spline that is fitted to it while it is drawn. */
export class StrokeExhibit extends Exhibit {
  readonly settings: { tolerance: number; closed: boolean } = { tolerance: 4, closed: false };
  #stroke: PointData[] = shakyLoops();

  constructor() {
    super("Draw a stroke");
    this.redraw();
  }

  redraw(): void {
    const stroke = this.#stroke;
    this.ink.clear();
    for (const { x, y } of stroke) this.ink.rect(x - 1.5, y - 1.5, 3, 3);
    this.ink.fill(COLORS.guide);
    if (stroke.length < 2) return this.setCaption("Keep drawing");
    const spline = Spline.fit(stroke, this.settings);
    this.ink
      .poly(spline.flatten(0.1), false)
      .stroke({ color: COLORS.curve, width: 2, join: "round" });
    for (const { position } of spline.points)
      this.ink.circle(position.x, position.y, 5).fill(COLORS.point);
    this.setCaption(`${stroke.length} positions, fitted with ${spline.points.length} points`);
  }

  protected press(point: PointData): void {
    this.#stroke = [];
    this.drag(point);
  }

  protected drag(point: PointData): void {
    this.#stroke.push(point);
    this.redraw();
  }
}

function shakyLoops(): PointData[] {
  return Array.from({ length: 300 }, (_, index) => {
    const angle = index / 24;
    return {
      x: 50 + index + 55 * Math.sin(angle) + 1.5 * Math.sin(index * index),
      y: 205 + 100 * Math.cos(angle) + 1.5 * Math.cos(index * index),
    };
  });
}
