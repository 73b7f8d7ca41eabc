import { Spline, curveOfLength } from "bitecs-splines/math";
import type { PointData } from "pixi.js";
import { COLORS, Exhibit, SIDE } from "./exhibit.ts";

const LINKS = 24;
const LURE_RADIUS = 120;

/** An eel that swims after a lure. Its tail steers, and its spine bends toward the lure. */
export class CreatureExhibit extends Exhibit {
  readonly settings: { length: number; end: "toward" | "pinned" } = { length: 170, end: "pinned" };
  readonly #tail = { x: 90, y: 260 };
  #angle = -1.4;
  #lure: PointData = { x: 240, y: 200 };
  #time = 0;

  constructor() {
    super("Lead the creature");
  }

  update(dt: number): void {
    this.#time += dt;
    if (!this.isHeld) this.#wander(dt);
    this.#swim(dt);
    const angle = this.#angle + 0.35 * Math.sin(4 * this.#time);
    const spine = curveOfLength({
      start: this.#tail,
      angle,
      target: this.#lure,
      segments: LINKS,
      ...this.settings,
    });
    this.#draw(spine);
    this.setCaption(`${LINKS} links, measured at ${Spline.polyline(spine).length.toFixed(3)}`);
  }

  protected press(point: PointData): void {
    this.drag(point);
  }

  protected drag(point: PointData): void {
    this.#lure = point;
  }

  #wander(dt: number): void {
    const { x, y } = this.#lure;
    const share = 1 - Math.exp(-2 * dt);
    this.#lure = {
      x: x + share * (SIDE / 2 + LURE_RADIUS * Math.cos(0.7 * this.#time) - x),
      y: y + share * (SIDE / 2 + LURE_RADIUS * Math.sin(1.1 * this.#time) - y),
    };
  }

  /** The tail turns toward the lure, and closes in until the spine has some slack. */
  #swim(dt: number): void {
    const tail = this.#tail;
    const bearing = Math.atan2(this.#lure.y - tail.y, this.#lure.x - tail.x);
    const excess =
      Math.hypot(this.#lure.x - tail.x, this.#lure.y - tail.y) - 0.7 * this.settings.length;
    const stride = Math.max(0, excess) * (1 - Math.exp(-3 * dt));
    this.#angle += Math.sin(bearing - this.#angle) * dt;
    tail.x += stride * Math.cos(bearing);
    tail.y += stride * Math.sin(bearing);
  }

  #draw(spine: readonly [number, number][]): void {
    const ink = this.ink.clear();
    spine.forEach(([x, y], joint) =>
      ink.circle(x, y, 3 + 12 * Math.sin((2 * joint) / LINKS)).fill(COLORS.body),
    );
    for (const [x, y] of spine.slice(0, -2)) ink.circle(x, y, 1.5).fill(0x1f6b47);
    const [[neckX, neckY], [headX, headY]] = spine.slice(-2);
    const heading = Math.atan2(headY - neckY, headX - neckX);
    for (const eye of [heading - 0.9, heading + 0.9]) {
      ink.circle(headX + 8 * Math.cos(eye), headY + 8 * Math.sin(eye), 3).fill(0x0d1117);
    }
    ink.circle(this.#lure.x, this.#lure.y, 20).stroke({ color: COLORS.point, width: 2 });
  }
}
