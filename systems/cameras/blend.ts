import { load } from "../../src/core/vector-algebra.ts";
import type { EasingCurve } from "../../src/easing/easing-curve.ts";
import { CameraPose, deriveAngle } from "./pose.ts";
import {
  Quaternion,
  AxisAngle,
  alignSign,
  applyTurn,
  copyRotation,
  rotationBetween,
  turnOf,
} from "./rotation.ts";

/** The `w` of a turn of 270°. Nearer a whole turn, a small move of either camera swings the axis widely. */
const WIDEST = -Math.SQRT1_2;
/** The `w` of a turn of 210°. A first step that finds more has met a camera that was moved by hand. */
const WIDEST_AT_FIRST = -0.26;

const arc = /* @__PURE__ */ new Quaternion();
const turn = /* @__PURE__ */ new AxisAngle();

/**
 * The view's way from one pose to another, both of which may move. It sets out the short way round, and
 * keeps to that side: taking the short way afresh in each step would flip as the two pass opposite.
 */
export class Blend {
  /** The pose that it leaves. */
  readonly from: CameraPose = new CameraPose();
  /** In seconds. A duration of 0 means that there is no blend. */
  elapsed = 0;
  duration = 0;
  curve: EasingCurve;
  /** The rotation from `from` to the other pose in the last step. Its sign tells the way round. */
  readonly arc: Quaternion = new Quaternion();
  /** The axes, as x, y, z, of the whole turns that were taken out of `arc` to keep it narrow. */
  windings: number[] = [];
  /** How far it has come, after easing. */
  readonly share: Float64Array = new Float64Array(1);

  constructor(curve: EasingCurve) {
    this.curve = curve;
  }

  /** Picks the way round. Call it once `from` is set. */
  setOut(to: CameraPose): void {
    rotationBetween(this.from.quaternion, to.quaternion, this.arc);
    this.elapsed = 0;
    if (this.windings.length > 0) this.windings = [];
  }

  /** Writes the pose that is `share` of the way. */
  mix(to: CameraPose, isFirstStep: boolean, out: CameraPose): void {
    const { from, windings } = this;
    const share = this.share[0];
    out.position.x = from.position.x + (to.position.x - from.position.x) * share;
    out.position.y = from.position.y + (to.position.y - from.position.y) * share;
    out.position.z = from.position.z + (to.position.z - from.position.z) * share;
    out.lens = from.lens + (to.lens - from.lens) * share;
    if (!Number.isFinite(out.lens)) out.lens = to.lens;

    this.#followArc(to, isFirstStep);
    copyRotation(from.quaternion, out.quaternion);
    turnOf(this.arc, turn);
    turn.angle *= share;
    applyTurn(turn, out.quaternion);
    turn.angle = 2 * Math.PI * share;
    for (let at = windings.length - 3; at >= 0; at -= 3) {
      load(windings, at, turn.axis);
      applyTurn(turn, out.quaternion);
    }
    deriveAngle(out);
  }

  #followArc(to: CameraPose, isFirstStep: boolean): void {
    rotationBetween(this.from.quaternion, to.quaternion, arc);
    alignSign(arc, this.arc);
    copyRotation(arc, this.arc);
    if (arc.w >= (isFirstStep ? WIDEST_AT_FIRST : WIDEST)) return;
    // The long way is the short way and a whole turn, so the view stays where it is.
    turnOf(arc, turn);
    if (!isFirstStep) this.windings.push(turn.axis.x, turn.axis.y, turn.axis.z);
    rotationBetween(this.from.quaternion, to.quaternion, this.arc);
  }
}
