import type { Graphics, PointData } from "pixi.js";
import type { Spline } from "../../../src/spline/spline.ts";
import { gripPosition, handlesOf, type ControlPoints } from "../../../src/editing/picking.ts";
import type { PixelLayer } from "./pixel-layer.ts";
import { gap } from "../../../src/ribbon/plane.ts";

/** How far a drawn curve may stray from the true one, in pixels. */
const TOLERANCE = 0.15;
/** Of a run of marks closer together than this many pixels, only the first is drawn. */
const CROWDED = 3;
const RIM = { width: 1.5, color: 0x10141a };

/** Draws on a sheet of a `PixelLayer`. Places are in the layer's parent, and sizes are in pixels. */
export class Pen {
  readonly #layer: PixelLayer;
  readonly #sheet: Graphics;

  /** Wipes the sheet. */
  constructor(layer: PixelLayer, sheet: Graphics) {
    this.#layer = layer;
    this.#sheet = sheet.clear();
  }

  curve(spline: Spline, color: number, width: number): void {
    const tolerance = Math.max(TOLERANCE / this.#layer.pixelsPerUnit, spline.length * 1e-9);
    const points = this.#spreadOut(spline.flatten(tolerance), TOLERANCE);
    if (points.length < 2) return;
    if (spline.isClosed && gap(points[0], points.at(-1)!) < TOLERANCE) points.pop();
    this.#sheet.poly(points, spline.isClosed).stroke({ width, color, join: "round", cap: "round" });
  }

  lines(ends: readonly (readonly [PointData, PointData])[], color: number, width: number): void {
    const drawn = ends
      .map((pair) => pair.map((end) => this.#layer.toPixels(end)))
      .filter(([from, to]) => gap(from, to) > TOLERANCE);
    for (const [from, to] of drawn) this.#sheet.moveTo(from.x, from.y).lineTo(to.x, to.y);
    if (drawn.length > 0) this.#sheet.stroke({ width, color });
  }

  /** A triangle centred on `at`. It is left out when `direction` has no part in the XY plane. */
  arrow(at: PointData, direction: PointData, color: number, size: number): void {
    const { x, y } = this.#layer.toPixels(at);
    const heading = this.#layer.toPixels(direction);
    const scale = size / Math.hypot(heading.x, heading.y);
    if (!Number.isFinite(scale)) return;
    const [dx, dy] = [heading.x * scale, heading.y * scale];
    const [sideX, sideY] = [-dy * 0.8, dx * 0.8];
    this.#sheet
      .poly([x + dx, y + dy, x - dx + sideX, y - dy + sideY, x - dx - sideX, y - dy - sideY])
      .fill(color);
  }

  dots(centres: readonly PointData[], color: number, radius: number): void {
    for (const { x, y } of this.#spreadOut(centres, CROWDED)) this.#sheet.circle(x, y, radius);
    if (centres.length > 0) this.#sheet.fill(color).stroke(RIM);
  }

  diamond(centre: PointData, color: number, radius: number): void {
    const { x, y } = this.#layer.toPixels(centre);
    this.#sheet.regularPoly(x, y, radius, 4).fill(color).stroke(RIM);
  }

  /** The Bézier handles of some points, but for those within `shortest` pixels of their point. */
  handles(
    outline: ControlPoints,
    indices: Iterable<number>,
    color: number,
    shortest: number,
  ): void {
    const arms: [PointData, PointData][] = [];
    for (const index of indices) {
      const point = outline.points[index];
      for (const part of handlesOf(outline, index)) {
        const tip = gripPosition(point, part);
        const reach = gap(this.#layer.toPixels(tip), this.#layer.toPixels(point.position));
        if (reach > shortest) arms.push([point.position, tip]);
      }
    }
    const tips = arms.map(([, tip]) => tip);
    this.lines(arms, color, 1);
    this.dots(tips, color, 4);
  }

  /** A tinted polygon with a thin edge. */
  area(corners: readonly PointData[], color: number): void {
    const points = corners.map((corner) => this.#layer.toPixels(corner));
    this.#sheet.poly(points).fill({ color, alpha: 0.15 }).stroke({ width: 1, color });
  }

  #spreadOut(places: readonly PointData[], least: number): PointData[] {
    const kept: PointData[] = [];
    for (const place of places) {
      const point = this.#layer.toPixels(place);
      if (kept.length === 0 || gap(kept.at(-1)!, point) >= least) kept.push(point);
    }
    return kept;
  }
}
