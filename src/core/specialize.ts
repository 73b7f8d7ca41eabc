let copies = 0;
let allowed: boolean | undefined;

/**
 * A fresh copy of `original`, compiled from its source text. It must use nothing but its parameters
 * and the globals.
 *
 * V8 keeps one record of array types for each text, and treats the arrays that a closure captures as
 * constants only while that closure is the sole one made from its text. A copy has both to itself.
 *
 * Where no copy can be made, this returns `original`: the same results, more slowly.
 */
export function specialize<Original extends (...inputs: never[]) => unknown>(
  original: Original,
): Original {
  allowed ??= copiesWork();
  return allowed ? compile(original) : original;
}

/**
 * Builds a loop from a copy of `create`. V8 takes what an object inherits to be constant, in every
 * tier and version that we have measured, so the loop should read `inputs` anew in each round.
 * Shared code would meet too many kinds of object that way, so it gets the plain one.
 */
export function buildSpecialized<Inputs extends object, Loop>(
  create: (inputs: Inputs) => Loop,
  inputs: Inputs,
): Loop {
  const copy = specialize(create);
  return copy(copy === create ? inputs : (Object.create(inputs) as Inputs));
}

function compile<Original>(original: Original): Original {
  // The count keeps the engine's cache of compiled text from handing back an earlier copy.
  // oxlint-disable-next-line typescript/no-implied-eval
  return new Function(`"use strict";return ${String(original)}//${copies++}`)() as Original;
}

/** A security policy may forbid compiling, and a build tool may put its own calls into our text. */
function copiesWork(): boolean {
  try {
    return compile(() => {
      const named = (): boolean => true;
      return named;
    })()();
  } catch {
    return false;
  }
}
