/* The classic easings and GSAP's. Each family has one formula, for easing in; the rest mirror it. */
import { refuse } from "../core/checks.ts";
import type { EaseInPlace } from "./easing-curve.ts";

const SHAPES = ["In", "Out", "InOut"] as const;
const FAMILIES = [
  "Sine",
  "Quad",
  "Cubic",
  "Quart",
  "Quint",
  "Expo",
  "Circ",
  "Back",
  "Elastic",
  "Bounce",
] as const;

type Shape = (typeof SHAPES)[number];
type Family = (typeof FAMILIES)[number];

/** `"easeInSine"` to `"easeInOutBounce"`. */
export type ClassicEasingName = `ease${Shape}${Family}`;

/** `"power2.out"`, `"sine.inOut"` and the like. A bare name means `.out`. */
export type GsapEasingName =
  `${Lowercase<Family> | `power${0 | 1 | 2 | 3 | 4}` | "strong"}${"" | `.${Uncapitalize<Shape>}`}`;

/** Makes Back overshoot by a tenth. */
const BACK_PULL = 1.70158;

/** The usual spelling of each, for hints. */
export function easingNames(): string[] {
  const stems = [...FAMILIES, "strong", ...[0, 1, 2, 3, 4].map((power) => `power${power}`)];
  return [
    ...FAMILIES.flatMap((family) => SHAPES.map((shape) => `ease${shape}${family}`)),
    ...stems.flatMap((stem) =>
      ["", ".in", ".out", ".inOut"].map((end) => stem.toLowerCase() + end),
    ),
  ];
}

/** `name` is in lower case. Only GSAP's back and elastic may be given `numbers`. */
export function namedEasing(name: string, numbers: readonly number[]): EaseInPlace | undefined {
  if (/^(linear|power0)(\.(ease)?(inout|in|out)|\.easenone)?$/.test(name)) return () => {};
  // A classic name starts with its shape, and GSAP's ends with it.
  const [, classic, stem = "", shape = classic ?? "out"] =
    /^(?:ease(inout|in|out)(?!power|strong|.*\.))?(\w+)(?:\.(?:ease)?(inout|in|out))?$/.exec(
      name,
    ) ?? [];
  const halves = shape === "inout";
  const easeIn = easeInOf(stem, halves, !!classic, numbers);
  if (!easeIn) return undefined;
  const mirrorFrom = halves ? 0.5 : shape === "out" ? 0 : 1;
  const share = halves ? 0.5 : 1;
  return (times, index) => {
    const time = times[index];
    if (time === 0 || time === 1) return;
    const mirrored = time >= mirrorFrom;
    times[index] = (mirrored ? 1 - time : time) / share;
    easeIn(times, index);
    times[index] = mirrored ? 1 - times[index] * share : times[index] * share;
  };
}

/** Powers are written as products, which round alike in every engine. */
function easeInOf(
  family: string,
  halves: boolean,
  isClassic: boolean,
  numbers: readonly number[],
): EaseInPlace | undefined {
  // Elastic and the classic Back are made stronger when they have only half of the way to cover.
  const [pull = halves && isClassic ? BACK_PULL * 1.525 : BACK_PULL] = numbers;
  switch (family) {
    case "sine":
      return (t, i) => void (t[i] = 1 - Math.cos((t[i] * Math.PI) / 2));
    case "quad":
    case "power1":
      return (t, i) => void (t[i] *= t[i]);
    case "cubic":
    case "power2":
      return (t, i) => void (t[i] *= t[i] * t[i]);
    case "quart":
    case "power3":
      return (t, i) => void (t[i] *= t[i] * t[i] * t[i]);
    case "quint":
    case "power4":
    case "strong":
      return (t, i) => void (t[i] *= t[i] * t[i] * t[i] * t[i]);
    case "expo":
      return (t, i) => {
        const rise = Math.exp(10 * Math.LN2 * (t[i] - 1));
        // GSAP blends it with a sixth power, so that it starts from 0 with no jump.
        t[i] = isClassic ? rise : t[i] * (rise + t[i] * t[i] * t[i] * t[i] * t[i] * (1 - t[i]));
      };
    case "circ":
      return (t, i) => void (t[i] = 1 - Math.sqrt(1 - t[i] * t[i]));
    case "back":
      return (t, i) => void (t[i] *= t[i] * ((pull + 1) * t[i] - pull));
    case "elastic":
      return elasticIn(numbers[0] ?? 1, numbers[1] || (halves ? 0.45 : 0.3));
    case "bounce":
      return bounceIn;
    default:
      return undefined;
  }
}

/** No wave lower than 1 can reach the end, so GSAP makes such a wave longer instead. */
function elasticIn(amplitude: number, period: number): EaseInPlace {
  if (amplitude <= 0) refuse("the amplitude in elastic()", amplitude, "above 0");
  if (period < 1e-9) refuse("the period in elastic()", period, "1e-9 or more");
  const height = Math.max(amplitude, 1);
  const length = period / Math.min(amplitude, 1);
  const phase = Math.acos(1 / height);
  return (t, i) => {
    const early = t[i] - 1;
    const wave = height * Math.cos((2 * Math.PI * early) / length - phase);
    t[i] = early > -1 ? Math.exp(10 * Math.LN2 * early) * wave : 0;
  };
}

/** Four parabolas. Seen from the end, each hop is half as long as the last and a quarter as high. */
function bounceIn(times: Float64Array, index: number): void {
  const time = 2.75 * (1 - times[index]);
  const halfWidth = time < 1 ? 1 : time < 2 ? 0.5 : time < 2.5 ? 0.25 : 0.125;
  const fromPeak = time - (3 - 3 * halfWidth);
  times[index] = halfWidth * halfWidth - fromPeak * fromPeak;
}
