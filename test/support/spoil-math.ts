import { onTestFinished } from "vitest";

/** Every function whose result the language leaves to the engine. */
const INEXACT = [
  ..."sin cos tan asin acos atan atan2 sinh cosh tanh".split(" "),
  ..."pow exp expm1 log log1p log2 log10 cbrt hypot".split(" "),
];
const originals = Object.fromEntries(INEXACT.map((name) => [name, Math[name]]));

const float = new Float64Array(1);
const bits = new BigInt64Array(float.buffer);

function flipLastBit(value: number): number {
  float[0] = value;
  bits[0] ^= 1n;
  return Number.isFinite(value) ? float[0] : value;
}

export const NUDGES = {
  "in the last bit": flipLastBit,
  "by a thousandth": (value: number) => value * 1.001 + 0.001,
};

/** Puts the inexact functions off until the test ends. */
export function spoilMath(nudge: (value: number) => number): void {
  for (const name of INEXACT) Math[name] = (...values) => nudge(originals[name](...values));
  onTestFinished(() => void Object.assign(Math, originals));
}
