import type { Outputs } from "../../components/outputs.ts";
import { VIRTUAL_CAMERA, type VirtualCameraComponent } from "../../components/virtual-camera.ts";
import { type WorldSetup, storeOf } from "../../components/world-setup.ts";
import { MAX_COORDINATE } from "../../src/core/limits.ts";
import type { Vec3 } from "../../src/core/vector.ts";
import { copy, normalize, scratchVector } from "../../src/core/vector-algebra.ts";
import type { Camera } from "./camera.ts";
import { type OwnFacing, createOwnFacing } from "./own-facing.ts";
import { CameraPose, deriveAngle } from "./pose.ts";
import {
  Quaternion,
  AxisAngle,
  applyTurn,
  copyRotation,
  lookRotation,
  rotationBetween,
  turnOf,
} from "./rotation.ts";

const point = /* @__PURE__ */ scratchVector();
const goal = /* @__PURE__ */ new CameraPose();
const gap = /* @__PURE__ */ new Quaternion();
const pan = /* @__PURE__ */ new AxisAngle();
const tilt = /* @__PURE__ */ new AxisAngle();

/** Brings each camera's own pose up to date, whether or not it is live. */
export class Aimer {
  /** The seconds that the step lasts. */
  dt = 0;
  readonly #columns: VirtualCameraComponent;
  readonly #outputs: Outputs;
  readonly #faceOwnWay: OwnFacing;
  /** How a camera faces until something tells it: along +X on a screen, and otherwise along −Z. */
  readonly #firstRotation = new Quaternion();

  constructor(setup: WorldSetup) {
    this.#columns = storeOf(setup, VIRTUAL_CAMERA).columns;
    this.#outputs = setup.outputs;
    this.#faceOwnWay = createOwnFacing(setup);
    const { up } = setup.outputs;
    const forward = scratchVector();
    if (up.x === 0 && up.y === 0) forward.x = 1;
    else forward.z = -1;
    lookRotation(forward, up, this.#firstRotation);
  }

  /** Whatever can't be read, of its position, lens and aim, stays as it was. */
  update(camera: Camera): void {
    const { entity, pose, hasPose } = camera;
    const { lookAt, lens, aimDamping } = this.#columns;
    if (readPoint(this.#outputs, entity, point)) copy(point, pose.position);
    else if (!hasPose) return;
    if (Number.isFinite(lens[entity])) pose.lens = lens[entity];
    const hasTarget = lookAt[entity] !== 0;
    camera.hadTarget = hasTarget;
    camera.hasPose = true;

    if (!(hasTarget ? this.#faceTarget(camera) : this.#faceOwnWay(entity, goal))) {
      if (hasPose) return;
      if (!this.#faceOwnWay(entity, goal)) {
        copyRotation(this.#firstRotation, goal.quaternion);
        deriveAngle(goal);
      }
    }
    if (hasPose && aimDamping[entity] > 0) return this.#damp(camera);
    copyRotation(goal.quaternion, pose.quaternion);
    pose.angle = goal.angle;
  }

  /** Returns false if the target has no position, or is just where the camera is. */
  #faceTarget({ entity, pose: { position } }: Camera): boolean {
    const { lookAt, lookAtOffsetX: xs, lookAtOffsetY: ys, lookAtOffsetZ: zs } = this.#columns;
    if (!readPoint(this.#outputs, lookAt[entity], point)) return false;
    if (Math.abs(xs[entity]) <= MAX_COORDINATE) point.x += xs[entity];
    if (Math.abs(ys[entity]) <= MAX_COORDINATE) point.y += ys[entity];
    if (Math.abs(zs[entity]) <= MAX_COORDINATE) point.z += zs[entity];
    const x = (point.x -= position.x);
    const y = (point.y -= position.y);
    const z = (point.z -= position.z);
    if (x * x + y * y + z * z < 1e-200) return false;
    goal.angle = Math.atan2(y + 0, x + 0);
    lookRotation(normalize(point), this.#outputs.up, goal.quaternion);
    return true;
  }

  /** Toward a target it pans and tilts, since the shortest turn would tip the horizon on the way. */
  #damp({ entity, pose, hadTarget }: Camera): void {
    const { up } = this.#outputs;
    const share = 1 - 0.5 ** (this.dt / this.#columns.aimDamping[entity]);
    if (share === 0) return;
    rotationBetween(pose.quaternion, goal.quaternion, gap);
    copy(up, pan.axis);
    pan.angle = hadTarget ? 2 * Math.atan2(gap.x * up.x + gap.y * up.y + gap.z * up.z, gap.w) : 0;
    applyTurn(pan, pose.quaternion);

    rotationBetween(pose.quaternion, goal.quaternion, gap);
    turnOf(gap, tilt);
    tilt.angle *= share;
    applyTurn(tilt, pose.quaternion);
    pan.angle *= share - 1;
    applyTurn(pan, pose.quaternion);
    deriveAngle(pose);
  }
}

/** As `readPosition`, but it passes no float to a call, and so makes no garbage. */
function readPoint({ position }: Outputs, entity: number, out: Vec3): boolean {
  if (Array.isArray(position)) {
    const object = position[entity];
    if (!object) return false;
    out.x = +object.x;
    out.y = +object.y;
    out.z = object.z === undefined ? 0 : +object.z;
  } else if (position) {
    out.x = +position.x[entity];
    out.y = +position.y[entity];
    out.z = position.z?.[entity] === undefined ? 0 : +position.z[entity];
  } else return false;
  return Math.max(Math.abs(out.x), Math.abs(out.y), Math.abs(out.z)) <= MAX_COORDINATE;
}
