/* Checks and reads the user's position, which may be arrays or objects. */
import {
  type Outputs,
  type PositionArrays,
  type PositionObjects,
  checkFits,
} from "../../components/outputs.ts";
import { SplineError } from "../../src/core/spline-error.ts";
import { type Vec3, isCoordinate, setVec3, vec3 } from "../../src/core/vector.ts";

const found = /* @__PURE__ */ vec3();

/** Refuses an entity that the user's arrays have no place for. */
export function checkPlaceable(
  { position, angle, quaternion, upGiven }: Outputs,
  entity: number,
): void {
  if (!position) {
    throw new SplineError("this world has no position to write to; give one to setupSplines.");
  }
  if (Array.isArray(position) && position[entity]?.z !== undefined && !upGiven) {
    throw new SplineError(`position[${entity}] has a z, so setupSplines must be given up.`);
  }
  const { x, y, z } = position as PositionArrays;
  checkFits(x, "position.x", entity);
  checkFits(y, "position.y", entity);
  checkFits(z, "position.z", entity);
  checkFits(angle, "angle", entity);
  if (!quaternion) return;
  checkFits(quaternion.x, "quaternion.x", entity);
  checkFits(quaternion.y, "quaternion.y", entity);
  checkFits(quaternion.z, "quaternion.z", entity);
  checkFits(quaternion.w, "quaternion.w", entity);
}

/** Where positions are objects, gives an entity one if it has none, and returns it. */
export function ensurePositionObject(
  { position, upGiven }: Outputs,
  entity: number,
): PositionObjects[number] {
  if (!Array.isArray(position)) return undefined;
  const object = position[entity];
  if (object && typeof object !== "number") return object;
  return (position[entity] = upGiven ? { x: 0, y: 0, z: 0 } : { x: 0, y: 0 });
}

/** Whether even a flat spline must be placed in 3D. */
export function needsDepth({ position, quaternion, up, upGiven }: Outputs): boolean {
  const hasZ = Array.isArray(position) ? upGiven : position?.z !== undefined;
  return hasZ || quaternion !== undefined || up.x !== 0 || up.y !== 0;
}

/** An entity's position, in a vector that the next call reuses, or `undefined` if it has no finite one. */
export function readPosition({ position }: Outputs, entity: number): Vec3 | undefined {
  if (entity === 0 || !position) return undefined;
  if (Array.isArray(position)) {
    const object = position[entity];
    setVec3(found, object?.x ?? NaN, object?.y ?? NaN, object?.z ?? 0);
  } else {
    setVec3(found, position.x[entity] ?? NaN, position.y[entity] ?? NaN, position.z?.[entity] ?? 0);
  }
  return isCoordinate(found.x) && isCoordinate(found.y) && isCoordinate(found.z)
    ? found
    : undefined;
}
