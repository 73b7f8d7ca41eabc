import type { World } from "bitecs";
import { checkEntity } from "../../components/world-setup.ts";
import { checkFinite, checkNonNegative, checkObject, refuse } from "../../src/core/checks.ts";
import { type OptionNames, checkNames } from "../../src/core/option-names.ts";
import { type VecLike, readVector } from "../../src/core/vector.ts";
import { IS_DEVELOPMENT } from "../../src/core/warnings.ts";
import { type EasingSpec, easingCurve } from "../../src/easing/easing.ts";
import { checkPlaceable } from "../placement/positions.ts";
import { DEFAULT_EASE, cameraIndexOf } from "./camera-index.ts";
import { cameraSetup } from "./camera-plugin.ts";

export interface VirtualCameraOptions {
  /** The entity to face. With none, the camera faces the way that its own entity does. */
  readonly lookAt?: number;
  /** Added to the position of `lookAt`, along the world's axes. */
  readonly lookAtOffset?: VecLike;
  /** The camera with the highest is live. 0 by default. */
  readonly priority?: number;
  /** A half-life in seconds. 0, the default, turns at once. */
  readonly aimDamping?: number;
  /** Your own number, such as a zoom or a field of view, which is blended with the rest. 1 by default. */
  readonly lens?: number;
  /** Seconds that the view takes to come to this camera. 0, the default, is a cut. */
  readonly blendTime?: number;
  /** The easing of that blend, `"ease-in-out"` by default. A function is not saved. */
  readonly ease?: EasingSpec;
}

const OPTION_NAMES: OptionNames = {
  call: "addVirtualCamera",
  names: "lookAt lookAtOffset priority aimDamping lens blendTime ease",
  synonyms: {
    target: "lookAt",
    offset: "lookAtOffset",
    damping: "aimDamping",
    fov: "lens",
    zoom: "lens",
    blend: "blendTime",
    easing: "ease",
  },
};

/**
 * Makes an entity with a position a point of view, for `cameraSystem` to choose from. It never moves the
 * entity. On one that is a camera already, it sets every option, and keeps its age and its aim.
 */
export function addVirtualCamera(
  world: World,
  entity: number,
  options: VirtualCameraOptions = {},
): void {
  const setup = cameraSetup(world);
  checkEntity(world, entity);
  if (IS_DEVELOPMENT) checkNames(options, OPTION_NAMES);
  const {
    lookAt = 0,
    lookAtOffset = [0, 0],
    ease = DEFAULT_EASE,
  } = checkObject(options, "options");
  const { priority = 0, aimDamping = 0, lens = 1, blendTime = 0 } = options;
  if (lookAt !== 0) checkPlaceable(setup.outputs, checkEntity(world, lookAt, "lookAt"));
  const { x, y, z } = readVector(lookAtOffset, "lookAtOffset");
  if (lookAt === entity && x === 0 && y === 0 && z === 0) {
    refuse("lookAt", lookAt, "another entity than the camera, unless there is a lookAtOffset");
  }
  checkFinite(priority, "priority");
  checkNonNegative(aimDamping, "aimDamping");
  checkFinite(lens, "lens");
  checkNonNegative(blendTime, "blendTime");
  const curve = easingCurve(ease);
  checkPlaceable(setup.outputs, entity);

  const index = cameraIndexOf(setup);
  const { store } = index;
  const { columns } = store;
  store.makeRoom(entity);
  columns.lookAt[entity] = lookAt;
  columns.lookAtOffsetX[entity] = x;
  columns.lookAtOffsetY[entity] = y;
  columns.lookAtOffsetZ[entity] = z;
  columns.priority[entity] = priority;
  columns.aimDamping[entity] = aimDamping;
  columns.lens[entity] = lens;
  columns.blendTime[entity] = blendTime;
  index.add(entity, curve);
  store.add(entity);
}
