import type { Graphics } from "pixi.js";
import { Pen } from "./pen.ts";
import type { PixelLayer } from "./pixel-layer.ts";

/** A sheet of a `PixelLayer` that is drawn again only when the zoom or its inputs change. */
export class Sketch {
  readonly #layer: PixelLayer;
  #sheet: Graphics | undefined;
  #inputs: readonly unknown[] = [];
  #zoomVersion = -1;

  constructor(layer: PixelLayer) {
    this.#layer = layer;
  }

  /** `inputs` must hold all that `draw` depends on. With none, nothing is shown. */
  show(inputs: readonly unknown[], draw: (pen: Pen) => void): void {
    if (inputs.length === 0) {
      this.erase();
    } else if (!this.#isCurrent(inputs)) {
      draw(new Pen(this.#layer, (this.#sheet ??= this.#layer.addSheet())));
      this.#inputs = inputs;
      this.#zoomVersion = this.#layer.zoomVersion;
    }
  }

  erase(): void {
    this.#sheet?.destroy();
    this.#sheet = undefined;
    this.#inputs = [];
  }

  #isCurrent(inputs: readonly unknown[]): boolean {
    return (
      this.#zoomVersion === this.#layer.zoomVersion &&
      inputs.length === this.#inputs.length &&
      inputs.every((input, index) => Object.is(input, this.#inputs[index]))
    );
  }
}
