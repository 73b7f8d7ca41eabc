import { Container } from "pixi.js";
import { Stamps } from "../../stamps.ts";
import * as art from "./art.ts";
import { outlinedText, placeWords } from "./effects.ts";
import type { Gate } from "./gate.ts";
import type { Move } from "./moves.ts";
import { TOWERS } from "./rules.ts";

/** Shows what a click would do, under the mouse. */
export class Preview extends Container {
  readonly #ghosts = this.addChild(new Stamps());
  readonly #caption = this.addChild(outlinedText("", 16));

  constructor() {
    super({ alpha: 0.8 });
  }

  show(move: Move | undefined, gate: Gate["status"]): void {
    this.visible = move !== undefined;
    if (move === undefined) return;
    const ghosts = this.#ghosts;
    ghosts.clear();
    if ("kind" in move) ghosts.stamp(art.DISC, move.at).scale.set(TOWERS[move.kind].range / 100);
    if (move.type === "spikes") ghosts.stamp(art.SPIKE_PLATE, move.at);
    if (move.type === "build") {
      ghosts.stamp(art.TOWER, move.at);
      ghosts.stamp(art.GUNS[move.kind], move.at);
    }
    this.#caption.text = captionOf(move, gate);
    placeWords(this.#caption, move.at.x, move.at.y + 38);
  }
}

function captionOf(move: Move, gate: Gate["status"]): string {
  if (move.type === "refused") return move.reason;
  if (move.type === "gate") return gate === "open" ? "Shut the gate" : "Open the gate";
  return `${move.type === "upgrade" ? "Upgrade for " : ""}${move.price} gold`;
}
