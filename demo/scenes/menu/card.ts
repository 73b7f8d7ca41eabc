import { Graphics, Text } from "pixi.js";

/** The side of each of the scene's two square cards. */
export const CARD = 400;

/** The room between cards. */
export const GAP = 20;

/** The game runs on clock 0. Menus and tools run on this one, which is never paused. */
export const MENU_CLOCK = 1;

export function cardShape(color: number): Graphics {
  return new Graphics().roundRect(0, 0, CARD, CARD, 16).fill(color);
}

export function caption(text: string, fontSize: number, x = 0, y = 0, fill = 0xffffff): Text {
  const style = { fontFamily: "system-ui, sans-serif", fontWeight: "600", fontSize, fill } as const;
  return new Text({ text, style, x, y, anchor: 0.5, resolution: 3 });
}
