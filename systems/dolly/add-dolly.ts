import { type World, addComponent } from "bitecs";
import { checkEntity } from "../../components/world-setup.ts";
import { checkFinite, checkNonNegative, refuse, checkObject } from "../../src/core/checks.ts";
import { type OptionNames, checkNames } from "../../src/core/option-names.ts";
import { IS_DEVELOPMENT } from "../../src/core/warnings.ts";
import { checkPlaceable } from "../placement/positions.ts";
import { loadedSetup } from "../runtime/load-sync.ts";
import { userErrorsOf } from "../runtime/user-errors.ts";
import { splineIndexOf } from "../splines/spline-index.ts";
import { dollyMoverOf } from "./dolly-mover.ts";

export interface DollyOptions {
  /** The track's entity. */
  readonly spline: number;
  /** The entity to keep up with. With none, the dolly heads for `Dolly.goal`. */
  readonly target?: number;
  /** Where it starts. The default is the nearest point to the target, or else 0. */
  readonly distance?: number;
  /** A half-life in seconds. 0, the default, keeps up at once. */
  readonly damping?: number;
  /** How far past the target's nearest point it heads. */
  readonly lookAhead?: number;
  /** Units to the right of the track. */
  readonly offset?: number;
  /** Units above the track. */
  readonly height?: number;
}

const OPTION_NAMES: OptionNames = {
  call: "addDolly",
  names: "spline target distance damping lookAhead offset height",
  synonyms: { follow: "target", lookAt: "target", smoothing: "damping" },
};

/** Makes an entity a camera on a track, and writes its position at once. `dollySystem` moves it. */
export function addDolly(world: World, entity: number, options: DollyOptions): void {
  const setup = loadedSetup(world);
  const { outputs } = setup;
  checkEntity(world, entity);
  if (IS_DEVELOPMENT) checkNames(options, OPTION_NAMES);
  const spline = splineIndexOf(setup).check(checkObject(options, "options").spline, "spline");
  const { target = 0, distance, damping = 0, lookAhead = 0, offset = 0, height = 0 } = options;
  if (target !== 0) checkPlaceable(outputs, checkEntity(world, target, "target"));
  if (target === entity) refuse("target", target, "another entity than the dolly");
  if (distance !== undefined) checkFinite(distance, "distance");
  checkNonNegative(damping, "damping");
  checkFinite(lookAhead, "lookAhead");
  checkFinite(offset, "offset");
  checkFinite(height, "height");
  checkPlaceable(outputs, entity);

  const mover = dollyMoverOf(setup);
  const { store } = mover;
  const { columns } = store;
  store.makeRoom(entity);
  columns.spline[entity] = spline.entity;
  columns.target[entity] = target;
  columns.damping[entity] = damping;
  columns.lookAhead[entity] = lookAhead;
  columns.offset[entity] = offset;
  columns.height[entity] = height;
  mover.start(entity, spline, distance);
  addComponent(world, entity, outputs.position);
  store.add(entity);
  userErrorsOf(setup).throwFirst();
}

/** Cuts to the best place on the whole track, as after a respawn. With no target, that is its goal. */
export function snapDolly(world: World, entity: number): void {
  const setup = loadedSetup(world);
  const mover = dollyMoverOf(setup);
  if (!mover.store.has(checkEntity(world, entity)))
    refuse("entity", entity, "a dolly, from addDolly");
  checkPlaceable(setup.outputs, entity);
  mover.snap(entity);
  userErrorsOf(setup).throwFirst();
}
