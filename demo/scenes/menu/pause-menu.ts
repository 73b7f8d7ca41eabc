import type { World } from "bitecs";
import { startTimeline, type TweenHandle } from "bitecs-splines";
import { Container } from "pixi.js";
import { caption, CARD, cardShape, MENU_CLOCK } from "./card.ts";
import { springButton } from "./spring-button.ts";

/** A pause button and the menu that it opens. One timeline opens it, and closes it in reverse. */
export class PauseMenu extends Container {
  readonly #sheet = new Container();
  readonly #opening: TweenHandle;

  /** `actions` are the buttons below "Resume", by label. It starts by opening. */
  constructor(world: World, actions: Record<string, () => void>) {
    super();
    const toggle = (): void => this.toggle();
    const pause = springButton(world, "Pause", [84, 34], toggle);
    pause.position.set(CARD - 56, 30);
    const shade = cardShape(0x000000);
    shade.alpha = 0.55;
    const title = caption("Paused", 40, CARD / 2, 92);
    const buttons = Object.entries({ Resume: toggle, ...actions }).map(([label, act], index) => {
      const button = springButton(world, label, [220, 48], act);
      button.position.set(CARD / 2, 172 + 64 * index);
      return button;
    });
    this.#sheet.addChild(shade, title, ...buttons);
    this.addChild(pause, this.#sheet);

    const fadeIn = { from: { alpha: 0 }, duration: 0.25 };
    const slideIn = { from: { x: CARD / 2 - 80, alpha: 0 }, duration: 0.4, ease: "easeOutBack" };
    const steps = [
      [
        { target: [shade, title], ...fadeIn },
        { target: pause, to: { alpha: 0 }, duration: 0.25 },
        { target: title, from: { y: 30 }, duration: 0.6, ease: "easeOutBounce" },
      ],
      { target: buttons, ...slideIn, stagger: 0.08, at: 0.15 },
    ];
    this.#opening = startTimeline(world, steps, { clock: MENU_CLOCK });
  }

  get isOpen(): boolean {
    return !this.#opening.reversed;
  }

  /** Turns the timeline round, wherever it has got to. */
  toggle(): void {
    this.#opening.reverse();
    this.#opening.timeScale = this.isOpen ? 1 : 2;
    this.#sheet.interactiveChildren = this.isOpen;
  }
}
