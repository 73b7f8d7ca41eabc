/**
 * Random numbers as a pure function of a 32-bit state, in integer arithmetic alone,
 * so a state can be saved and every engine draws the same numbers.
 */
export function nextRandomState(state: number): number {
  return (state + 0x9e3779b9) >>> 0;
}

/** The draw for a state, as 32 signed bits. Unlike a fraction, V8 returns those with no garbage. */
export function randomBitsAt(state: number): number {
  let bits = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}

export const DRAWS = 0x1_0000_0000;

/** The draw for a state, from 0 up to but not including 1. */
export function randomAt(state: number): number {
  return (randomBitsAt(state) >>> 0) / DRAWS;
}

/** A stream of draws that a seed decides. */
export function seededRandom(seed: number): () => number {
  let state = seed >>> 0;
  return () => randomAt((state = nextRandomState(state)));
}
