/* Random tweens and timelines that fight over a few fields. */
import fc from "fast-check";
import type { TweenHandle } from "../../../index.ts";
import type { Options, Stage } from "./stage.ts";

export const TARGETS = 3;

/** Eighths of a second add up with no rounding, and often land on the same instant. */
export const eighths = (most: number, least = 0) =>
  fc.integer({ min: least, max: most }).map((count) => count / 8);

const optional = <T>(value: fc.Arbitrary<T>) => fc.option(value, { nil: undefined, freq: 2 });
const value = fc.integer({ min: -1000, max: 1000 }).map((count) => count / 10);
const values = fc.dictionary(fc.constantFrom("x", "y", "alpha", "level"), value, { minKeys: 1 });
const ends = fc.oneof(
  fc.record({ to: values }),
  fc.record({ by: values }),
  fc.record({ from: values }),
  fc.record({ from: values, to: values }),
  fc.record({ from: values, by: values }),
);

export function scenarios(time: (most: number) => fc.Arbitrary<number> = eighths) {
  const repeats = {
    delay: optional(time(8)),
    repeat: optional(fc.nat(2)),
    repeatDelay: optional(time(3)),
    yoyo: fc.boolean(),
  };
  const step = fc
    .tuple(
      ends,
      fc.record({
        ...repeats,
        targets: fc.uniqueArray(fc.nat(TARGETS - 1), { minLength: 1 }),
        duration: time(12),
        stagger: optional(time(4)),
        at: optional(time(16)),
        ease: fc.constantFrom("linear", "ease", "easeOutBack", "spring", "easeInOutQuad"),
      }),
    )
    .map(([fields, timing]) => ({ ...fields, ...timing }));
  const entry = fc.oneof(step, fc.array(step, { maxLength: 2 }));
  return fc.oneof(
    fc.record({ step }),
    fc.record({ steps: fc.array(entry, { maxLength: 3 }), options: fc.record(repeats) }),
  );
}

export type Scenario = ReturnType<typeof scenarios> extends fc.Arbitrary<infer T> ? T : never;

export function play(stage: Stage, entities: number[], scenario: Scenario, name = ""): TweenHandle {
  const aim = ({ targets, ...step }: Options & { targets: number[] }): Options => ({
    ...step,
    target: targets.map((index) => entities[index]),
  });
  if ("step" in scenario) return stage.tween({ ...aim(scenario.step), name });
  const steps = scenario.steps.map((entry) => (Array.isArray(entry) ? entry.map(aim) : aim(entry)));
  return stage.timeline(steps, { ...scenario.options, name });
}

export function fieldsOf({ x, y, alpha, level }: Stage, entities: number[]): number[] {
  return entities.flatMap((entity) => [x[entity], y[entity], alpha[entity], level[entity]]);
}
