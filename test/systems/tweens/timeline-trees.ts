/* Random timelines with labels, positions, nesting, staggers and keyframes, for us and for GSAP. */
import fc from "fast-check";
import { eighths } from "./scenarios.ts";

export const TARGETS = 4;
export const FIELDS = Array.from({ length: 40 }, (_, index) => `f${index}`).concat("chain");

const optional = <T>(value: fc.Arbitrary<T>) => fc.option(value, { nil: undefined, freq: 2 });
const value = fc.integer({ min: -100, max: 100 });
const ease = fc.constantFrom("none", "power2.out", "power1.inOut", "power3.in", "bounce.out");
const repeats = {
  delay: optional(eighths(4)),
  repeat: optional(fc.nat(2)),
  repeatDelay: optional(eighths(3)),
  yoyo: fc.boolean(),
};
const at = optional(
  fc.oneof(
    eighths(16),
    fc.constantFrom("<", ">", "+=0.25", "-=0.125", "<0.125", ">-0.125", "<+=0.5", ">+=0.25"),
    fc.constantFrom("L", "L+=0.375", "L-=0.125"),
  ),
);
const step = fc.record({
  kind: fc.constantFrom("to", "to", "fromTo", "keyframes", "byIndex"),
  values: fc.array(value, { minLength: 2, maxLength: 4 }),
  count: fc.integer({ min: 1, max: TARGETS }),
  duration: eighths(10, 1),
  ease: optional(ease),
  easeEach: optional(ease),
  stagger: optional(
    fc.record({
      each: eighths(3, 1),
      from: fc.constantFrom("start", "end", "center", "edges", 1, 2),
    }),
  ),
  at,
  ...repeats,
});
const { entry } = fc.letrec<{ entry: any }>((tie) => ({
  entry: fc.oneof(
    { maxDepth: 3 },
    { arbitrary: step, weight: 4 },
    fc.record({ kind: fc.constantFrom("label", "call"), at }),
    fc.record({
      kind: fc.constant("nest"),
      first: step,
      rest: fc.array(tie("entry"), { maxLength: 2 }),
      defaultEase: optional(ease),
      at,
      ...repeats,
    }),
  ),
}));

export const trees = fc.record({
  first: step,
  rest: fc.array(entry, { maxLength: 4 }),
  defaultEase: optional(ease),
  ...repeats,
});

const defined = (options: object): any =>
  Object.fromEntries(Object.entries(options).filter(([, each]) => each !== undefined));

/**
 * A tree as entries and options for `startTimeline`. Steps that can't overlap share the field "chain",
 * and each has one of its own. `hooks` gives the callbacks of the entry with a name.
 */
export function toTimeline(tree, targets: readonly any[], hooks = (_name: string): any => ({})) {
  let count = 0;
  const timing = ({ delay, repeat, repeatDelay, yoyo }) =>
    defined({ delay, repeat, repeatDelay, yoyo });
  const options = (node, name: string) => ({
    ...timing(node),
    ...hooks(name),
    defaults: defined({ ease: node.defaultEase }),
  });
  const entries = (node, mayChain: boolean): any[] => {
    let label: string | undefined;
    return [{ ...node.first, at: undefined }, ...node.rest].map((each) => {
      const name = `e${count++}`;
      let place = each.at;
      if (String(place).startsWith("L")) place = label && place.replace("L", label);
      const chains = mayChain && place === undefined;
      if (each.kind === "label") return defined({ label: (label = name), at: place });
      if (each.kind === "call") return defined({ call: hooks(name).call ?? (() => {}), at: place });
      if (each.kind === "nest")
        return defined({ steps: entries(each, chains), ...options(each, name), at: place });
      const field = FIELDS[count % 40];
      const [first, second] = each.values;
      const values = {
        to: { to: { [field]: first, ...(chains && { chain: second }) } },
        fromTo: { from: { [field]: first }, to: { [field]: second } },
        byIndex: { to: { [field]: (index: number) => first + 10 * index } },
        keyframes: {
          keyframes: defined({ [field]: [0, ...each.values], easeEach: each.easeEach }),
        },
      }[each.kind];
      const { duration, stagger } = each;
      const target = targets.slice(0, each.count);
      const rest = { target, duration, ease: each.ease, stagger, at: place, ...hooks(name) };
      return defined({ ...values, ...timing(each), ...rest });
    });
  };
  return [entries(tree, true), options(tree, "root")] as const;
}

export const createTargets = () =>
  Array.from({ length: TARGETS }, () => Object.fromEntries(FIELDS.map((field) => [field, 0])));

export const valuesOf = (targets) => targets.flatMap((each) => FIELDS.map((field) => each[field]));

/** Skips the trees in which an offset leads below 0, which we refuse. */
export function unlessBelowZero<T>(start: () => T): T {
  try {
    return start();
  } catch (error) {
    fc.pre(!String(error).includes("a time of 0 or more"));
    throw error;
  }
}
