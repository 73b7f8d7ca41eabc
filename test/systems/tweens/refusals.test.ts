import { addEntity, createWorld } from "bitecs";
import { describe, expect, it } from "vitest";
import { SplineError, startTimeline, startTween, stopTweens, tweenSystem } from "../../../index.ts";
import { createStage } from "./stage.ts";

const sprite = () => ({
  x: 0,
  rotation: 0,
  lost: NaN,
  label: "play",
  scale: { x: 1, y: 1 },
  size: { width: 1, height: 1 },
  get width() {
    return 1;
  },
});
const onSprite = (path: string) => ({ target: sprite(), from: { x: 5 }, to: { [path]: 1 } });

const REFUSED: [string, object, string | RegExp][] = [
  ["an unknown easing", { ease: "easeOutQaud" }, 'Did you mean "easeOutQuad"?'],
  ["an unknown channel", { to: { alhpa: 1 } }, 'Did you mean "alpha"?'],
  ["a channel named like a built-in", { to: { toString: 1 } }, "no channel named"],
  ["an axis that the world lacks", { to: { z: 1 } }, "add it to position"],
  ["the speed of what is no follower", { to: { speed: 1 } }, "call addFollower"],
  ["an unknown property", onSprite("rotaton"), 'Did you mean "rotation"?'],
  ["an unknown first part of a path", onSprite("scael.x"), 'Did you mean "scale.x"?'],
  ["an unknown last part of a path", onSprite("scale.yy"), 'Did you mean "scale.y"?'],
  ["a property that is an object", onSprite("size"), 'a path like "size.width"'],
  ["a property that is text", onSprite("label"), "only numbers"],
  ["a path through a number", onSprite("x.y"), "must be an object"],
  ["a path through a function", onSprite("toString.length"), "must be an object"],
  ["a property that is NaN", onSprite("lost"), '"lost" is NaN'],
  ["a property with no setter", onSprite("width"), "read-only"],
  ["a frozen object", { target: Object.freeze({ x: 0 }) }, "read-only"],
  ["a path through __proto__", onSprite("__proto__.x"), "prototype"],
  ["a path to __proto__", onSprite("scale.__proto__"), "prototype"],
  ["a path through constructor", onSprite("constructor.length"), "prototype"],
  ["a NaN end", { to: { x: NaN } }, "to.x is NaN"],
  ["an infinite start", { from: { x: Infinity } }, "from.x is Infinity"],
  ["a change too large to hold", { from: { x: -1e308 }, to: { x: 1e308 } }, "the change in"],
  ...[{ to: { y: -1e308 } }, { from: { y: -1e308 } }, { by: { y: 1e308 } }].map(
    (end): [string, object, string] => [
      `a change too large to hold, with only ${Object.keys(end)[0]} given`,
      { target: { y: 1e308 }, from: undefined, to: undefined, ...end },
      "the change in",
    ],
  ),
  ["a string for a number", { to: { x: "+=5" } }, 'to.x is "+=5"'],
  ["nested values", { to: { scale: { x: 1 } } }, 'a path like "scale.x"'],
  ["null for values", { to: null }, "to is null"],
  ["no field", { from: undefined, to: {} }, "names no field"],
  ["both to and by", { by: { x: 1 } }, "both to and by"],
  ["no duration", { duration: undefined }, "duration is undefined"],
  ...["duration", "delay", "repeat", "repeatDelay", "stagger", "clock"].flatMap((option) =>
    [-1, NaN, "1"].map((value): [string, object, string] => [
      `${option} of ${JSON.stringify(String(value))}`,
      { [option]: value },
      `${option} is `,
    ]),
  ),
  ["half a repeat", { repeat: 0.5 }, "repeat is 0.5"],
  ["a yoyo that is no boolean", { yoyo: "yes" }, "true or false"],
  ["a name that is no string", { name: 3 }, "name is 3"],
  ["an unknown blend", { blend: { x: "colour" } }, 'Did you mean "color"?'],
  ["a blend for an unknown field", { blend: { angel: "shortest" } }, 'Did you mean "angle"?'],
  ["half a colour", { to: { tint: 0.5 }, blend: { tint: "color" } }, "the color to.tint"],
  ["adding colours", { by: { tint: 1 }, blend: { tint: "color" } }, "is a color"],
  ["no target", { target: undefined }, "an entity or an object"],
  ["a target that does not exist", { target: 40 }, "a living entity"],
  ["one bad target among good ones", { target: [1, null] }, "one target is null"],
];

describe("starting a tween", () => {
  it.each(REFUSED)("refuses %s, and changes nothing", (_, fault, message) => {
    const { tween, timeline, trace, entityCount } = createStage();
    const running = tween({ to: { x: 8 }, duration: 1 });
    const good = { from: { x: 5 }, to: { x: 1 }, duration: 1 };
    const options: any = { ...good, ...fault };
    expect(() => tween(options)).toThrow(SplineError);
    expect(() => tween(options)).toThrow(message);
    if (!("name" in fault)) expect(() => timeline([good, options])).toThrow(/^in step 1 /);
    expect([running.active, entityCount(), trace(0.5)]).toEqual([true, 2, [4]]);
    expect(options.target?.x ?? 0).toBe(0);
  });

  it("refuses an entity that a typed array is too short for", () => {
    const { world, tween } = createStage(2);
    const options = { target: addEntity(world), to: { x: 1 }, duration: 1 };
    expect(() => tween(options)).toThrow("entity 2 does not fit position.x, which holds 2");
  });
});

it("refuses arguments of the wrong shape", () => {
  const { world, entity } = createStage();
  const step = { target: entity, to: { x: 1 }, duration: 1 };
  const calls = [
    () => startTween(createWorld(), step),
    () => startTween(world, undefined as any),
    () => startTimeline(world, step as any),
    () => startTimeline(world, [null as any]),
    () => startTimeline(world, [[[step]]] as any),
    () => startTimeline(world, [{ ...step, at: -1 }]),
    () => startTimeline(world, [step], null as any),
    () => stopTweens(world, undefined as any),
    () => tweenSystem(world, 1, 0.5),
    ...[-1, NaN, Infinity, undefined].map((dt) => () => tweenSystem(world, dt as any)),
  ];
  for (const call of calls) expect(call).toThrow(SplineError);
});
