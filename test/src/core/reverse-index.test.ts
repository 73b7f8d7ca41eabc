import fc from "fast-check";
import { expect, it } from "vitest";
import { IdIndex, IdListIndex } from "../../../src/core/reverse-index.ts";

const id = fc.nat(4);
const actions = fc.array(
  fc.record({
    cell: fc.integer({ min: 1, max: 11 }),
    ids: fc.array(id, { maxLength: 3 }),
    clear: id,
  }),
  { size: "medium" },
);

it.each([
  ["ids", () => [new IdIndex(), new Uint32Array(12)], (ids) => ids[0] ?? 0],
  ["lists of ids", () => [new IdListIndex(), Array(12).fill(undefined)], (ids) => ids],
])("an index of %s clears what a scan of the column finds", (_, create, cellOf) => {
  fc.assert(
    fc.property(actions, (list) => {
      const [index, column] = create();
      const cells = () => Array.from(column, (cell) => [cell ?? []].flat());
      for (const { cell, ids, clear } of list) {
        column[cell] = cellOf(ids);
        index.update(column, [cell]);
        if (clear < 3) continue;
        const before = cells();
        const holders = [...before.keys()].filter((at) => before[at].includes(clear));
        expect(index.clear(column, clear).toSorted((a, b) => a - b)).toEqual(holders);
        expect(cells()).toEqual(
          before.map((held) => held.map((each) => (each === clear ? 0 : each))),
        );
      }
    }),
  );
});
