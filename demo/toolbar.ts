import "./toolbar.css";
import type { Application } from "pixi.js";
import type { Box, Viewport } from "./viewport.ts";

/** In pixels: what the toolbar covers at the top, and the status line at the bottom. */
const TOP_ROOM = 62;
const BOTTOM_ROOM = 44;

export interface ButtonState {
  /** A second, smaller line. */
  readonly note?: string;
  readonly pressed?: boolean;
  readonly disabled?: boolean;
}

/** A row of buttons over the canvas, for what a player needs at hand even on a phone. */
export class Toolbar {
  readonly #app: Application;
  readonly #row = Object.assign(document.createElement("div"), { id: "toolbar" });
  readonly #updates: (() => void)[] = [];

  constructor(app: Application) {
    this.#app = app;
    app.canvas.after(this.#row);
  }

  /** `state` is asked at each `update`. */
  add(label: string, press: () => void, state: () => ButtonState): void {
    const button = this.#row.appendChild(document.createElement("button"));
    const small = document.createElement("small");
    button.append(label, small);
    button.addEventListener("click", press);
    this.#updates.push(() => {
      const { note = "", pressed, disabled = false } = state();
      if (small.textContent !== note) small.textContent = note;
      button.ariaPressed = pressed?.toString() ?? null;
      button.disabled = disabled;
    });
  }

  update(): void {
    for (const update of this.#updates) update();
  }

  /** Shows all of `box`, clear of the toolbar and the status line. */
  fitBelow(viewport: Viewport, { min, max }: Box): void {
    const pixels = Math.max(this.#app.screen.height - TOP_ROOM - BOTTOM_ROOM, 1);
    const unitsPerPixel = (max.y - min.y) / pixels;
    const top = min.y - TOP_ROOM * unitsPerPixel;
    const bottom = max.y + BOTTOM_ROOM * unitsPerPixel;
    viewport.fit({ min: { x: min.x, y: top }, max: { x: max.x, y: bottom } }, 0);
  }
}
