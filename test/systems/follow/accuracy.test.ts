import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Spline } from "../../../index.ts";
import reference from "../../reference/splines.json";
import { stage } from "../../support/stage.ts";

const gap = (a, b) => Math.hypot(...a.map((value, axis) => value - b[axis]));
const turn = (a, b) => Math.abs(Math.atan2(Math.sin(a - b), Math.cos(a - b)));
const list = ({ x, y, z }) => [x, y, z];

function allowance(spline, parameter) {
  const index = Math.min(Math.floor(parameter), spline.segmentCount - 1);
  const length = spline.distanceAtParameter(index + 1) - spline.distanceAtParameter(index);
  const largest = Math.max(
    ...spline.points.flatMap(({ position }) => list(position).map(Math.abs)),
  );
  return 1e-4 * length + 1e-15 * largest;
}

/** Puts a resting follower at each distance, and returns where each was written. */
function visit(spline, distances, spatial) {
  const game = stage(spatial ? { up: [0, 1, 0] } : {});
  const track = game.spline(spline);
  const follower = game.follower(track, { mode: "once" });
  return distances.map((distance) => {
    game.PathFollower.distance[follower] = distance;
    game.step(0);
    return { position: game.at(follower), heading: game.angle[follower] };
  });
}

describe.each([false, true])("a follower, in a world that is 3D: %s", (spatial) => {
  it.each(reference.cases)("matches the reference on $name", ({ points, closed, atDistance }) => {
    const spline = new Spline(points, closed);
    const found = visit(
      spline,
      atDistance.map(({ distance }) => distance),
      spatial,
    );
    atDistance.forEach(({ parameter, position, tangent }, row) => {
      expect(gap(found[row].position, position)).toBeLessThanOrEqual(allowance(spline, parameter));
      if (tangent && Math.hypot(tangent[0], tangent[1]) > 1e-6) {
        expect(turn(found[row].heading, Math.atan2(tangent[1], tangent[0]))).toBeLessThan(1e-3);
      }
    });
  });
});

const coordinate = fc.oneof(
  fc.integer({ min: -3, max: 3 }).map((value) => value * 30),
  fc.integer({ min: -1e6, max: 1e6 }).map((value) => value / 1e4),
);
const point = (spatial) => fc.tuple(coordinate, coordinate, spatial ? coordinate : fc.constant(0));
const cubic = fc
  .boolean()
  .chain((spatial) => fc.array(point(spatial), { minLength: 4, maxLength: 4 }));
// Nudging a cusp makes the tightest bends, where samples are most easily fooled.
const nearCusp = fc
  .tuple(
    fc.constantFrom(
      [
        [0, 0],
        [100, 100],
        [0, 100],
        [100, 0],
      ],
      [
        [0, 0],
        [90, 0],
        [0, 0],
        [90, 0],
      ],
    ),
    fc.array(fc.integer({ min: -1000, max: 1000 }), { minLength: 3, maxLength: 3 }),
    fc.integer({ min: 1, max: 9 }),
  )
  .map(([points, nudge, power]) =>
    points.with(
      1,
      nudge.map((by, axis) => (points[1][axis] ?? 0) + by * 10 ** -power),
    ),
  );
const RUNS = Number(process.env.ACCURACY_RUNS ?? 120);

describe("on random curves", () => {
  it("position and heading are within their bounds all along", () => {
    fc.assert(
      fc.property(fc.oneof(cubic, nearCusp), (points) => {
        const spline = Spline.fromBezier(points);
        // Even steps of the parameter crowd round the tight bends.
        const distances = Array.from({ length: 700 }, (_, index) =>
          spline.distanceAtParameter((index + 0.37) / 700),
        );
        const errors = visit(spline, distances, true).map(({ position, heading }, index) => {
          const parameter = spline.parameterAtDistance(distances[index]);
          const { x, y } = spline.tangent(parameter);
          const turned = Math.hypot(x, y) > 1e-6 ? turn(heading, Math.atan2(y, x)) : 0;
          return [gap(position, list(spline.evaluate(parameter))), turned];
        });
        expect(Math.max(...errors.map(([moved]) => moved))).toBeLessThanOrEqual(
          allowance(spline, 0),
        );
        expect(Math.max(...errors.map(([, turned]) => turned))).toBeLessThan(1e-3);
      }),
      { numRuns: RUNS },
    );
  });

  it("speed is within 0.1% of the exact curve's all along", () => {
    fc.assert(
      fc.property(fc.oneof(cubic, nearCusp), (points) => {
        const spline = Spline.fromBezier(points);
        fc.pre(spline.length > 1);
        const stride = spline.length * 1e-6;
        const distances = Array.from({ length: 500 }, (_, index) => {
          const distance = spline.distanceAtParameter((index + 0.61) / 501);
          return [distance, distance + stride];
        });
        const found = visit(spline, distances.flat(), true);
        const errors = distances.map((pair, index) => {
          const [from, to] = pair.map((distance) => list(spline.evaluateAtDistance(distance)));
          const moved = gap(found[2 * index].position, found[2 * index + 1].position);
          return Math.abs(moved - gap(from, to)) / stride;
        });
        expect(Math.max(...errors)).toBeLessThan(1e-3);
      }),
      { numRuns: RUNS },
    );
  });

  it("the ends are exact", () => {
    fc.assert(
      fc.property(cubic, (points) => {
        const spline = Spline.fromBezier(points);
        const [start, end] = visit(spline, [0, spline.length], true);
        expect(gap(start.position, points[0])).toBe(0);
        expect(gap(end.position, points[3])).toBe(0);
      }),
    );
  });
});

it("keeps its accuracy on a small curve far from the origin", () => {
  const spline = Spline.through([
    [1e11, 1e11],
    [1e11 + 3, 1e11 + 4],
    [1e11 + 9, 1e11],
  ]);
  const distances = Array.from({ length: 200 }, (_, index) => (index / 200) * spline.length);
  visit(spline, distances, false).forEach(({ position, heading }, index) => {
    const parameter = spline.parameterAtDistance(distances[index]);
    const { x, y } = spline.tangent(parameter);
    expect(gap(position, list(spline.evaluate(parameter)))).toBeLessThan(
      allowance(spline, parameter),
    );
    expect(turn(heading, Math.atan2(y, x))).toBeLessThan(1e-3);
  });
});

it("moves at an even speed where the parameter does not", () => {
  const game = stage();
  const track = game.spline(
    Spline.fromBezier([
      [0, 0],
      [0, 0],
      [0, 0],
      [1000, 0],
    ]),
  );
  const follower = game.follower(track, { speed: 100 });
  for (let second = 1; second <= 10; second++) {
    game.step(1);
    expect(game.at(follower)).toEqual([100 * second, 0]);
  }
});

it("has a heading where the derivative vanishes", () => {
  const ramp = Spline.fromBezier([
    [0, 0],
    [0, 0],
    [30, 40],
    [30, 40],
  ]);
  for (const { heading } of visit(ramp, [0, 50], false)) {
    expect(heading).toBeCloseTo(Math.atan2(0.8, 0.6), 12);
  }
  const stall = Spline.fromBezier([
    [0, 0],
    [90, 0],
    [0, 0],
    [90, 0],
  ]);
  expect(visit(stall, [45], false)).toEqual([{ position: [45, 0], heading: 0 }]);
});

it("stays put on a loop of no length", () => {
  const game = stage();
  const dot = Spline.fromBezier(Array.from({ length: 4 }, () => [0.3, 0.7]));
  const follower = game.follower(game.spline(dot), { speed: 5, mode: "loop" });
  expect(game.step(1e9)).toEqual([]);
  expect(game.at(follower)).toEqual([0.3, 0.7]);
});
