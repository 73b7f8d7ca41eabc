import "./toolbar.css";
import type { Application } from "pixi.js";
import type { Box, Insets, Viewport } from "./viewport.ts";

/** In pixels: the gap beside the toolbar, and what the status line covers at the bottom. */
const GAP = 8;
const STATUS_ROOM = 44;

export interface ButtonState {
  /** A second, smaller line. */
  readonly note?: string;
  readonly pressed?: boolean;
  readonly disabled?: boolean;
}

/** Buttons over the canvas, for what a player needs at hand: a row, or a column on a low screen. */
export class Toolbar {
  readonly #row = Object.assign(document.createElement("div"), { id: "toolbar" });
  readonly #updates: (() => void)[] = [];

  constructor(app: Application) {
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

  /** Shows all of `box`, clear of the toolbar and the status line, and keeps it so through resizes. */
  fitBelow(viewport: Viewport, box: Box): void {
    viewport.fit(box, 0, () => this.#insets());
  }

  #insets(): Insets {
    const { offsetLeft, offsetTop, offsetWidth, offsetHeight } = this.#row;
    const isColumn = offsetHeight > offsetWidth;
    return {
      left: isColumn ? offsetLeft + offsetWidth + GAP : 0,
      top: isColumn ? 0 : offsetTop + offsetHeight + GAP,
      bottom: STATUS_ROOM,
    };
  }
}
