import { createWorld } from "bitecs";
import { type TweenOptions, setupSplines, startTween, tweenSystem } from "bitecs-splines";
import { Container, Graphics, type PointData, Text } from "pixi.js";
import { DISC, TOWER_COLORS } from "./art.ts";
import type { Blast } from "./combat.ts";
import type { Reporter } from "./game.ts";
import { FIELD } from "./level.ts";
import { TOWERS } from "./rules.ts";

export function outlinedText(text: string, fontSize: number): Text {
  const stroke = { color: 0x151b24, width: fontSize / 5, join: "round" } as const;
  const font = { fontFamily: "system-ui, sans-serif", fontWeight: "700", fontSize } as const;
  const style = { ...font, fill: 0xffffff, stroke };
  return new Text({ text, style, anchor: 0.5, resolution: 2 });
}

/** Centres words on a point, or as near to it as keeps them over the field. */
export function placeWords(words: Text, x: number, y: number): void {
  const margin = words.width / 2;
  words.position.set(Math.min(Math.max(x, FIELD.min.x + margin), FIELD.max.x - margin), y);
}

/** Blasts and words that fade. They are no part of a game, so they have a world of their own. */
export class Effects extends Container implements Reporter {
  readonly #world = createWorld();

  constructor() {
    super();
    setupSplines(this.#world);
  }

  update(dt: number): void {
    tweenSystem(this.#world, dt);
  }

  say(text: string, { x, y }: PointData): void {
    const words = outlinedText(text, 22);
    placeWords(words, x, y - 20);
    this.#fade(words, { by: { y: -24 }, duration: 1.2, ease: "ease-in" });
  }

  blast({ at, kind }: Blast): void {
    const scale = TOWERS[kind].blast / 100;
    const ring = new Graphics({ context: DISC, position: at, scale, tint: TOWER_COLORS[kind] });
    this.#fade(ring, { from: { "scale.x": 0, "scale.y": 0 }, duration: 0.4, ease: "ease-out" });
  }

  #fade(target: Container, motion: Omit<TweenOptions, "target">): void {
    this.addChild(target);
    const { done } = startTween(this.#world, { ...motion, target, to: { alpha: 0 } });
    void done.then(() => target.destroy());
  }
}
