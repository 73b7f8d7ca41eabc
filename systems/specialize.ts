let copies = 0;
let forbidden = false;

/**
 * A fresh copy of `factory`, compiled from its source text.
 *
 * V8 treats the arrays that a closure captures as constants only while that closure is the sole one
 * made from its text, and a copy also keeps its own record of the array types that it has seen.
 * So call each copy once. `factory` must use nothing but its parameters and the globals.
 *
 * Where a page's security policy forbids compiling, this returns `factory` itself: the same results,
 * more slowly.
 */
export function specialize<Factory extends (...parameters: never[]) => unknown>(
  factory: Factory,
): Factory {
  if (forbidden) return factory;
  try {
    // The count keeps the engine's cache of compiled text from handing back an earlier copy.
    // oxlint-disable-next-line typescript/no-implied-eval
    return new Function(`"use strict";return ${String(factory)}//${copies++}`)() as Factory;
  } catch {
    forbidden = true;
    return factory;
  }
}
