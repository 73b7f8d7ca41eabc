/* `ONLY=regex` runs the rows whose titles match. */
import { Easing, Group, Tween } from "@tweenjs/tween.js";
import { animate } from "animejs";
import { addEntity, createWorld, type World } from "bitecs";
import { gsap } from "gsap";
import { MotionPathPlugin } from "gsap/MotionPathPlugin.js";
import { Spline, type TweenSpec, setupSplines, startTween, tweenSystem } from "../../index.ts";
import { seededRandom } from "../../src/core/random.ts";
import { garbagePerCall } from "../garbage.ts";
import { race, type Contestant } from "../race.ts";
import { printTable, ratio } from "../report.ts";

const DT = 1 / 60;
const CROWD = 100_000;
const SPRITES = 10_000;
const RACE = { rounds: 15, warmUp: 5 };
const ONLY = new RegExp(process.env.ONLY ?? "");

const random = seededRandom(5);

class Point {
  x = 1000 * random();
  y = 1000 * random();
}

const somewhere = (): { x: number; y: number } => ({ x: 1000 * random(), y: 1000 * random() });
const points = (count: number): Point[] => Array.from({ length: count }, () => new Point());

/** Longer than any race. No two are alike, so no tween can reuse another's easing. */
const longTime = (): number => 5 + random();

// The peers get their own cubic ease-out, which costs them less than a true "ease" would.
let gsapTime = 0;
gsap.ticker.remove(gsap.updateRoot);
// Without `headless`, GSAP waits for a window before it takes the plugin.
gsap.registerPlugin(Object.assign(MotionPathPlugin, { headless: true }));
gsap.defaults({ ease: "power2.out" });
const stepGsap = (dt = DT): void => gsap.updateRoot((gsapTime += dt));

/** The options are plain literals, because GSAP starts far more slowly from a spread object. */
function startGsap(targets: readonly Point[], seconds: () => number, yoyo = false): void {
  for (const target of targets) {
    const { x, y } = somewhere();
    const duration = seconds();
    gsap.to(target, yoyo ? { x, y, duration, yoyo, repeat: -1 } : { x, y, duration });
  }
}

function tweenJs(targets: readonly Point[], seconds: () => number): (dt?: number) => void {
  const group = new Group();
  let time = 0;
  for (const target of targets) {
    group.add(new Tween(target).to(somewhere(), seconds()).easing(Easing.Cubic.Out).start(0));
  }
  return (dt = DT) => group.update((time += dt), false);
}

/** Its engine reads the host's clock, so each animation is moved by hand. */
function animeJs(
  targets: readonly Point[],
  seconds: () => number,
  onUpdate?: () => void,
): (dt?: number) => void {
  const animations = targets.map((target) => {
    const { x, y } = somewhere();
    const duration = 1000 * seconds();
    const options = { x, y, duration, ease: "outCubic", autoplay: false };
    return animate(target, onUpdate ? { ...options, onUpdate } : options);
  });
  let time = 0;
  return (dt = DT) => {
    time += 1000 * dt;
    for (const animation of animations) animation.seek(time);
  };
}

/** A world with six kinds of array, of which a scene may use any. */
function worldOf(count: number): { world: World; entities: number[] } {
  const world = createWorld();
  const size = count + 1;
  setupSplines(world, {
    position: { x: new Float32Array(size), y: new Float32Array(size) },
    channels: {
      f64: new Float64Array(size),
      u8: new Uint8Array(size),
      i16: new Int16Array(size),
      u32: new Uint32Array(size),
      plain: Array.from({ length: size }, () => 0.5),
    },
  });
  return { world, entities: Array.from({ length: count }, () => addEntity(world)) };
}

type Scene = (index: number) => Partial<TweenSpec>;

function startOurs(world: World, targets: readonly (number | Point)[], scene: Scene): void {
  targets.forEach((target, index) => {
    startTween(world, {
      target,
      to: somewhere(),
      duration: longTime(),
      ease: "ease",
      ...scene(index),
    });
  });
}

const rows: (string | number)[][] = [];

function report(title: string, items: number, contestants: Contestant[], steady = true): void {
  // The first round of a turn pays to collect the garbage of the turn before, so a turn has several.
  const options = { ...RACE, items, burst: items < CROWD ? 5 : 3 };
  const [ours, peer] = race(contestants.slice(0, 2), options);
  const [animeTime, tweenJsTime] = race(contestants.slice(2), options);
  const garbage = steady ? garbagePerCall(contestants[0].run) : "";
  rows.push([title, ours, peer, ratio(peer / ours), animeTime ?? "", tweenJsTime ?? "", garbage]);
  gsap.globalTimeline.clear();
}

function raceSteps(title: string, count: number, scene: Scene, ofObjects = false): void {
  if (!ONLY.test(title)) return;
  const { world, entities } = worldOf(ofObjects ? 0 : count);
  startOurs(world, ofObjects ? points(count) : entities, scene);
  const { yoyo } = scene(0);
  const duration = (): number => scene(0).duration ?? longTime();
  startGsap(points(count), duration, yoyo);
  const contestants = [
    { name: "ours", run: () => void tweenSystem(world, DT) },
    { name: "GSAP", run: stepGsap },
  ];
  if (!yoyo) {
    contestants.push(
      { name: "anime.js", run: animeJs(points(count), longTime) },
      { name: "tween.js", run: tweenJs(points(count), longTime) },
    );
  }
  report(title, count, contestants);
}

function raceUpdates(title: string, count: number): void {
  if (!ONLY.test(title)) return;
  const { world } = worldOf(0);
  let updates = 0;
  const onUpdate = (): number => updates++;
  startOurs(world, points(count), () => ({ onUpdate }));
  for (const target of points(count)) {
    const { x, y } = somewhere();
    gsap.to(target, { x, y, duration: longTime(), onUpdate });
  }
  report(title, count, [
    { name: "ours", run: () => void tweenSystem(world, DT) },
    { name: "GSAP", run: stepGsap },
    { name: "anime.js", run: animeJs(points(count), longTime, onUpdate) },
  ]);
}

function racePaths(title: string, count: number, autoRotate: boolean): void {
  if (!ONLY.test(title)) return;
  const { world } = worldOf(0);
  const controls = Array.from({ length: 25 }, somewhere);
  const motionPath = { spline: Spline.fromBezier(controls), autoRotate };
  const sprite = (): object => ({ x: 0.5, y: 0.5, rotation: 0.5 });
  for (let index = 0; index < count; index++) {
    startTween(world, { target: sprite(), motionPath, duration: longTime(), ease: "power2.out" });
    if (index >= SPRITES) continue;
    gsap.to(sprite(), {
      motionPath: {
        path: controls,
        type: "cubic",
        autoRotate,
        useRadians: true,
        fromCurrent: false,
      },
      duration: longTime(),
    });
  }
  // GSAP measures the path for each tween, and 100,000 of those overflow a heap of 4 GB. It repeats its 10,000.
  const stepAll = (): void => {
    for (let done = 0; done < count; done += SPRITES) stepGsap((DT * SPRITES) / count);
  };
  report(title, count, [
    { name: "ours", run: () => void tweenSystem(world, DT) },
    { name: "GSAP", run: stepAll },
  ]);
}

type Kind = "objects" | "entities" | "entities with save: false";

function raceLifetimes(kind: Kind, count: number, steps: number): void {
  const title = `The whole life of ${count.toLocaleString("en")} tweens of ${kind}, over ${steps} steps`;
  if (!ONLY.test(title)) return;
  const { world, entities } = worldOf(count);
  // Each library marks its targets in its own way, so none shares them.
  const [targets, gsapTargets, animeTargets, tweenJsTargets] = [0, 1, 2, 3].map(() =>
    points(count),
  );
  const save = kind === "entities";
  const seconds = (steps - 0.5) * DT;
  const playOut = (step: (dt: number) => unknown): void => {
    for (let done = 0; done < steps; done++) step(DT);
  };
  const ours = (): void => {
    for (const target of kind === "objects" ? targets : entities) {
      startTween(world, { target, to: somewhere(), duration: seconds, ease: "ease", save });
    }
    playOut((dt) => tweenSystem(world, dt));
  };
  const peer = (): void => {
    startGsap(gsapTargets, () => seconds);
    playOut(stepGsap);
  };
  const contestants = [
    { name: "ours", run: ours },
    { name: "GSAP", run: peer },
    { name: "anime.js", run: () => playOut(animeJs(animeTargets, () => seconds)) },
    { name: "tween.js", run: () => playOut(tweenJs(tweenJsTargets, () => seconds)) },
  ];
  report(title, count, contestants, false);
}

const PAIRS = [
  { x: 900, y: 700 },
  { f64: 900, u8: 250 },
  { i16: -900, u32: 70_000 },
  { plain: 900, x: 700 },
] as Record<string, number>[];
const EASINGS = ["ease", "linear", "easeOutBack", "easeInOutQuad", "steps(8)", "easeOutBounce"];

for (const kind of ["objects", "entities with save: false", "entities"] as const) {
  raceLifetimes(kind, SPRITES, 2);
  raceLifetimes(kind, SPRITES, 30);
  if (kind !== "entities") raceLifetimes(kind, CROWD, 2);
}
for (const count of [SPRITES, CROWD]) {
  const many = `${count.toLocaleString("en")} objects`;
  raceUpdates(`${many} with onUpdate`, count);
  racePaths(`${many} on a motionPath`, count, false);
}
racePaths("10,000 objects on a motionPath, with autoRotate", SPRITES, true);
raceSteps("10,000 object tweens of x and y", SPRITES, () => ({}), true);
raceSteps('100,000 entity tweens of x and y, with "ease"', CROWD, () => ({}));
raceSteps("The same, over six array types", CROWD, (index) => ({ to: PAIRS[index % 4] }));
raceSteps("The same, over six easings", CROWD, (index) => ({ ease: EASINGS[index % 6] }));
raceSteps("The same, as endless yoyos of 0.5 to 1.5 s", CROWD, () => ({
  duration: 0.5 + random(),
  repeat: Infinity,
  yoyo: true,
}));
printTable(
  "Tweens, in nanoseconds a tween",
  ["", "Ours", "GSAP", "Lead", "anime.js", "tween.js", "Our garbage a step, in bytes"],
  rows,
);
gsap.ticker.sleep();
