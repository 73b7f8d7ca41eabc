import { type World, addComponent } from "bitecs";
import type { Outputs } from "../../components/outputs.ts";
import { type WorldSetup, perWorld } from "../../components/world-setup.ts";
import type { Feature } from "../runtime/feature.ts";
import { checkPlaceable, ensurePositionObject } from "./positions.ts";

/** Gives the position component to loaded entities. That runs the user's observers, so it comes last. */
export class PositionGiver implements Feature {
  readonly #world: World;
  readonly #outputs: Outputs;
  readonly #waiting = new Set<number>();

  constructor({ world, outputs }: WorldSetup) {
    this.#world = world;
    this.#outputs = outputs;
  }

  /** Refuses an entity that the user's arrays have no place for. */
  request(entity: number): void {
    checkPlaceable(this.#outputs, entity);
    this.#waiting.add(entity);
  }

  cancel(entity: number): void {
    this.#waiting.delete(entity);
  }

  afterLoad(): void {
    for (const entity of this.#waiting) {
      this.#waiting.delete(entity);
      ensurePositionObject(this.#outputs, entity);
      addComponent(this.#world, entity, this.#outputs.position);
    }
  }
}

export const positionGiverOf: (setup: WorldSetup) => PositionGiver = /* @__PURE__ */ perWorld(
  (setup) => new PositionGiver(setup),
);
