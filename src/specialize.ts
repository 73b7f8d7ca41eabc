let copies = 0;
let forbidden = false;

/**
 * `factory`, run each time from a fresh copy of its source text.
 *
 * V8 treats the arrays that a closure captures as constants only while that closure is the sole one
 * made from its text, and a copy also keeps its own record of the array types that it has seen.
 * `factory` must use nothing but its parameters and the globals, and have no side effects.
 *
 * Where a page's security policy forbids compiling, `factory` itself runs: the same results, more
 * slowly. So it does where a build tool has put calls to its own functions into the text.
 */
export function specialize<Inputs extends unknown[], Made>(
  factory: (...inputs: Inputs) => Made,
): (...inputs: Inputs) => Made {
  return (...inputs) => {
    if (!forbidden) {
      try {
        // The count keeps the engine's cache of compiled text from handing back an earlier copy.
        // oxlint-disable-next-line typescript/no-implied-eval
        const compile = new Function(`"use strict";return ${String(factory)}//${copies++}`);
        return (compile() as typeof factory)(...inputs);
      } catch {
        forbidden = true;
      }
    }
    return factory(...inputs);
  };
}
