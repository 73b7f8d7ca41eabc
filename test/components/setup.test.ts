import assert from "node:assert/strict";
import {
  addEntity,
  createEntityIndex,
  createWorld,
  getEntityComponents,
  removeEntity,
  resetWorld,
  withVersioning,
} from "bitecs";
import { describe, expect, it } from "vitest";
import {
  Spline,
  SplineAsset,
  addDolly,
  addFollower,
  addLink,
  addMarker,
  addSpline,
  addTrailer,
  dollySystem,
  findRoute,
  findSpline,
  followSystem,
  getSpline,
  positionAhead,
  refreshSpline,
  remainingDistance,
  setRoute,
  setSpline,
  setupSplines,
  snapDolly,
  splineComponents,
} from "../../index.ts";
import { LINE, SQUARE, column, stage } from "../support/stage.ts";
import { expectRefusal } from "../support/refusal.ts";

describe("setting up", () => {
  const flat = () => ({ x: column(), y: column() });

  it.each([
    [{ position: { ...flat(), z: column() } }, /up must be given/],
    [{ position: [{ x: 0, y: 0, z: 0 }] }, /up must be given/],
    [{ position: { x: column() } }, /position\.y is undefined/],
    [{ position: null }, /position is null/],
    [{ up: [0, 0, 0] }, /up has no length/],
    [{ angle: 3 }, /angle is 3/],
    [{ quaternion: flat() }, /quaternion\.z/],
    [{ capacity: -1 }, /capacity is -1/],
  ])("refuses bad options, and leaves the world free: %#", (options, message) => {
    const world = createWorld();
    expectRefusal(() => setupSplines(world, options), message);
    expect(setupSplines(world)).toBe(splineComponents(world));
  });

  it("refuses a second set-up, until the first is disposed", () => {
    const { world, dispose } = stage();
    expectRefusal(() => setupSplines(world), /already set up/);
    dispose();
    expectRefusal(() => followSystem(world, 1), /not set up/);
    expect(setupSplines(world)).toBe(splineComponents(world));
  });

  it("explains a world that was reset, or has versioned ids", () => {
    const { world } = stage();
    resetWorld(world);
    expectRefusal(() => followSystem(world, 1), /reset/);
    expect(setupSplines(world)).toBe(splineComponents(world));
    expectRefusal(
      () => setupSplines(createWorld(createEntityIndex(withVersioning(8)))),
      /versioned/,
    );
  });

  it("keeps two worlds apart", () => {
    const [one, two] = [stage(), stage()];
    const [first, second] = [one, two].map((game) => game.follower(game.spline(), { speed: 10 }));
    one.step(1);
    expect([one.at(first), two.at(second)]).toEqual([
      [10, 0],
      [0, 0],
    ]);
  });
});

describe("splines", () => {
  it("keeps ten numbers a point, apart from the source", () => {
    const game = stage();
    const shape = new Spline([
      { position: [1, 2, 3], tangentIn: [4, 5, 6], tangentOut: [7, 8, 9], roll: 0.5 },
      { position: [10, 0] },
    ]);
    const points = game.SplinePath.points[game.spline(shape)];
    expect(points).toEqual(
      Float64Array.of(1, 2, 3, 4, 5, 6, 7, 8, 9, 0.5, 10, 0, 0, 0, 0, 0, 0, 0, 0, 0),
    );
    points[0] = 99;
    expect(shape.evaluate(0).x).toBe(1);
  });

  it("finds a spline by its own name or its asset's, while it lives", () => {
    const { world, spline } = stage();
    const river = spline(new SplineAsset({ name: "river", points: LINE.points }));
    const road = spline(LINE, { name: "road" });
    expect(["river", "road", "rail"].map((name) => findSpline(world, name))).toEqual([
      river,
      road,
      undefined,
    ]);
    removeEntity(world, road);
    expect([findSpline(world, "road"), getSpline(world, road)]).toEqual([undefined, undefined]);
  });

  it("gives the same bits after an edit as after a fresh build", () => {
    const corners = Array.from({ length: 12 }, (_, at) => [at * 40, (at * at * 37) % 90]);
    const edits = [
      corners.with(5, [210, -40]),
      corners.toSpliced(3, 1),
      corners.toSpliced(8, 0, [300, 9]),
    ];
    const edited = stage();
    const spline = edited.spline(Spline.through(corners, { closed: true }));
    for (const positions of edits) {
      setSpline(edited.world, spline, Spline.through(positions, { closed: true }));
      const fresh = stage();
      const [ours, theirs] = [
        [edited, spline],
        [fresh, fresh.spline(Spline.through(positions, { closed: true }))],
      ].map(([game, track]) =>
        Array.from({ length: 300 }, (_, at) =>
          game.at(game.follower(track, { distance: at * 4.1 })),
        ),
      );
      expect(ours).toEqual(theirs);
    }
  });

  it("keeps the old shape when the points are bad", () => {
    const game = stage();
    const spline = game.spline();
    const follower = game.follower(spline, { speed: 10 });
    game.SplinePath.points[spline][11] = NaN;
    expectRefusal(() => refreshSpline(game.world, spline), /point 1 has y = NaN/);
    game.step(1);
    expect([getSpline(game.world, spline), game.at(follower)]).toEqual([LINE, [10, 0]]);
  });
});

describe("bad input changes nothing", () => {
  const game = stage();
  const { world } = game;
  const [spline, other] = [game.spline(), game.spline(SQUARE)];
  const follower = game.follower(spline, { speed: 1 });
  const wagon = game.make((id) => addTrailer(world, id, { leader: follower, gap: 1 }));
  const last = game.make((id) => addTrailer(world, id, { leader: wagon, gap: 1 }));
  const bare = addEntity(world);
  const snapshot = () =>
    structuredClone([
      game.saved.map((each) => ({ ...each })),
      game.position,
      getEntityComponents(world, bare).length,
    ]);

  it.each([
    [() => addSpline(world, 999, LINE), /entity is 999/],
    [
      () =>
        addSpline(world, bare, [
          [0, 0],
          [1, 1],
        ]),
      /a Spline or a SplineAsset/,
    ],
    [() => addSpline(world, bare, new SplineAsset()), /points/],
    [() => addSpline(world, bare, LINE, { frame: "down" }), /"up", "carried"/],
    [() => setSpline(world, bare, LINE), /addSpline/],
    [() => addFollower(world, bare), /options is undefined/],
    [
      () => addFollower(world, bare, { spline: follower }),
      /spline is \d+; it must be an entity with a spline/,
    ],
    [() => addFollower(world, bare, { spline, speed: NaN }), /speed is NaN/],
    [() => addFollower(world, follower, { spline, distance: "3" }), /distance is "3"/],
    [() => addFollower(world, bare, { spline, mode: "pingpong" }), /"pingPong"/],
    [() => addFollower(world, bare, { spline, seed: 0.5 }), /seed is 0.5/],
    [() => addFollower(world, bare, { spline, duration: -1 }), /duration is -1/],
    [() => addFollower(world, bare, { spline, ease: "ease" }), /duration is undefined/],
    [() => addFollower(world, bare, { spline, duration: 1, ease: "eas" }), /no easing named/],
    [() => addFollower(world, wagon, { spline }), /is a trailer/],
    [() => addMarker(world, bare, { spline, distance: NaN }), /distance is NaN/],
    [() => addLink(world, bare, { from: spline, to: bare }), /to is \d+/],
    [() => addLink(world, bare, { from: spline, to: other, weight: -1 }), /weight is -1/],
    [() => addTrailer(world, bare, { leader: bare, gap: 1 }), /lead itself/],
    [() => addTrailer(world, wagon, { leader: last, gap: 1 }), /lead itself/],
    [() => addTrailer(world, bare, { leader: spline, gap: 1 }), /a follower or a trailer/],
    [() => addTrailer(world, bare, { leader: follower, gap: -1 }), /gap is -1/],
    [() => addDolly(world, bare, { spline, damping: -1 }), /damping is -1/],
    [() => addDolly(world, bare, { spline, target: 999 }), /target is 999/],
    [() => snapDolly(world, bare), /addDolly/],
    [() => findRoute(world, spline, bare), /to is \d+/],
    [() => setRoute(world, follower, [other]), /own spline/],
    [() => setRoute(world, follower, [spline, other]), /no link leads/],
    [() => setRoute(world, follower, undefined), /findRoute/],
    [() => remainingDistance(world, bare), /addFollower/],
    [() => positionAhead(world, follower, -1), /seconds is -1/],
    [() => followSystem(world, -1), /dt is -1/],
    [() => followSystem(world, NaN), /dt is NaN/],
    [() => dollySystem(world, Infinity), /dt is Infinity/],
  ])("call %# names its fault, and changes nothing", (call, message) => {
    const before = snapshot();
    expectRefusal(call, message);
    assert.deepEqual(snapshot(), before);
  });

  it("names the user's array that is too short", () => {
    const short = stage({ angle: new Float32Array(2) });
    const track = short.spline();
    const entity = addEntity(short.world);
    expectRefusal(
      () => addFollower(short.world, entity, { spline: track }),
      "entity 2 does not fit angle, which holds 2; make that array longer.",
    );
    expect(getEntityComponents(short.world, entity)).toEqual([]);
  });
});
