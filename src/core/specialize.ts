/*
 * V8 keeps one record of array types for each source text, and treats the arrays that a closure
 * captures as constants only while it is the sole closure made from its text. So a hot loop runs
 * as a copy of its own, compiled from its text. The original gives the same results more slowly.
 */
import { warnOnce } from "./warnings.ts";

export interface LoopSource<Inputs, Loop> {
  /** Builds the loop. It must use nothing but its parameter and the globals. */
  readonly create: (inputs: Inputs) => Loop;
  /**
   * Runs every branch of the loop, to prove a copy: a build tool may have put calls to its own
   * helpers in the text. `build` makes a loop from made-up inputs, with zeros for any array left out.
   * A loop that catches errors must pass them to its input `onError`, which `build` supplies.
   */
  readonly exercise: (build: (inputs: object) => Loop) => void;
}

let copies = 0;
let isCompilingForbidden = false;
const proven: WeakMap<object, boolean> = /* @__PURE__ */ new WeakMap();

/**
 * Builds a loop from a fresh copy of its source, or from the original where a copy can't work.
 * V8 takes what an object inherits to be constant, so the loop should read `inputs` in each round.
 */
export function buildSpecialized<Inputs extends object, Loop>(
  source: LoopSource<Inputs, Loop>,
  inputs: Inputs,
): Loop {
  if (!proven.has(source)) proven.set(source, copyWorks(source));
  const copy = proven.get(source) && compile(source.create);
  // Shared code would meet too many kinds of object if each inherited its inputs.
  return copy ? copy(Object.create(inputs) as Inputs) : source.create(inputs);
}

function compile<Original>(original: Original): Original | undefined {
  if (isCompilingForbidden) return undefined;
  try {
    // The count keeps the engine's cache of compiled text from handing back an earlier copy.
    // oxlint-disable-next-line typescript/no-implied-eval
    return new Function(`"use strict";return ${String(original)}//${copies++}`)() as Original;
  } catch (error) {
    // Anything but bad text is a security policy, which reports every attempt.
    isCompilingForbidden = !(error instanceof SyntaxError);
    return undefined;
  }
}

/** The trial has a copy to itself, so that the made-up inputs don't slow the real ones. */
function copyWorks<Inputs, Loop>({ create, exercise }: LoopSource<Inputs, Loop>): boolean {
  const copy = compile(create);
  const get = (given: object, name: string): unknown =>
    name in given ? given[name as keyof object] : [0, 0];
  const onError = (_: number, error: unknown): void => {
    if (error instanceof ReferenceError) throw error;
  };
  try {
    exercise((inputs) => copy!(new Proxy({ onError, ...inputs }, { get }) as Inputs));
    return true;
  } catch {
    if (!isCompilingForbidden) {
      warnOnce("a build tool has slowed a hot loop; have it skip this package.");
    }
    return false;
  }
}
