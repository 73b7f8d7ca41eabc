import { addEntity, removeEntity } from "bitecs";
import fc from "fast-check";
import { expect, it } from "vitest";
import { type TweenHandle, findTween, startSpring, stopTweens } from "../../../index.ts";
import { expectRefusal } from "../../support/refusal.ts";
import { eighths } from "./scenarios.ts";
import { createStage } from "./stage.ts";

const ACTS =
  "plain plain plain plain step step step from late spring stop finish reverse pause seek drop remove setter";
const act = fc.record({
  kind: fc.constantFrom(...ACTS.split(" ")),
  index: fc.nat(50),
  keys: fc.subarray(["x", "y"], { minLength: 1 }),
  time: fc.oneof(eighths(8, 1), fc.constantFrom(0.1, 0.3)),
  ease: fc.constantFrom("linear", "ease", "steps(2, start)"),
});

/** A `stagger`, even of 0, gives a tween its full records from the start. */
function playOut(acts, stagger: number | undefined) {
  const { world, tween, events, x, y } = createStage(256);
  const handles: TweenHandle[] = [];
  let onWrite: (() => void) | undefined;
  const createObject = () => {
    let value = 0;
    return {
      y: 0,
      get x() {
        return value;
      },
      set x(next) {
        value = next;
        // Only a last value is written at the same point of a step by both kinds.
        if (next === 77) onWrite?.();
      },
    };
  };
  const targets: any[] = [addEntity(world), addEntity(world), createObject(), createObject()];
  const seen = acts.map(({ kind, index, keys, time, ease }, count) => {
    const target = targets[index % 4];
    const to = Object.fromEntries(keys.map((key) => [key, index % 3 ? index : 77]));
    const options = { target, to, duration: time, ease, save: false, name: `t${count}` };
    const handle = handles[index % handles.length];
    if (kind === "plain") handles.push(tween({ ...options, stagger }));
    if (kind === "from") tween({ ...options, to: undefined, from: to });
    if (kind === "late") tween({ ...options, delay: time });
    if (kind === "spring") startSpring(world, { target, to, save: false });
    if (/stop|finish|reverse|pause/.test(kind)) handle?.[kind]();
    if (kind === "seek") handle?.seek(time);
    if (kind === "drop") stopTweens(world, target);
    if (kind === "setter") onWrite = () => stopTweens(world, target);
    if (kind === "remove") {
      if (index % 4 < 2) removeEntity(world, target);
      else target.destroyed = true;
      targets[index % 4] = index % 4 < 2 ? addEntity(world) : createObject();
    }
    return [
      kind === "step" && events(time),
      targets.map((each) => (typeof each === "number" ? [x[each], y[each]] : [each.x, each.y])),
      handles.map((each) => [each.active, findTween(world, each.name!) === each]),
    ];
  });
  return [seen, events(0), handles.map(({ time, endTime }) => [time, endTime])];
}

it("a plain tween gives the bits and events of one with full records, whatever befalls it", () => {
  fc.assert(
    fc.property(fc.array(act, { maxLength: 40, size: "max" }), (acts) => {
      expect(playOut(acts, undefined)).toEqual(playOut(acts, 0));
    }),
    { numRuns: 300 },
  );
});

it("a target that is frozen after one tween is refused the next", () => {
  const { tween, step } = createStage();
  const options = { target: { x: 0 }, to: { x: 1 }, duration: 1 };
  tween(options);
  step(1);
  Object.freeze(options.target);
  expectRefusal(() => tween(options), "read-only");
});
