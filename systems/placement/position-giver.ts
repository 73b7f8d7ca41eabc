import { addComponent } from "bitecs";
import { type WorldSetup, perWorld } from "../../components/world-setup.ts";
import type { Feature } from "../runtime/feature.ts";
import { checkPlaceable, ensurePositionObject } from "./positions.ts";

/** Gives the position component to loaded entities. That runs the user's observers, so it comes last. */
export interface PositionGiver extends Feature {
  /** Refuses an entity that the user's arrays have no place for. */
  request(entity: number): void;
  cancel(entity: number): void;
}

export const positionGiverOf: (setup: WorldSetup) => PositionGiver = /* @__PURE__ */ perWorld(
  ({ world, outputs }) => {
    const waiting = new Set<number>();
    return {
      request(entity) {
        checkPlaceable(outputs, entity);
        waiting.add(entity);
      },
      cancel: (entity) => waiting.delete(entity),
      afterLoad() {
        for (const entity of waiting) {
          waiting.delete(entity);
          ensurePositionObject(outputs, entity);
          addComponent(world, entity, outputs.position);
        }
      },
    };
  },
);
