import type { World } from "bitecs";
import { startTimeline, startTween, type TweenHandle } from "bitecs-splines";
import { Container, Graphics } from "pixi.js";
import { caption, CARD, cardShape, MENU_CLOCK } from "./card.ts";

const RESTING = 0x2f6feb;
const HOVERED = 0xdb61a2;

/** A pause button and the menu that it opens. One timeline opens it, and closes it in reverse. */
export class PauseMenu extends Container {
  readonly #world: World;
  readonly #sheet = new Container();
  readonly #opening: TweenHandle;

  /** `actions` are the buttons below "Resume", by label. It starts by opening. */
  constructor(world: World, actions: Record<string, () => void>) {
    super();
    this.#world = world;
    const toggle = (): void => this.toggle();
    const pause = this.#button("Pause", 84, 34, toggle);
    pause.position.set(CARD - 56, 30);
    const shade = cardShape(0x000000);
    shade.alpha = 0.55;
    const title = caption("Paused", 40, CARD / 2, 92);
    const buttons = Object.entries({ Resume: toggle, ...actions }).map(([label, act], index) => {
      const button = this.#button(label, 220, 48, act);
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

  #button(label: string, width: number, height: number, act: () => void): Container {
    const face = new Graphics({ tint: RESTING });
    face.roundRect(-width / 2, -height / 2, width, height, 10).fill(0xffffff);
    const button = new Container({ eventMode: "static", cursor: "pointer" });
    button.addChild(face, caption(label, 0.42 * height));
    // Each of these takes its fields over from the last, so a restless pointer starts no fights.
    const look = (scale: number, tint: number): void => {
      const timing = { duration: 0.35, clock: MENU_CLOCK };
      const size = { "scale.x": scale, "scale.y": scale };
      startTween(this.#world, { target: button, to: size, ease: "spring", ...timing });
      startTween(this.#world, { target: face, to: { tint }, blend: { tint: "color" }, ...timing });
    };
    button.on("pointerover", () => look(1.08, HOVERED));
    button.on("pointerdown", () => look(0.94, HOVERED));
    button.on("pointerout", () => look(1, RESTING));
    button.on("pointerupoutside", () => look(1, RESTING));
    button.on("pointertap", () => {
      look(1, RESTING);
      act();
    });
    return button;
  }
}
