import { median } from "./race.ts";

/** The median bytes of heap that one call of `run` leaves behind. Warm `run` up first. */
export function garbagePerCall(run: () => void, calls = 31): number {
  const measure = (work: () => void): number =>
    median(
      Array.from({ length: calls }, () => {
        const before = process.memoryUsage().heapUsed;
        work();
        const grown = process.memoryUsage().heapUsed - before;
        // The heap shrinks only when the call filled it and forced a collection.
        return grown < 0 ? Infinity : grown;
      }),
    );
  globalThis.gc?.();
  return Math.max(0, measure(run) - measure(() => {}));
}
