import { type World, addComponent } from "bitecs";
import { checkNonNegative } from "../../src/core/checks.ts";
import { checkPlaceable } from "../placement/positions.ts";
import { loadedSetup } from "../runtime/load-sync.ts";
import { userErrorsOf } from "../runtime/user-errors.ts";
import { dollyMoverOf } from "./dolly-mover.ts";

/** Moves every dolly toward its goal by `dt` seconds. Call it after whatever moves their targets. */
export function dollySystem(world: World, dt: number): void {
  const setup = loadedSetup(world);
  const mover = dollyMoverOf(setup);
  checkNonNegative(dt, "dt");
  // A copy, because giving a loaded dolly its position runs the user's observers.
  const dollies = [...mover.store.entities()];
  for (const entity of dollies) checkPlaceable(setup.outputs, entity);
  for (const entity of dollies) {
    if (mover.move(entity, dt)) addComponent(world, entity, setup.outputs.position);
  }
  userErrorsOf(setup).throwFirst("dollySystem");
}
