import fc from "fast-check";
import { expect, it } from "vitest";
import { addLink, remainingDistance } from "../../../index.ts";
import { LINE, stage } from "../../support/stage.ts";

const COUNT = 24;
const splineIndex = fc.nat(COUNT - 1);

it("remainingDistance sees every write to a kept array of weights, in a network of any size", () => {
  const links = fc.array(fc.tuple(fc.nat(COUNT - 3), splineIndex), {
    minLength: 1,
    maxLength: 90,
    size: "max",
  });
  const turns = fc.array(fc.tuple(fc.nat(), splineIndex), { minLength: 40, maxLength: 40 });
  fc.assert(
    fc.property(links, turns, (pairs, toggles) => {
      const game = stage();
      const lengths = Array.from({ length: COUNT }, (_, index) => 4 * (index + 1));
      const splines = lengths.map((length) => game.spline(LINE.slice(0, length)));
      const gates = pairs.map(([from, to]) => game.link(splines[from], splines[to]));
      const followers = splines.map((spline) => game.follower(spline));
      const { weight } = game.PathLink;
      for (const [gate, asked] of toggles) {
        weight[gates[gate % gates.length]] ^= 1;
        // Bellman and Ford's method.
        const left = lengths.map((length, index) =>
          pairs.some(([from]) => from === index) ? Infinity : length,
        );
        for (let round = 0; round < COUNT; round++) {
          pairs.forEach(([from, to], at) => {
            if (weight[gates[at]] > 0) left[from] = Math.min(left[from], lengths[from] + left[to]);
          });
        }
        expect(remainingDistance(game.world, followers[asked])).toBeCloseTo(left[asked], 9);
      }
    }),
    { numRuns: 25 },
  );
});

it("remainingDistance sees a link that is added again with another weight", () => {
  const { world, spline, link, follower } = stage();
  const [from, to] = [spline(), spline()];
  const [gate, id] = [link(from, to, { weight: 0 }), follower(from)];
  expect(remainingDistance(world, id)).toBe(Infinity);
  addLink(world, gate, { from, to });
  expect(remainingDistance(world, id)).toBe(200);
});
