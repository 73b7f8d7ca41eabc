import type { World } from "bitecs";
import { startTween } from "bitecs-splines";
import { Container } from "pixi.js";
import { caption, MENU_CLOCK } from "./card.ts";

const MOST_WIDTH = 116;

/** A score that counts up to what has been won. */
export class ScoreCounter extends Container {
  /** What it shows, which lags behind the total. */
  score = 0;

  readonly #world: World;
  readonly #digits = caption("0", 36);
  readonly #hopper = new Container({ children: [this.#digits] });
  #total = 0;

  constructor(world: World) {
    super();
    this.#world = world;
    this.addChild(caption("SCORE", 16, 0, -36, 0xb9aaff), this.#hopper);
  }

  add(points: number): void {
    this.#total += points;
    startTween(this.#world, {
      target: this,
      to: { score: this.#total },
      duration: 1.2,
      ease: "power3.out",
      onUpdate: () => this.#draw(),
      clock: MENU_CLOCK,
    });
    const keyframes = { y: [0, -10, 3, 0] };
    startTween(this.#world, { target: this.#hopper, keyframes, duration: 0.5, clock: MENU_CLOCK });
  }

  #draw(): void {
    const digits = this.#digits;
    digits.text = Math.round(this.score).toLocaleString("en");
    digits.scale.set(Math.min(1, (digits.scale.x * MOST_WIDTH) / digits.width));
  }
}
