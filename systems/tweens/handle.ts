import { checkFinite, checkNonNegative } from "../../src/core/checks.ts";
import { endOf, lengthOf } from "./plan/timing.ts";
import { MOVING, type Playback } from "./records.ts";
import { activate } from "./step/activate.ts";
import { timeOf, wakeTrack } from "./step/clock.ts";
import { finish, jump } from "./step/play.ts";
import { retire } from "./step/retire.ts";
import { hasEnded } from "./step/sampling.ts";
import { isGone } from "./targets/target-record.ts";

/** Controls one tween or timeline, and never any other. Once it is cancelled, nothing revives it. */
export class TweenHandle {
  readonly #playback: Playback;

  /** @internal */
  constructor(playback: Playback) {
    this.#playback = playback;
  }

  /** The `name` that it was started with. */
  get name(): string | undefined {
    return this.#playback.name;
  }

  /** True until it finishes or is cancelled, also while it waits or is paused. */
  get active(): boolean {
    return this.#current().status === "live";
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

  /** Jumps to the end that it is heading for. What repeats for ever ends as its first play does. */
  finish(): void {
    const playback = this.#current();
    if (playback.status !== "live") return;
    if (playback.end === Infinity && !playback.reversed) dropEndlessRepeats(playback);
    this.#runUserCode(() => finish(playback));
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
    this.#runUserCode(() => {
      if (!this.#revive()) return;
      this.#playback.reversed = !this.#playback.reversed;
      this.#wake();
    });
  }

  /**
   * Jumps to a `time`, clamped to 0..`endTime`, and writes the values there. A finished one is
   * revived, with a new `done`. At the end that it is heading for it finishes, unless it is paused.
   */
  seek(seconds: number): void {
    const playback = this.#playback;
    const time = Math.min(Math.max(checkFinite(seconds, "seconds"), 0), playback.end);
    this.#runUserCode(() => {
      if (!this.#revive()) return;
      for (const track of playback.tracks) track.endValue = MOVING;
      jump(playback, time);
      const { playhead } = playback.clock.host;
      playhead.time = time;
      if (playback.status === "live" && hasEnded(playback, playhead)) finish(playback);
    });
  }

  /** The tween, after any load or reset of its world has been taken into account. */
  #current(): Playback {
    this.#playback.clock.host.beforeChange();
    return this.#playback;
  }

  /** Runs something that may call the user's easings and setters, and then throws what they threw. */
  #runUserCode(action: () => void): void {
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

function dropEndlessRepeats(playback: Playback): void {
  const { timing, repeatTiming, tracks } = playback;
  const clips = tracks.flatMap((track) => track.clips);
  for (const each of [timing, repeatTiming, ...clips])
    if (endOf(each) === Infinity) each.repeat = 0;
  if (timing.duration === Infinity) timing.duration = lengthOf(clips);
  playback.end = endOf(timing);
}
