import {
  checkFinite,
  checkFunction,
  checkNonNegative,
  checkObject,
} from "../../src/core/checks.ts";
import { checkNames } from "../../src/core/option-names.ts";
import { SplineError } from "../../src/core/spline-error.ts";
import { IS_DEVELOPMENT } from "../../src/core/warnings.ts";
import { CALLBACK_NAMES, NO_CUES } from "./callbacks/cue.ts";
import { checkDepth, runScript } from "./callbacks/run-callbacks.ts";
import {
  addScript,
  completeShortened,
  listScript,
  placeScript,
  playScript,
} from "./callbacks/script.ts";
import { fullTrack } from "./plain/expand.ts";
import { dropEndlessRepeats } from "./plan/drop-endless.ts";
import { SHARED_OPTIONS } from "./plan/option-names.ts";
import { timeOfLabel } from "./plan/position.ts";
import { SLACK, playAt } from "./plan/timing.ts";
import { MOVING, PlainTween, type Playback } from "./records.ts";
import { activate } from "./step/activate.ts";
import { timeOf, wakeTrack } from "./step/clock.ts";
import { finish, jump } from "./step/play.ts";
import { retire } from "./step/retire.ts";
import { hasEnded } from "./step/sampling.ts";
import { isGone } from "./targets/target-record.ts";

/**
 * Functions that a tween, a step or a timeline calls, each with the handle. They run inside `tweenSystem`,
 * after the step's writes and in order of time, and may do anything but step that clock. They are not saved.
 */
export interface TweenCallbacks {
  /** Play passes the end of its delay, going forward. A staggered tween starts once. */
  onStart?: (handle: TweenHandle) => unknown;
  /** A step or a seek has moved it. */
  onUpdate?: (handle: TweenHandle) => unknown;
  /** It passes from one play to another. */
  onRepeat?: (handle: TweenHandle) => unknown;
  /** It reaches its end. */
  onComplete?: (handle: TweenHandle) => unknown;
  /** Going back, it reaches time 0, or a step reaches its own start. */
  onReverseComplete?: (handle: TweenHandle) => unknown;
  /** It is cancelled. A step's runs if its timeline is cancelled while the step is under way. */
  onCancel?: (handle: TweenHandle) => unknown;
}

/** Controls one tween or timeline, and never any other. Once it is cancelled, nothing revives it. */
export class TweenHandle {
  #state: Playback | PlainTween;

  /** @internal */
  constructor(state: Playback | PlainTween) {
    this.#state = state;
  }

  /** The `name` that it was started with. */
  get name(): string | undefined {
    return this.#state.name;
  }

  /** True until it finishes or is cancelled, also while it waits or is paused. */
  get active(): boolean {
    const state = this.#state;
    state.clock.host.beforeChange();
    // Games ask this in every frame, which is no reason to expand a plain tween.
    return state instanceof PlainTween && !state.expanded
      ? state.row > 0
      : this.#playback.status === "live";
  }

  /** Resolves to true when it finishes, and to false when it is cancelled. It never rejects. */
  get done(): Promise<boolean> {
    const playback = this.#current();
    return (playback.done ??= new Promise((resolve) => {
      if (playback.status === "live") playback.resolve = resolve;
      else resolve(playback.status === "finished");
    }));
  }

  /** Its place, in its own seconds from when it was started. The delay counts. */
  get time(): number {
    return timeOf(this.#playback);
  }

  /** The `time` at which it ends, with every delay and repeat, or `Infinity`. */
  get endTime(): number {
    return this.#playback.end;
  }

  /**
   * `time / endTime`, or the share of the present play if it is endless. Writing it is a `seek`,
   * clamped to 0..1, that also runs every callback that it passes.
   */
  get progress(): number {
    const playback = this.#playback;
    const { end, repeatTiming, status, reversed } = playback;
    const time = timeOf(playback);
    if (end === 0) return +(status === "finished" && !reversed);
    if (end < Infinity) return clamp(time / end, 1);
    return clamp((time - startOfPlay(playback, time)) / repeatTiming.duration || 0, 1);
  }

  set progress(progress: number) {
    const playback = this.#playback;
    const { end, repeatTiming } = playback;
    const share = clamp(checkFinite(progress, "progress"), 1);
    if (repeatTiming.duration === Infinity) {
      throw new SplineError("a timeline with an endless step has no progress to set; use seek.");
    }
    let inPlay = startOfPlay(playback, timeOf(playback)) + share * repeatTiming.duration;
    // The end of a play is the start of the next, from where each such write would go on by another.
    if (share === 1 && repeatTiming.repeatDelay === 0) inPlay *= 1 - 3 * SLACK;
    this.#goTo(end < Infinity ? share * end : inPlay, false);
  }

  /** Whether it is between `pause` and `resume`. */
  get paused(): boolean {
    return this.#playback.paused;
  }

  /** Whether it is heading for time 0. */
  get reversed(): boolean {
    return this.#playback.reversed;
  }

  /** Its seconds for each second of its clock: 0 or more, and 1 at first. */
  get timeScale(): number {
    return this.#playback.timeScale;
  }

  set timeScale(scale: number) {
    this.#current().timeScale = checkNonNegative(scale, "timeScale");
    this.#wake();
  }

  /** Cancels it, and leaves its fields as they are. */
  stop(): void {
    retire(this.#current(), "cancelled");
  }

  /**
   * Jumps to the end that it is heading for, and runs the callbacks that it passes. What repeats for
   * ever ends as its first play does.
   */
  finish(): void {
    const playback = this.#current();
    const { status, end, reversed, script, repeatTiming } = playback;
    if (status !== "live") return;
    this.#runUserCode(() => {
      if (end === Infinity && !reversed) {
        // The callbacks that are left are those of the rest of this play.
        if (script) script.time -= startOfPlay(playback, script.time) - repeatTiming.start;
        dropEndlessRepeats(playback);
        if (script) completeShortened(script);
      }
      finish(playback);
      if (script) runScript(script);
    });
  }

  /** Plays it forward and unpaused from the end of its delay. A finished one is revived, with a new `done`. */
  restart(): void {
    const playback = this.#checkSeekable();
    this.#runUserCode(() => {
      if (!this.#revive()) return;
      const { script, delay } = playback;
      playback.paused = playback.reversed = false;
      if (script) {
        script.time = delay;
        script.running = [];
        placeScript(script);
      }
      this.#jump(delay);
    });
  }

  /** Sets callbacks of the whole tween, as for a loaded one. It keeps the others, and `undefined` removes one. */
  on(callbacks: TweenCallbacks): this {
    const playback = this.#current();
    const handlers = { ...playback.script?.cue.handlers };
    if (IS_DEVELOPMENT) checkNames(callbacks, { ...SHARED_OPTIONS, call: "on" });
    for (const name of CALLBACK_NAMES) {
      const handler = checkObject(callbacks, "callbacks")[name];
      if (name in callbacks)
        handlers[name] = handler === undefined ? handler : checkFunction(handler, name);
    }
    const script = playback.script ?? addScript(playback, handlers, NO_CUES, timeOf(playback));
    script.cue.handlers = handlers;
    script.low = Infinity;
    if (playback.status === "live") listScript(script);
    return this;
  }

  /** Holds its time. It writes nothing until it resumes, but still owns its fields. */
  pause(): void {
    this.#current().paused = true;
    this.#wake();
  }

  /** Undoes `pause`. */
  resume(): void {
    this.#current().paused = false;
    this.#wake();
  }

  /** Turns it round. Reaching time 0 finishes it. A finished one is revived, with a new `done`. */
  reverse(): void {
    this.#checkSeekable();
    this.#runUserCode(() => {
      if (!this.#revive()) return;
      this.#playback.reversed = !this.#playback.reversed;
      this.#wake();
    });
  }

  /**
   * Jumps to a `time` or a label, clamped to 0..`endTime`, and writes the values there. It runs no callback
   * but `onUpdate`. A finished one is revived, with a new `done`. At the end that it is heading for it
   * finishes, unless it is paused.
   */
  seek(seconds: number | string): void {
    const { delay, labels } = this.#playback;
    const isLabel = typeof seconds === "string";
    this.#goTo(
      isLabel ? delay + timeOfLabel(seconds, labels) : checkFinite(seconds, "seconds"),
      true,
    );
  }

  #goTo(seconds: number, isSeek: boolean): void {
    const playback = this.#checkSeekable();
    const time = clamp(seconds, playback.end);
    this.#runUserCode(() => {
      if (!this.#revive()) return;
      const { script } = playback;
      if (script) playScript(script, time, isSeek);
      this.#jump(time);
      const { playhead } = playback.clock.host;
      playhead.time = time;
      if (playback.status === "live" && hasEnded(playback, playhead)) finish(playback);
      if (!script) return;
      if (isSeek && playback.status === "live") placeScript(script);
      runScript(script);
    });
  }

  #jump(time: number): void {
    for (const track of this.#playback.tracks) track.endValue = MOVING;
    jump(this.#playback, time);
  }

  #checkSeekable(): Playback {
    const playback = this.#playback;
    if (!playback.tracks[0]?.firstFieldTrack?.shapes?.[0]?.inherit) return playback;
    throw new SplineError("a spring can't be sought, restarted or reversed; start another spring.");
  }

  get #playback(): Playback {
    const state = this.#state;
    return state instanceof PlainTween ? (this.#state = fullTrack(state)!.playback) : state;
  }

  /** The tween, after any load or reset of its world has been taken into account. */
  #current(): Playback {
    this.#playback.clock.host.beforeChange();
    return this.#playback;
  }

  /** Runs something that may call the user's callbacks, easings and setters, and then throws what they threw. */
  #runUserCode(action: () => void): void {
    if (this.#playback.script) checkDepth();
    const { errors } = this.#playback.clock.host;
    const { count } = errors;
    action();
    errors.throwSince(count);
  }

  #wake(): void {
    const { status, tracks } = this.#playback;
    if (status === "live") for (const track of tracks) wakeTrack(track);
  }

  /** Returns whether it is live now. */
  #revive(): boolean {
    const playback = this.#current();
    const { status, clock, tracks } = playback;
    const revives = status === "finished" && !clock.host.isClosed;
    if (revives && tracks.some(({ targetRecord }) => !isGone(targetRecord))) activate(playback);
    return playback.status === "live";
  }
}

/** When the play that `time` is in began. */
function startOfPlay({ repeatTiming }: Playback, time: number): number {
  const play = playAt(repeatTiming, time * (1 + SLACK));
  return repeatTiming.start + (play && play * (repeatTiming.duration + repeatTiming.repeatDelay));
}

function clamp(value: number, most: number): number {
  return Math.min(Math.max(value, 0), most);
}
