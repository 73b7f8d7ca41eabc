import { readFileSync } from "node:fs";
import { addEntity, query, removeEntity } from "bitecs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  Spline,
  SplineError,
  addDolly,
  addTracker,
  addTrailer,
  attributeOf,
  buildNetwork,
  getSpline,
  refreshSpline,
  setSpline,
  trackerSystem,
  trafficPlugin,
} from "../../../index.ts";
import { FIXTURE_POINTS, splineWithAttributes } from "../../support/attributes.ts";
import { expectRefusal } from "../../support/refusal.ts";
import { expectSameShape, pairs, steps } from "../../support/shapes.ts";
import { copyOf, load } from "../../support/snapshots.ts";
import { LINE, fullStage, stage } from "../../support/stage.ts";
import { captureWarnings } from "../../support/warnings.ts";

/** Its width is its x. */
const RAMP = Spline.polyline(pairs(0, 0, 100, 0), { attributes: { width: [0, 100] } });

describe("attributeOf", () => {
  test("reads where a follower, a trailer, a dolly or a tracker is", () => {
    const game = fullStage();
    const { world } = game;
    const spline = game.spline(RAMP);
    const leader = game.follower(spline, { distance: 30, speed: 10 });
    const ids = [
      leader,
      game.follower(spline, { duration: 4 }),
      game.follower(spline, { distance: -50 }),
      game.make((id) => addTrailer(world, id, { leader, gap: 15 })),
      game.make((id) => addDolly(world, id, { spline, distance: 60 })),
      game.make((id) => addTracker(world, id, { spline })),
    ];
    game.position.x[ids[5]] = 80;
    game.step(1);
    trackerSystem(world, 1);
    const widths = () => ids.map((id) => attributeOf(world, id, "width"));
    expect(widths()).toEqual([40, 25, 0, 25, 60, 80].map((x) => expect.closeTo(x, 9)));
    expectRefusal(() => attributeOf(world, leader, "wdth"), /"wdth".*"width"/);
    removeEntity(world, spline);
    game.spline(RAMP);
    expect(widths()).toEqual([0, 0, 0, 0, 0, 0]);
  });

  test.each([(world) => addEntity(world), () => undefined, () => "1"])(
    "refuses what is on no spline: %#",
    (make) => {
      const game = stage();
      game.follower(game.spline(RAMP));
      expectRefusal(
        () => attributeOf(game.world, make(game.world), "width"),
        /a follower, trailer/,
      );
    },
  );
});

test("refreshSpline keeps attributes by index, until the count of points changes", () => {
  const warnings = captureWarnings();
  const { world, spline, SplinePath } = stage();
  const id = spline(RAMP);
  SplinePath.points[id][10] = 300;
  refreshSpline(world, id);
  expect([getSpline(world, id).attribute("width", 1), warnings]).toEqual([100, []]);
  SplinePath.points[id] = new Float64Array([...SplinePath.points[id], 400, ...Array(9).fill(0)]);
  refreshSpline(world, id);
  expect(getSpline(world, id).points.some(({ attributes }) => attributes)).toBe(false);
  expect(warnings).toEqual([expect.stringContaining("dropped a spline's attributes")]);
});

describe("a saved world", () => {
  test("keeps every point's attributes", () => {
    fc.assert(
      fc.property(splineWithAttributes, (shape) => {
        const game = stage();
        const id = game.spline(shape);
        const copy = copyOf(game);
        expect(getSpline(copy.world, copy.id(id)).points).toEqual(shape.points);
      }),
      { numRuns: 30 },
    );
  });

  test("is version 2 only while the spline has attributes", () => {
    const { world, spline, SplinePath } = stage();
    const id = spline(RAMP);
    expect(SplinePath.stored[id][0]).toBe(2);
    setSpline(world, id, LINE);
    expect(SplinePath.stored[id]).toEqual([1, ...SplinePath.points[id]]);
  });

  test("of version 2 still loads", () => {
    const game = stage();
    const file = readFileSync(new URL("../../fixtures/attributes-2.bin", import.meta.url));
    load(game, new Uint8Array(file).buffer);
    const [[spline], [follower]] = [game.SplinePath, game.PathFollower].map((component) =>
      query(game.world, [component]),
    );
    expect(getSpline(game.world, spline).points).toEqual(new Spline(FIXTURE_POINTS).points);
    game.step(3);
    expect(attributeOf(game.world, follower, "width")).toBeCloseTo(6, 9);
  });

  test("that is damaged is refused, or gives finite values", () => {
    const junk = fc.constantFrom(NaN, Infinity, -Infinity, -1, 0, 0.5, 3, 1e300, undefined);
    fc.assert(
      fc.property(fc.integer({ min: 1, max: 29 }), junk, (at, value) => {
        const game = stage();
        const id = game.spline(RAMP);
        const stored = game.SplinePath.stored[id];
        if (value === undefined) stored.length = at;
        else stored[at] = value;
        const copy = copyOf(game);
        let width = 0;
        try {
          width = getSpline(copy.world, copy.id(id)).attribute("width", 0.5);
        } catch (error) {
          if (!(error instanceof SplineError)) throw error;
        }
        expect(Number.isFinite(width)).toBe(true);
      }),
    );
  });
});

describe("a network", () => {
  function build(paths: Spline[]) {
    const { world, PathLink } = fullStage({}, [trafficPlugin]);
    const { lanes, turns, links, streets } = buildNetwork(world, paths, { laneOffset: 2 });
    const shape = (id: number) => getSpline(world, id);
    return {
      streets,
      lanes: lanes.map(shape),
      turns: turns.map((id, at) =>
        [PathLink.from[links[2 * at]], id, PathLink.to[links[2 * at + 1]]].map(shape),
      ),
    };
  }
  const streets = (width?: number[][]) => [
    Spline.polyline(pairs(-200, 0, -120, 0, -90, 0, 70, 0, 200, 0), {
      attributes: width && { width: width[0] },
    }),
    Spline.through(pairs(0, -150, 20, -60, 0, 10, -30, 70, 0, 150), {
      attributes: width && { width: width[1], limit: [9, 9, 9, 9, 9] },
    }),
    Spline.through(pairs(400, 0, 460, -50, 540, 0, 500, 70, 430, 60), {
      closed: true,
      attributes: width && { width: width[2] },
    }),
  ];
  const widths = fc.array(fc.integer({ min: 0, max: 10 }), { minLength: 5, maxLength: 5 });

  test("has lanes of the same shape, with the values of the street beside them", () => {
    const bare = build(streets());
    fc.assert(
      fc.property(fc.tuple(widths, widths, widths), (lists) => {
        const paths = streets(lists);
        const network = build(paths);
        network.lanes.forEach((lane, at) => {
          expectSameShape(lane, bare.lanes[at]);
          const street = paths[network.streets[at]];
          for (const parameter of steps(53, lane.maxParameter)) {
            const beside = street.nearest(lane.evaluate(parameter)).parameter;
            const error = lane.attribute("width", parameter) - street.attribute("width", beside);
            // Twice the tolerance, on a range of 10.
            expect(Math.abs(error)).toBeLessThan(0.02);
          }
        });
      }),
      { numRuns: 8 },
    );
  });

  test("has turns that blend by distance from one lane to the next", () => {
    const { turns } = build(streets([2, 6, 4].map((width) => Array(5).fill(width))));
    for (const [from, turn, to] of turns) {
      const [first, last] = [from, to].map((lane) => lane.attribute("width", 0));
      for (const point of steps(turn.segmentCount, turn.segmentCount)) {
        const part = turn.distanceAtParameter(point) / turn.length;
        expect(turn.attribute("width", point)).toBeCloseTo(first + part * (last - first), 9);
      }
      if (first === 6 || last === 6) expect(turn.attribute("limit", 0.5)).toBe(9);
    }
    expect(turns.length).toBeGreaterThan(12);
  });
});
