import { removeEntity } from "bitecs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { easing } from "../../../index.ts";
import { copyOf } from "../../support/snapshots.ts";
import { LINE, stage, types } from "../../support/stage.ts";

const EASES = ["linear", "ease-in-out", "easeOutBack", "easeOutBounce", "steps(5)", (t) => t * t];
const duration = fc.double({ min: 0.3, max: 7, noNaN: true });
const place = fc.double({ min: 0.01, max: 99.99, noNaN: true });

describe("timed followers", () => {
  it("are where their easings say at every step, as others come and go", () => {
    const game = stage();
    const road = game.spline();
    let followers = Array.from({ length: 700 }, (_, index) => {
      const ease = EASES[index < 300 ? 1 : index % EASES.length];
      const options = { duration: 1 + index / 300, ease };
      return { id: game.follower(road, options), ...options, at: easing(ease) };
    });
    for (let step = 1; step <= 220; step++) {
      game.step(1 / 64);
      const wrong = followers.filter(({ id, duration, at }) => {
        const expected = 100 * Math.min(at(step / 64 / duration), 1);
        return Math.abs(game.position.x[id] - expected) > 1e-9;
      });
      expect(wrong).toEqual([]);
      const gone = followers[(37 * step) % followers.length];
      removeEntity(game.world, gone.id);
      followers = followers.filter((each) => each !== gone);
    }
  });

  it("meet the same markers at the same times in short steps as in one long one", () => {
    const modes = fc.constantFrom("once", "loop", "pingPong");
    const scene = fc.tuple(fc.constantFrom(...EASES), duration, modes, fc.array(place), place);
    fc.assert(
      fc.property(
        scene,
        fc.constantFrom(1, -1),
        ([ease, duration, mode, markers, start], speed) => {
          const [long, short] = [1, 200].map((steps) => {
            const game = stage();
            const road = game.spline();
            for (const distance of markers) game.marker(road, distance);
            game.follower(road, { ease, duration, mode, speed, distance: start });
            const dt = (2.371 * duration) / steps;
            return Array.from({ length: steps }, (_, step) =>
              game.step(dt).map((event) => ({ ...event, time: event.time + step * dt })),
            ).flat();
          });
          expect(short).toEqual(
            long.map((event) => ({ ...event, time: expect.closeTo(event.time, 9) })),
          );
        },
      ),
      { numRuns: 60 },
    );
  });

  it("never meet a marker that they start on, whichever way they leave", () => {
    const smooth = fc.constantFrom("linear", "ease-in-out", "easeInQuad");
    fc.assert(
      fc.property(smooth, duration, place, (ease, duration, distance) => {
        const game = stage();
        const road = game.spline();
        game.marker(road, distance);
        for (const speed of [1, -1]) game.follower(road, { ease, duration, distance, speed });
        expect(types(game.step(duration)).sort()).toEqual(["end", "start"]);
      }),
      { numRuns: 200 },
    );
  });

  it("meet a marker that is added in front of them, and not one that is moved away", () => {
    const game = stage();
    const road = game.spline();
    const moved = game.marker(road, 40);
    const [quick, slow] = [4, 8].map((duration) => game.follower(road, { duration }));
    for (let step = 0; step < 4; step++) game.step(0.25);
    const added = game.marker(road, 30);
    game.PathMarker.distance[moved] = 5;
    const met = Array.from({ length: 12 }, (_, step) =>
      game.step(0.25).map(({ entity, marker, time }) => [entity, marker, 1 + step / 4 + time]),
    );
    expect(met.flat()).toEqual([
      [quick, added, expect.closeTo(1.2)],
      [slow, added, expect.closeTo(2.4)],
      [quick, undefined, 4],
    ]);
  });

  it("meet a marker at the right time after an edit has changed the length", () => {
    const game = stage();
    const [short, long] = [LINE.slice(0, 50), LINE].map((shape) => game.spline(shape));
    for (const spline of [short, long]) {
      game.marker(spline, 25);
      game.follower(spline, { duration: 1 });
    }
    expect(game.step(0.75).map(({ time }) => time)).toEqual([
      expect.closeTo(0.5),
      expect.closeTo(0.25),
    ]);
  });

  it("use what a function does now, when it is given to another follower", () => {
    const game = stage();
    const road = game.spline();
    game.marker(road, 25);
    let power = 1;
    const ease = (time) => time ** power;
    const times = [1, 2].map((each) => {
      power = each;
      game.follower(road, { duration: 1, ease });
      return game.step(1)[0].time;
    });
    expect(times).toEqual([expect.closeTo(0.25), expect.closeTo(0.5)]);
  });

  it("wait in a wave at the start, and carry on from a save", () => {
    const game = stage();
    const follower = game.follower(game.spline(), { duration: 2, distance: -100, offset: 3 });
    for (let step = 0; step < 4; step++) expect(game.step(0.25)).toEqual([]);
    expect([game.PathFollower.distance[follower], ...game.at(follower)]).toEqual([-50, 0, 3]);
    const copy = copyOf(game);
    for (const each of [game, copy]) expect(types(each.step(1.5))).toEqual(["enter"]);
    expect([game.at(follower), copy.at(copy.id(follower))]).toEqual([
      [25, 3],
      [25, 3],
    ]);
  });
});
