/* Runs the callbacks that scripts have queued. Any of them may change any tween. */
import { SplineError } from "../../../src/core/spline-error.ts";
import { SLACK } from "../plan/timing.ts";
import type { Call, Clock, Script } from "../records.ts";
import { STRIDE, TIME } from "../step/track-table.ts";
import type { Handler } from "./cue.ts";
import { byInstant, playScript } from "./script.ts";

/** How long a chain of callbacks, each set off by the one before, may grow. */
const DEEPEST = 100;

let depth = 0;

/** The last phase of a step. */
export function runCallbacks(clock: Clock): void {
  clock.isCalling = true;
  try {
    runInOrder(clock, advanceScripts(clock));
    for (const script of clock.scripts) runUpdates(script);
    // Callbacks may have cancelled tweens. What an endless chain of those leaves waits for the next step.
    for (let round = 0; clock.hasCalls && round < DEEPEST; round++)
      runInOrder(
        clock,
        clock.scripts.filter(({ calls }) => calls.length > 0),
      );
  } finally {
    clock.isCalling = false;
  }
}

/** Brings each script up to its tween's time, and unlists the ended ones. It returns those with calls. */
function advanceScripts({ scripts, trackTable: { rows } }: Clock): Script[] | undefined {
  let withCalls: Script[] | undefined;
  let count = 0;
  for (const script of scripts) {
    const { status, tracks } = script.playback;
    script.isListed = status === "live";
    if (script.isListed) {
      scripts[count++] = script;
      const time = rows[tracks[0].row * STRIDE + TIME];
      if (time !== script.time) {
        const probe = time * (1 + SLACK);
        if (probe > script.low && probe < script.high) {
          script.time = time;
          script.hasMoved = true;
        } else playScript(script, time);
      }
    }
    if (script.calls.length > 0) (withCalls ??= []).push(script);
  }
  if (count < scripts.length) scripts.length = count;
  return withCalls;
}

function runInOrder(clock: Clock, scripts: readonly Script[] | undefined): void {
  clock.hasCalls = false;
  if (!scripts) return;
  scripts
    .flatMap(({ calls }) => calls)
    .sort(byInstant)
    .forEach(runCall);
  for (const script of scripts) script.calls = script.calls.filter(({ handler }) => handler);
}

/** Refuses a call that would run callbacks too far inside others. */
export function checkDepth(): void {
  if (depth < DEEPEST) return;
  throw new SplineError(
    `callbacks are nested ${DEEPEST} deep; check for one that finishes or seeks its own tween each time.`,
  );
}

/** Runs one tween's callbacks now, with any that the step has yet to come to. */
export function runScript(script: Script): void {
  depth++;
  try {
    script.calls.forEach(runCall);
    script.calls = script.calls.filter(({ handler }) => handler);
    runUpdates(script);
  } finally {
    depth--;
  }
}

function runUpdates(script: Script): void {
  if (!script.hasMoved) return;
  script.hasMoved = false;
  const { running, playback } = script;
  for (let index = 0; index < running.length && playback.status === "live"; index++)
    run(script, running[index].handlers?.onUpdate);
}

function runCall(call: Call): void {
  const { script, handler } = call;
  call.handler = undefined;
  run(script, handler);
}

function run({ playback, handle }: Script, handler: Handler | undefined): void {
  try {
    handler?.(handle as never);
  } catch (error) {
    playback.clock.host.fail(playback, error);
  }
}
