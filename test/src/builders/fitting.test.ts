import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Spline } from "../../../src/index.ts";
import { seededRandom } from "../../../src/core/random.ts";
import {
  SQUARE,
  anySpline,
  anyVector,
  expectNear,
  gap,
  pairs,
  share,
  steps,
} from "../../support/shapes.ts";
import { expectRefusal } from "../../support/refusal.ts";

/** How far the fit gets from the straight lines between the positions. */
function strayOf(spline: Spline, positions: number[][]): number {
  const polyline = Spline.polyline(positions, { closed: spline.isClosed });
  const places = steps(40 * spline.segmentCount, spline.segmentCount);
  return Math.max(...places.map((parameter) => polyline.distanceTo(spline.evaluate(parameter))));
}

function expectSmooth(spline: Spline): void {
  spline.points.forEach((_, joint) =>
    expect(gap(spline.tangent(joint - 1e-12), spline.tangent(joint))).toBeLessThan(1e-6),
  );
}

/** The positions of a walk that turns by each angle, and then takes a step of each length. */
function walk(moves: number[][]): number[][] {
  let [x, y, heading] = [0, 0, 0];
  const positions = moves.map(([turn, length]) => {
    heading += turn;
    return [(x += length * Math.cos(heading)), (y += length * Math.sin(heading))];
  });
  return [[0, 0], ...positions];
}

const within = (least: number, most: number) =>
  fc.noBias(share).map((part) => least + part * (most - least));

describe("Spline.fit of sparse positions", () => {
  it.each([
    ["a jog", pairs(0, 0, 2, 2, 300, 2, 302, 4)],
    ["a bracket", pairs(0, 0, 2, 2, 300, 2, 302, 0)],
    ["a hook", pairs(0, 0, 300, 0, 305, 4)],
    ["a zigzag", pairs(0, 0, 6, 0, 96, 40, 196, 40, 202, 43)],
  ])("keeps to the long side of %s, with no kink", (_, positions) => {
    const spline = Spline.fit(positions, { tolerance: 1 });
    expect(strayOf(spline, positions)).toBeLessThanOrEqual(1);
    expectSmooth(spline);
  });

  it("keeps within the tolerance of long steps between short ones", () => {
    const turn = within(-1.2, 1.2);
    const legs = fc.array(fc.tuple(turn, within(150, 2000), turn, within(4, 12)), { maxLength: 5 });
    fc.assert(
      fc.property(legs, turn, (moves, last) => {
        const positions = walk([[0, 5], ...pairs(...moves.flat()), [last, 300]]);
        expect(strayOf(Spline.fit(positions, { tolerance: 1 }), positions)).toBeLessThanOrEqual(1);
      }),
      { numRuns: 200 },
    );
  });

  it("bows no step unless the stroke turns the same way at both ends, and then only outward", () => {
    const length = within(0, 3).map((power) => 4 * 10 ** power);
    const moves = fc.array(fc.tuple(within(-1, 1), length), { minLength: 2, maxLength: 7 });
    fc.assert(
      fc.property(moves, fc.constantFrom(0.01, 0.3, 0.9), (list, tolerance) => {
        const positions = walk(list);
        const spline = Spline.fit(positions, { tolerance });
        // The room for each step: the tolerance, or about twice the bow of an arc with those turns.
        const rooms = list.map(([, size], index) => {
          const ends = list.slice(Math.max(index, 1), index + 2);
          const drops = ends.map(([turn]) => Math.sin(turn) * size);
          const [left, right] = [-1, 1].map(
            (side) => Math.min(...drops.map((d) => side * d)) / 3.8,
          );
          return { chord: Spline.polyline(positions.slice(index, index + 2)), left, right };
        });
        for (const parameter of steps(30 * spline.segmentCount, spline.segmentCount)) {
          const point = spline.evaluate(parameter);
          const isInRoom = rooms.some(({ chord, left, right }) => {
            const [{ position, separation }, ahead] = [chord.nearest(point), chord.tangent(0)];
            const isLeft = ahead.x * (point.y - position.y) > ahead.y * (point.x - position.x);
            return separation <= Math.max(tolerance, isLeft ? left : right);
          });
          expect(isInRoom).toBe(true);
        }
      }),
      { numRuns: 200 },
    );
  });

  it.each([8, 12, 20])("still makes a circle of %d points round", (count) => {
    for (const unevenness of [0, 0.1, 0.3]) {
      const positions = steps(count - 1, count - 1).map((index) => {
        const angle = (2 * Math.PI * (index + unevenness * (index % 2))) / count;
        return [100 * Math.cos(angle), 100 * Math.sin(angle)];
      });
      const spline = Spline.fit(positions, { tolerance: 1, closed: true });
      for (const point of spline.sample(100))
        expect(Math.abs(gap(point, [0, 0]) - 100)).toBeLessThan(1.5);
      expectSmooth(spline);
    }
  });
});

describe("Spline.fit", () => {
  it("passes within the tolerance of any positions, and keeps the ends", () => {
    const strokes = fc.oneof(
      fc.array(anyVector, { minLength: 2, maxLength: 30 }),
      anySpline.map((spline) => spline.sample(200)),
    );
    fc.assert(
      fc.property(
        strokes,
        fc.constantFrom(0.001, 0.5, 10, 1000),
        fc.boolean(),
        (positions, tolerance, closed) => {
          const spline = Spline.fit(positions, { tolerance, closed });
          expect(
            Math.max(...positions.map((position) => spline.distanceTo(position))),
          ).toBeLessThanOrEqual(tolerance);
          expect(spline.isClosed).toBe(closed);
          expectNear(spline.evaluate(0), positions[0], 0);
          if (!closed) expectNear(spline.evaluate(Infinity), positions.at(-1)!, 0);
        },
      ),
      { numRuns: 400 },
    );
  });

  it("needs few points for a shaky stroke, and strays nowhere from it", () => {
    const random = seededRandom(1);
    const stroke = steps(1000, 1000).map((x) => [
      x + random() - 0.5,
      50 * Math.sin(x / 50) + 2 * random() - 1,
    ]);
    const spline = Spline.fit(stroke, { tolerance: 2 });
    const polyline = Spline.polyline(stroke);
    expect(spline.points.length).toBeLessThanOrEqual(15);
    expect(
      Math.max(...spline.sample(3000).map((point) => polyline.distanceTo(point))),
    ).toBeLessThanOrEqual(2);
  });

  it("is smooth all round a loop", () => {
    const spline = Spline.fit(
      Spline.ellipse({ center: [0, 0], radiusX: 100, radiusY: 60 }).sample(300),
      { tolerance: 0.2, closed: true },
    );
    expect(spline.points.length).toBeLessThanOrEqual(8);
    spline.points.forEach((_, joint) =>
      expect(gap(spline.tangent(joint - 1e-9), spline.tangent(joint))).toBeLessThan(1e-6),
    );
  });

  it.each([4, 400])("finds the corners of a square of %d points", (count) => {
    const spline = Spline.fit(Spline.polyline(SQUARE, { closed: true }).sample(count), {
      tolerance: 1,
      closed: true,
    });
    expect(spline.points.map(({ position: { x, y } }) => [x, y])).toEqual(SQUARE);
    expect(spline.length).toBeCloseTo(400, 9);
  });

  it("refuses a missing or zero tolerance", () => {
    expectRefusal(() => Spline.fit(SQUARE, { tolerance: 0 }), /tolerance is 0/);
    expectRefusal(() => Spline.fit(SQUARE, {} as any), /tolerance is undefined/);
  });
});
