import { removeEntity } from "bitecs";
import fc from "fast-check";
import { expect, it } from "vitest";
import { addSpline, findSpline } from "../../../index.ts";
import { copyOf } from "../../support/snapshots.ts";
import { LINE, stage } from "../../support/stage.ts";

const NAMES = ["a", "b", "__proto__"];

it("findSpline gives the oldest spline of a name, through adding, renaming, removing and loading", () => {
  const change = fc.tuple(
    fc.constantFrom("add", "add", "rename", "remove"),
    fc.nat(),
    fc.constantFrom(...NAMES, undefined),
  );
  fc.assert(
    fc.property(fc.array(change, { maxLength: 40, size: "max" }), (changes) => {
      const game = stage();
      const splines = [];
      const oldest = (name) => splines.find((each) => each.name === name)?.id;
      for (const [kind, pick, name] of changes) {
        const at = pick % splines.length;
        if (kind === "add" || splines.length === 0)
          splines.push({ id: game.spline(LINE, { name }), name });
        else if (kind === "remove") removeEntity(game.world, splines.splice(at, 1)[0].id);
        else addSpline(game.world, splines[at].id, LINE, { name: (splines[at].name = name) });
        if (pick % 3)
          expect(NAMES.map((each) => findSpline(game.world, each))).toEqual(NAMES.map(oldest));
      }
      const copy = copyOf(game);
      for (const name of NAMES) {
        const named = splines.filter((each) => each.name === name).map(({ id }) => copy.id(id));
        expect(named.length > 0 ? named : [undefined]).toContain(findSpline(copy.world, name));
      }
    }),
    { numRuns: 50 },
  );
});
