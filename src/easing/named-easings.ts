/* The thirty classic easings. Each family has one formula, for easing in; the rest mirror it. */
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

/** Makes Back overshoot by a tenth. */
const BACK_PULL = 1.70158;

export function classicEasings(): Map<string, EaseInPlace> {
  return new Map(
    FAMILIES.flatMap((family) =>
      SHAPES.map((shape) => [`ease${shape}${family}`, classicEasing(shape, family)] as const),
    ),
  );
}

function classicEasing(shape: Shape, family: Family): EaseInPlace {
  const halves = shape === "InOut";
  const easeIn = easeInOf(family, halves);
  const mirrorFrom = halves ? 0.5 : shape === "Out" ? 0 : 1;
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
function easeInOf(family: Family, halves: boolean): EaseInPlace {
  // Back and Elastic are made stronger when they have only half of the way to cover.
  const pull = halves ? BACK_PULL * 1.525 : BACK_PULL;
  const period = halves ? 0.45 : 0.3;
  const formulas: Record<Family, EaseInPlace> = {
    Sine: (t, i) => void (t[i] = 1 - Math.cos((t[i] * Math.PI) / 2)),
    Quad: (t, i) => void (t[i] *= t[i]),
    Cubic: (t, i) => void (t[i] *= t[i] * t[i]),
    Quart: (t, i) => void (t[i] *= t[i] * t[i] * t[i]),
    Quint: (t, i) => void (t[i] *= t[i] * t[i] * t[i] * t[i]),
    Expo: (t, i) => void (t[i] = Math.exp(10 * Math.LN2 * (t[i] - 1))),
    Circ: (t, i) => void (t[i] = 1 - Math.sqrt(1 - t[i] * t[i])),
    Back: (t, i) => void (t[i] *= t[i] * ((pull + 1) * t[i] - pull)),
    Elastic: (t, i) => {
      const early = t[i] - 1;
      t[i] = Math.exp(10 * Math.LN2 * early) * Math.cos((2 * Math.PI * early) / period);
    },
    Bounce: bounceIn,
  };
  return formulas[family];
}

/** Four parabolas. Seen from the end, each hop is half as long as the last and a quarter as high. */
function bounceIn(times: Float64Array, index: number): void {
  const time = 2.75 * (1 - times[index]);
  const halfWidth = time < 1 ? 1 : time < 2 ? 0.5 : time < 2.5 ? 0.25 : 0.125;
  const fromPeak = time - (3 - 3 * halfWidth);
  times[index] = halfWidth * halfWidth - fromPeak * fromPeak;
}
