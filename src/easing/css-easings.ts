/* CSS's `steps()` and `linear()`, as CSS Easing Functions Level 2 defines them. */
import { checkChoice, checkInteger, refuse } from "../core/checks.ts";
import type { EaseInPlace } from "./easing-curve.ts";

const JUMPS = ["jump-start", "jump-end", "jump-none", "jump-both", "start", "end"];

/** Reads a number in CSS's notation, which is narrower than JavaScript's. */
export function readNumber(text: string, name: string): number {
  const value = /^[+-]?(\d+(\.\d+)?|\.\d+)(e[+-]?\d+)?$/.test(text) ? Number(text) : NaN;
  return Number.isFinite(value) ? value : refuse(name, text, "a finite number");
}

export function steps(countText: string, jump = "end"): EaseInPlace {
  checkChoice(jump, "the position in steps()", JUMPS);
  const name = "the count in steps()";
  const count = checkInteger(readNumber(countText, name), name, jump === "jump-none" ? 2 : 1, 1e9);
  const first = jump.endsWith("start") || jump === "jump-both" ? 1 : 0;
  const jumps = count + (jump === "jump-both" ? 1 : jump === "jump-none" ? -1 : 0);
  return (times, index) => {
    times[index] = Math.min(Math.floor(times[index] * count) + first, jumps) / jumps;
  };
}

/** Straight lines through `stops`, each a value with up to two percentages of time. */
export function linearThrough(stops: readonly string[]): EaseInPlace {
  const [inputs, outputs] = readStops(stops);
  return (times, index) => {
    const time = times[index];
    let low = 0;
    for (let high = inputs.length - 2; low < high;) {
      const middle = (low + high + 1) >> 1;
      if (inputs[middle] <= time) low = middle;
      else high = middle - 1;
    }
    const width = inputs[low + 1] - inputs[low];
    const share = width === 0 ? 1 : (time - inputs[low]) / width;
    const rise = outputs[low + 1] - outputs[low];
    times[index] = share === 1 ? outputs[low + 1] : outputs[low] + share * rise;
  };
}

function readStops(stops: readonly string[]): [inputs: number[], outputs: number[]] {
  const inputs: number[] = [];
  const outputs: number[] = [];
  stops.forEach((stop, index) => {
    const name = `stop ${index} of linear()`;
    const parts = stop.split(/\s+/);
    const output = readNumber((parts[0].endsWith("%") ? parts.pop() : parts.shift())!, name);
    if (parts.length > 2 || !parts.every((part) => part.endsWith("%"))) {
      refuse(name, stop, 'a number and up to two percentages, like "0.5 25% 75%"');
    }
    const times = parts.map((part) => readNumber(part.slice(0, -1), name) / 100);
    if (times.length === 0) {
      if (index === 0 || index === stops.length - 1) times.push(index === 0 ? 0 : 1);
      else outputs.push(output);
    }
    for (const time of times) {
      // Time never goes back, and the stops that had none are spaced evenly up to this one.
      const latest = inputs.at(-1) ?? time;
      const end = Math.max(time, latest);
      const gaps = outputs.push(output) - inputs.length;
      for (let gap = 1; gap < gaps; gap++) inputs.push(latest + (gap / gaps) * (end - latest));
      inputs.push(end);
    }
  });
  return [inputs, outputs];
}
