import { readFileSync } from "node:fs";
import { addComponent, getAllEntities, query } from "bitecs";
import { expect, test } from "vitest";
import { Game, STEP } from "../../demo/scenes/tower-defence/game.ts";
import { type Level, homeLevel, importedLevel } from "../../demo/scenes/tower-defence/level.ts";
import * as rules from "../../demo/scenes/tower-defence/rules.ts";
import { State } from "../../demo/scenes/tower-defence/state.ts";
import { Spline, SplineAsset, addFollower, findSpline, linksFrom } from "../../index.ts";
import { hasRealFiles, realPaths } from "./real-paths.ts";

const [CANNON, FROST, GUST] = [0, 1, 2];
const UNHEARD = { say() {}, blast() {} };
const newGame = (level = homeLevel()) => new Game(State.fromLevel(level), UNHEARD);
const creepsOf = ({ state }: Game) => [...query(state.world, [state.Creep])];

function playFor(game: Game, seconds: number) {
  for (let time = 0; time < seconds; time += STEP) game.step();
}

function finishWave(game: Game, afterEachStep = () => {}) {
  game.sendWave();
  for (let step = 0; step < 300 / STEP && game.phase === "fighting"; step++) {
    game.step();
    afterEachStep();
  }
}

/** All that the player can see, with no ids. */
function sightOf(game: Game) {
  const { state, gold, lives, wave, gate, gateStrength } = game;
  const rows = (component: Record<string, number[]>) =>
    [...query(state.world, [component])]
      .map((entity) => [state.Position, component].flatMap(Object.values).map((of) => of[entity]))
      .map(String)
      .sort();
  const things = [state.Creep, state.Tower, state.Shot, state.Spikes].map(rows);
  return { gold, lives, wave, gate, gateStrength, things };
}

test("an undefended keep loses a life for each creep, and falls in the second wave", () => {
  const game = newGame();
  finishWave(game);
  expect(game.lives).toBe(rules.START.lives - rules.waveKinds(1).length);
  finishWave(game);
  expect([game.lives, game.phase]).toEqual([0, "lost"]);
});

test("a player who keeps building wins, and one who stops at two towers loses", () => {
  // prettier-ignore
  const sites = [
    [CANNON, 240, 285], [CANNON, 240, 435], [CANNON, 330, 148], [FROST, 310, 285],
    [CANNON, 240, 592], [CANNON, 635, 200], [CANNON, 470, 285], [FROST, 310, 435],
  ];
  const outcome = (purchases: number[][]) => {
    const game = newGame();
    const shop = () => {
      if (game.gate === "open") game.toggleGate();
      if (purchases.length === 0 || game.gold < rules.TOWERS[purchases[0][0]].price) return;
      const [kind, x, y] = purchases.shift()!;
      game.build(kind, { x, y });
    };
    for (let wave = 0; wave < rules.LAST_WAVE; wave++) finishWave(game, shop);
    return game.phase;
  };
  expect(outcome([...sites, ...sites, ...sites])).toBe("won");
  expect(outcome(sites.slice(0, 2))).toBe("lost");
});

test("a shut gate sends creeps by the detour until it breaks, and is mended after the wave", () => {
  const game = newGame();
  const { world, Player, splines } = game.state;
  const [player] = query(world, [Player]);
  Player.wave[player] = 5;
  Player.lives[player] = 100;
  game.toggleGate();
  const roads = new Map<number, number>();
  const gates = new Set<string>();
  const [shortcut, detour] = ["shortcut", "detour"].map((name) => findSpline(world, name));
  finishWave(game, () => {
    gates.add(game.gate);
    for (const creep of creepsOf(game)) {
      const road = splines.PathFollower.spline[creep];
      if (road === shortcut || road === detour) roads.set(creep, road);
    }
  });
  const taken = [...roads.values()];
  expect(new Set(taken.slice(0, rules.GATE_STRENGTH))).toEqual(new Set([detour]));
  expect(taken.slice(rules.GATE_STRENGTH)).toContain(shortcut);
  expect([...gates]).toEqual(["shut", "broken", "open"]);
});

test("a cannon hits the creep with the least way left, though others are nearer or further on", () => {
  const game = newGame();
  const { state } = game;
  const creepOn = (road: string, distance: number) => {
    const creep = state.spawn([state.Creep, { kind: 1, health: 100 }]);
    const spline = findSpline(state.world, road)!;
    addFollower(state.world, creep, { spline, distance, speed: rules.CREEPS[1].pace });
    addComponent(state.world, creep, state.Marching);
    return creep;
  };
  const creeps = [creepOn("detour", 120), creepOn("shortcut", 100), creepOn("detour", 170)];
  game.build(CANNON, { x: 240, y: 420 });
  playFor(game, rules.FLIGHT_TIME + 0.1);
  const { damage, blast } = rules.TOWERS[CANNON];
  expect(rules.CREEPS[1].pace * rules.FLIGHT_TIME, "the lead needed").toBeGreaterThan(2 * blast);
  expect(creeps.map((creep) => 100 - state.Creep.health[creep])).toEqual([0, damage, 0]);
});

test("frost slows a creep without adding up, and it thaws to its own pace", () => {
  const game = newGame();
  game.build(FROST, { x: 200, y: 148 });
  game.sendWave();
  const [first] = creepsOf(game);
  game.state.Creep.health[first] = 1000;
  const speeds = Array.from({ length: 22 / STEP }, () => {
    game.step();
    return game.state.splines.PathFollower.speed[first];
  });
  const { pace } = rules.CREEPS[0];
  expect(Math.min(...speeds)).toBe(pace * rules.TOWERS[FROST].slowsTo);
  expect(speeds.at(-1)).toBe(pace);
});

test("a gust knocks a creep back through the join, on to the road that it came by", () => {
  const game = newGame();
  const { world, Creep, splines } = game.state;
  const { spline, distance } = splines.PathFollower;
  const [detour, homeStretch] = ["detour", "homeStretch"].map((name) => findSpline(world, name));
  game.toggleGate();
  game.sendWave();
  const [first] = creepsOf(game);
  Creep.health[first] = 1000;
  while (spline[first] !== homeStretch) game.step();
  game.build(GUST, { x: 70, y: 620 });
  while (Creep.health[first] === 1000) game.step();
  const walked = rules.CREEPS[0].pace * rules.FLIGHT_TIME;
  const back = game.level.detour.length - distance[first];
  expect(spline[first]).toBe(detour);
  expect(Math.abs(back - (rules.TOWERS[GUST].push! - walked))).toBeLessThan(4);
});

test("a slime that dies becomes two halves, side by side where it was", () => {
  const game = newGame();
  const { world, Creep, Player, splines } = game.state;
  const { distance, offset } = splines.PathFollower;
  Player.wave[query(world, [Player])[0]] = 1;
  game.sendWave();
  playFor(game, 5);
  const slime = creepsOf(game).find((creep) => Creep.kind[creep] === 3)!;
  const there = expect.closeTo(distance[slime] + rules.CREEPS[3].pace * STEP, 9);
  Creep.health[slime] = 0;
  game.step();
  const halves = creepsOf(game).filter((creep) => Creep.kind[creep] === 4);
  expect(halves.map((half) => distance[half])).toEqual([there, there]);
  expect(offset[halves[0]]).toBe(-offset[halves[1]]);
});

// Each was saved 5 s into the first wave. The first release played its own out to the same end.
test.each([1, 2])("a game that was saved in version %i opens whole", (version) => {
  const file = readFileSync(new URL(`../fixtures/tower-defence-${version}.bin`, import.meta.url));
  const game = new Game(State.fromSnapshot(new Uint8Array(file).buffer), UNHEARD);
  expect([game.gold, game.lives, game.wave, game.creepCount, game.gate]).toEqual([
    15,
    10,
    1,
    5,
    "shut",
  ]);
  expect(sightOf(game).things.map(({ length }) => length)).toMatchObject({ 1: 2, 3: 1 });
  finishWave(game);
  expect([game.gold, game.lives, game.phase]).toEqual([60, 10, "building"]);
});

test("no tower is built on a road, a building or the forest, or with too little gold", () => {
  const game = newGame();
  for (const at of [
    { x: 150, y: 450 },
    { x: 745, y: 670 },
    { x: -60, y: 300 },
  ])
    game.build(CANNON, at);
  expect(game.gold).toBe(rules.START.gold);
  for (const x of [240, 300, 360]) game.build(CANNON, { x, y: 435 });
  expect(query(game.state.world, [game.state.Tower]).length).toBe(2);
  expect(game.gold).toBe(rules.START.gold - 2 * rules.TOWERS[CANNON].price);
});

test("spikes hurt as many creeps as they have charges", () => {
  const game = newGame();
  game.laySpikes({ x: 200, y: 90 });
  game.sendWave();
  playFor(game, 9);
  const { health } = rules.CREEPS[0];
  const hurt = creepsOf(game).filter((creep) => game.state.Creep.health[creep] < health);
  expect(hurt.length).toBe(rules.SPIKES.charges);
  expect(query(game.state.world, [game.state.Spikes]).length).toBe(0);
});

/** A grunt too tough to die, that walks from a place. */
function gruntOn({ state }: Game, road: string, distance: number) {
  const creep = state.spawn([state.Creep, { kind: 0, health: 1000 }]);
  const spline = findSpline(state.world, road)!;
  addFollower(state.world, creep, {
    spline,
    distance,
    speed: rules.CREEPS[0].pace,
    history: Infinity,
  });
  return creep;
}

// The roads fork at y = 295, and meet again at y = 580.
test.each([280, 295, 300, 318, 545, 570, 580, 595])(
  "spikes on shared paving at y = %i hurt and slow a creep once, whichever road it takes",
  (y) => {
    for (const closedLink of [0, 1]) {
      const outcomeOf = (hasSpikes: boolean) => {
        const game = newGame();
        const { world, Creep, splines } = game.state;
        const links = linksFrom(world, findSpline(world, "approach")!);
        splines.PathLink.weight[links[closedLink]] = 0;
        if (hasSpikes) game.laySpikes({ x: 150, y });
        const creep = gruntOn(game, "approach", game.level.approach.length - 80);
        let steps = 0;
        for (; !(game.state.Position.y[creep] > 640); steps++) game.step();
        return { steps, damage: 1000 - Creep.health[creep] };
      };
      const [plain, spiked] = [outcomeOf(false), outcomeOf(true)];
      expect(spiked.damage).toBe(rules.SPIKES.damage);
      expect(spiked.steps).toBeGreaterThan(plain.steps + 15);
    }
  },
);

test("the roads under one plate share its charges, also after a load, and it leaves nothing behind", () => {
  const first = newGame();
  const entityCount = getAllEntities(first.state.world).length;
  first.laySpikes({ x: 150, y: 545 });
  const game = new Game(State.fromSnapshot(first.state.snapshot()), UNHEARD);
  const creeps = (["shortcut", "detour"] as const).flatMap((road) =>
    Array.from({ length: 5 }, () => gruntOn(game, road, game.level[road].length - 90)),
  );
  playFor(game, 2);
  const damage = creeps.reduce((sum, creep) => sum + 1000 - game.state.Creep.health[creep], 0);
  expect(damage).toBe(rules.SPIKES.charges * rules.SPIKES.damage);
  expect(getAllEntities(game.state.world).length).toBe(entityCount + creeps.length);
});

test("a creep that is past the fork stands at a shut gate until it opens, also after a load", () => {
  const first = newGame();
  gruntOn(first, "shortcut", 5);
  first.toggleGate();
  playFor(first, 2);
  const game = new Game(State.fromSnapshot(first.state.snapshot()), UNHEARD);
  const pastGate = () => game.state.Position.y[creepsOf(game)[0]] - game.gateFrame.position.y;
  playFor(game, 3);
  expect(pastGate()).toBeCloseTo(-20);
  game.toggleGate();
  playFor(game, 1);
  expect(pastGate()).toBeGreaterThan(40);
});

test("creeps that stand at the gate batter it down", () => {
  const game = newGame();
  const distance = game.gateFrame.position.y - 295 - 10;
  const creeps = [0, 0].map(() => gruntOn(game, "shortcut", distance));
  game.toggleGate();
  playFor(game, rules.GATE_STRENGTH / rules.BATTERING / creeps.length - 0.1);
  expect(game.gate).toBe("shut");
  playFor(game, 1);
  expect(game.gate).toBe("broken");
  expect(game.state.Position.y[creeps[0]]).toBeGreaterThan(game.gateFrame.position.y);
});

test("a gust knocks no creep back through a shut gate", () => {
  const game = newGame();
  const { y } = game.gateFrame.position;
  const creep = gruntOn(game, "shortcut", y - 295 + 1);
  game.toggleGate();
  game.build(GUST, { x: 80, y: y + 30 });
  while (game.state.Creep.health[creep] === 1000) game.step();
  expect(game.state.Position.y[creep]).toBeGreaterThan(y);
  expect(game.state.Position.y[creep]).toBeLessThan(y + 21);
});

test("a tap on a tower upgrades it, one on the grass beside it does nothing, and one further off builds", () => {
  const outcomes = [10, 35, 50].map((gap) => {
    const game = newGame();
    const { world, Tower } = game.state;
    game.build(CANNON, { x: 300, y: 435 });
    const move = game.moveAt(FROST, { x: 300 + gap, y: 435 });
    game.play(move);
    return [move.type, [...query(world, [Tower])].map((tower) => Tower.level[tower]), game.gold];
  });
  expect(outcomes).toEqual([
    ["upgrade", [2], 20],
    ["refused", [1], 70],
    ["build", [1, 1], 10],
  ]);
});

test.each([0.5, 4.2, 7.7, 12])("a game saved %f s into a wave carries on the same", (seconds) => {
  const game = newGame();
  game.build(CANNON, { x: 240, y: 285 });
  game.build(CANNON, { x: 240, y: 435 });
  finishWave(game);
  game.build(FROST, { x: 330, y: 148 });
  game.laySpikes({ x: 150, y: 450 });
  game.sendWave();
  playFor(game, seconds);
  const loaded = new Game(State.fromSnapshot(game.state.snapshot()), UNHEARD);
  for (let second = 0; second < 60; second++) {
    expect(sightOf(loaded)).toEqual(sightOf(game));
    for (const each of [game, loaded]) {
      each.sendWave();
      playFor(each, 1);
    }
  }
  expect(game.wave).toBeGreaterThan(2);
});

function expectPlayable(level: Level, name: string) {
  const { approach, shortcut, detour, homeStretch } = level;
  for (const way of [shortcut, detour]) {
    expect(approach.distanceTo(way.evaluate(0)), name).toBeLessThan(1e-6);
    expect(homeStretch.distanceTo(way.evaluate(way.maxParameter)), name).toBeLessThan(1e-6);
  }
  const buildings = [approach.evaluate(0), homeStretch.evaluate(homeStretch.maxParameter)];
  for (const building of buildings) {
    expect(shortcut.distanceTo(building), `${name} hides its gate`).toBeGreaterThan(45);
  }
  const game = newGame(level);
  finishWave(game);
  expect(game.lives, name).toBe(rules.START.lives - rules.waveKinds(1).length);
}

test("a straight line and a circle each become a level with a fork", () => {
  const line = Spline.polyline([
    [0, 0],
    [5, 0],
  ]);
  for (const path of [line, Spline.ellipse({ center: [0, 0], radiusX: 1e6 })]) {
    expectPlayable(importedLevel([SplineAsset.from(path)], "path.svg"), "path.svg");
  }
});

test.skipIf(!hasRealFiles)("so does every sample file", () => {
  for (const { name, assets } of realPaths()) expectPlayable(importedLevel(assets, name), name);
});
