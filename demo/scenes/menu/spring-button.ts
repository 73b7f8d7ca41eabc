import type { World } from "bitecs";
import { startSpring, startTween } from "bitecs-splines";
import { Container, Graphics, Rectangle } from "pixi.js";
import { caption, MENU_CLOCK } from "./card.ts";

const RESTING = "#2f6feb";
const HOVERED = "#db61a2";
/** How far outside its face a finger still presses it. */
const REACH = 8;

/** A button, centred on its position, that swells under the pointer and gives when pressed. */
export function springButton(
  world: World,
  label: string,
  [width, height]: [number, number],
  act: () => void,
): Container {
  const face = new Graphics({ tint: RESTING });
  face.roundRect(-width / 2, -height / 2, width, height, 10).fill(0xffffff);
  const hitArea = new Rectangle(-width / 2, -height / 2, width, height).pad(REACH);
  const button = new Container({ eventMode: "static", cursor: "pointer", hitArea });
  button.addChild(face, caption(label, 0.42 * height));
  // Each spring takes over from the last with its velocity, so a restless pointer jolts nothing.
  const look = (scale: number, tint: string): void => {
    const clock = MENU_CLOCK;
    startSpring(world, { target: button, to: { scale }, duration: 0.3, bounce: 0.6, clock });
    startTween(world, { target: face, to: { tint }, duration: 0.3, ease: "power2.out", clock });
  };
  button.on("pointerover", () => look(1.08, HOVERED));
  button.on("pointerdown", () => look(0.9, HOVERED));
  button.on("pointerout", () => look(1, RESTING));
  button.on("pointerupoutside", () => look(1, RESTING));
  button.on("pointertap", ({ pointerType }) => {
    if (pointerType === "touch") look(1, RESTING);
    else look(1.08, HOVERED);
    act();
  });
  return button;
}
