import fc from "fast-check";
import { expect, it } from "vitest";
import { MinHeap } from "../../../src/core/min-heap.ts";

it("gives back the least key, with its item, however pushes and pops are mixed", () => {
  const moves = fc.array(fc.option(fc.nat(50), { freq: 4 }), { maxLength: 400, size: "max" });
  fc.assert(
    fc.property(moves, (keys) => {
      const heap = new MinHeap();
      const held: number[] = [];
      [...keys, ...keys.map(() => null)].forEach((key, item) => {
        if (key !== null) {
          held.push((heap.key = key));
          heap.push(item);
        } else if (held.length > 0) {
          const least = held.sort((a, b) => b - a).pop();
          expect([keys[heap.pop()], heap.key, heap.size]).toEqual([least, least, held.length]);
        }
      });
    }),
    { numRuns: 30 },
  );
});
