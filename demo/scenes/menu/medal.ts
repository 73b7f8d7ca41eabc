import type { World } from "bitecs";
import { morphSplines, Spline, startTimeline } from "bitecs-splines";
import { Container, Graphics } from "pixi.js";
import { MENU_CLOCK } from "./card.ts";
import type { Prize } from "./prizes.ts";
import { trace } from "./trace.ts";

/** An icon that turns into the last prize won. */
export class Medal extends Container {
  readonly #world: World;
  readonly #ripple = new Graphics({ alpha: 0 });
  readonly #icon = new Graphics({ tint: 0x4d4480 });
  /** One target for every morph, so that a new one takes over from the last. */
  readonly #morph = { share: 0 };
  #shape = Spline.ellipse({ center: [0, 0], radiusX: 24 });
  #shapeAt: (share: number) => Spline = () => this.#shape;

  constructor(world: World) {
    super();
    this.#world = world;
    const plate = new Graphics().circle(0, 0, 64).fill(0x15112b);
    this.#ripple.circle(0, 0, 64).stroke({ color: 0xffffff, width: 4 });
    this.addChild(plate.stroke({ color: 0x4d4480, width: 3 }), this.#ripple, this.#icon);
    this.#draw();
  }

  /** Starts from whatever it shows, even in the middle of a morph. */
  become({ shape, color }: Prize): void {
    this.#shapeAt = morphSplines(this.#shape, shape);
    this.#morph.share = 0;
    this.#ripple.tint = color;
    const onUpdate = (): void => this.#draw();
    const steps = [
      { target: this.#morph, to: { share: 1 }, duration: 0.8, ease: "back.out(1.4)", onUpdate },
      { target: this.#icon, to: { tint: color } },
      { target: this.#ripple, from: { scale: 1, alpha: 1 }, to: { scale: 1.3, alpha: 0 } },
    ];
    const defaults = { duration: 0.6, ease: "power2.out" };
    startTimeline(this.#world, [steps], { defaults, clock: MENU_CLOCK });
  }

  #draw(): void {
    this.#shape = this.#shapeAt(this.#morph.share);
    trace(this.#icon.clear(), this.#shape).fill(0xffffff);
  }
}
