import { Easing, Group, Tween } from "@tweenjs/tween.js";
import { addEntity, createWorld, type World } from "bitecs";
import { gsap } from "gsap";
import { setupSplines, startTween, tweenSystem, type TweenOptions } from "../../index.ts";
import { seededRandom } from "../../src/core/random.ts";
import { garbagePerCall } from "../garbage.ts";
import { race, type Contestant } from "../race.ts";
import { printTable, ratio } from "../report.ts";

const DT = 1 / 60;
const CROWD = 100_000;
const SPRITES = 10_000;
const RACE = { rounds: 7, warmUp: 3 };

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

type Scene = (index: number) => Partial<TweenOptions>;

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
  const [ours, peer, tweenJsTime] = race(contestants, { ...RACE, items, burst: steady ? 3 : 1 });
  const garbage = steady ? garbagePerCall(contestants[0].run) : "";
  rows.push([title, ours, peer, ratio(peer / ours), tweenJsTime ?? "", garbage]);
  gsap.globalTimeline.clear();
}

function raceSteps(title: string, count: number, scene: Scene, ofObjects = false): void {
  const { world, entities } = worldOf(ofObjects ? 0 : count);
  startOurs(world, ofObjects ? points(count) : entities, scene);
  const { yoyo } = scene(0);
  const duration = (): number => scene(0).duration ?? longTime();
  startGsap(points(count), duration, yoyo);
  const contestants = [
    { name: "ours", run: () => void tweenSystem(world, DT) },
    { name: "GSAP", run: stepGsap },
  ];
  if (!yoyo) contestants.push({ name: "tween.js", run: tweenJs(points(count), longTime) });
  report(title, count, contestants);
}

function raceLifetimes(title: string, ofObjects: boolean, steps: number): void {
  const { world, entities } = worldOf(SPRITES);
  const targets = points(SPRITES);
  const seconds = (steps - 0.5) * DT;
  const playOut = (step: (dt: number) => unknown): void => {
    for (let count = 0; count < steps; count++) step(DT);
  };
  const ours = (): void => {
    for (const target of ofObjects ? targets : entities) {
      startTween(world, { target, to: somewhere(), duration: seconds, ease: "ease" });
    }
    playOut((dt) => tweenSystem(world, dt));
  };
  const peer = (): void => {
    startGsap(targets, () => seconds);
    playOut(stepGsap);
  };
  const contestants = [
    { name: "ours", run: ours },
    { name: "GSAP", run: peer },
    { name: "tween.js", run: () => playOut(tweenJs(targets, () => seconds)) },
  ];
  report(title, SPRITES, contestants, false);
}

const PAIRS = [
  { x: 900, y: 700 },
  { f64: 900, u8: 250 },
  { i16: -900, u32: 70_000 },
  { plain: 900, x: 700 },
] as Record<string, number>[];
const EASINGS = ["ease", "linear", "easeOutBack", "easeInOutQuad", "steps(8)", "easeOutBounce"];

for (const steps of [2, 30]) {
  raceLifetimes(`Starting 10,000 entity tweens that finish in ${steps} steps`, false, steps);
  raceLifetimes(`Starting 10,000 object tweens that finish in ${steps} steps`, true, steps);
}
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
  ["", "Ours", "GSAP", "Lead", "tween.js", "Our garbage a step, in bytes"],
  rows,
);
gsap.ticker.sleep();
