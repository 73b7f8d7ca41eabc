import type { VirtualCameraComponent } from "../../components/virtual-camera.ts";
import { type WorldSetup, perWorld } from "../../components/world-setup.ts";
import { type UserErrors, userErrorsOf } from "../runtime/user-errors.ts";
import { Aimer } from "./aimer.ts";
import { type CameraIndex, cameraIndexOf } from "./camera-index.ts";
import type { Camera } from "./camera.ts";
import { copyPose } from "./pose.ts";
import { Quaternion, alignSign, copyRotation } from "./rotation.ts";
import type { Shot } from "./shot.ts";

/** Steps that add up to a blend's time end it, however their sum was rounded. */
const NEARLY_ALL = 1 - 1e-9;
/** No easing overshoots by more, and it keeps a wild one from overflowing the view. */
const MOST_SHARE = 1e6;

const lastRotation = /* @__PURE__ */ new Quaternion();

/** Picks the live camera, and moves the view to it. */
export class Director {
  readonly #index: CameraIndex;
  readonly #columns: VirtualCameraComponent;
  readonly #aimer: Aimer;
  readonly #errors: UserErrors;

  constructor(setup: WorldSetup) {
    this.#index = cameraIndexOf(setup);
    this.#columns = this.#index.store.columns;
    this.#aimer = new Aimer(setup);
    this.#errors = userErrorsOf(setup);
  }

  step(dt: number): Shot {
    const { shot, cameras } = this.#index;
    const aimer = this.#aimer;
    this.#index.hasChanged = true;
    aimer.dt = dt;
    // A blend sets out from the poses that the step began with, so new cameras get theirs first.
    for (let at = 0; at < cameras.length; at++) if (!cameras[at].hasPose) aimer.update(cameras[at]);
    const live = this.#choose();
    if (!live) {
      shot.hasView = false;
      return shot;
    }
    const isStarting = live !== shot.live || this.#losesTarget(live);
    if (isStarting) this.#startBlend(live);
    if (shot.outgoing && this.#losesTarget(shot.outgoing)) shot.outgoing = undefined;
    for (let at = 0; at < cameras.length; at++) aimer.update(cameras[at]);
    this.#moveView(live, isStarting);
    return shot;
  }

  #choose(): Camera | undefined {
    const { priority } = this.#columns;
    const { shot, cameras } = this.#index;
    let best = shot.live;
    for (let at = 0; at < cameras.length; at++) {
      const camera = cameras[at];
      if (!camera.hasPose) continue;
      if (!best || (priority[camera.entity] || 0) > (priority[best.entity] || 0)) best = camera;
    }
    return best;
  }

  /** Whether it is about to snap round to its own facing, which the view must not do. */
  #losesTarget({ entity, hadTarget }: Camera): boolean {
    const { lookAt, aimDamping } = this.#columns;
    return hadTarget && lookAt[entity] === 0 && !(aimDamping[entity] > 0);
  }

  #startBlend(live: Camera): void {
    const { shot } = this.#index;
    const { blend } = shot;
    const blendTime = this.#columns.blendTime[live.entity];
    shot.outgoing = blend.duration === 0 && shot.live !== live ? shot.live : undefined;
    shot.live = live;
    copyPose(shot.view, blend.from);
    blend.duration = shot.hasView && blendTime > 0 ? blendTime : 0;
    blend.curve = live.curve;
    blend.setOut(live.pose);
  }

  #moveView(live: Camera, isStarting: boolean): void {
    const { shot } = this.#index;
    const { blend, view } = shot;
    const isCut = isStarting && blend.duration === 0;
    copyRotation(view.quaternion, lastRotation);
    blend.elapsed = Math.min(blend.elapsed + this.#aimer.dt, blend.duration, Number.MAX_VALUE);
    if (blend.elapsed < blend.duration * NEARLY_ALL) {
      if (shot.outgoing) copyPose(shot.outgoing.pose, blend.from);
      this.#ease(live);
      blend.mix(live.pose, isStarting, view);
    } else {
      blend.elapsed = blend.duration = 0;
      shot.outgoing = undefined;
      copyPose(live.pose, view);
    }
    // A game that smooths or differences the view must not see its quaternion change sign.
    if (!isCut) alignSign(view.quaternion, lastRotation);
    shot.hasView = true;
  }

  /** An easing that throws is linear for that step. */
  #ease({ entity }: Camera): void {
    const { blend } = this.#index.shot;
    const { share } = blend;
    share[0] = blend.elapsed / blend.duration;
    try {
      blend.curve.ease(share, 0);
    } catch (error) {
      this.#errors.report(entity, error);
    }
    share[0] = Math.max(-MOST_SHARE, Math.min(share[0], MOST_SHARE));
  }
}

export const directorOf: (setup: WorldSetup) => Director = /* @__PURE__ */ perWorld(
  (setup) => new Director(setup),
);
