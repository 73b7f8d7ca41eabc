import { HotLoop } from "../../src/core/hot-loop.ts";
import type { LoopSource } from "../../src/core/specialize.ts";

/** Returns a function that runs a hot loop over `count` followers, and builds it again when an array is replaced. */
export function keepLoop<Inputs extends object>(
  source: LoopSource<Inputs, (count: number) => number>,
): (inputs: Inputs, count: number) => number {
  let kept: Inputs | undefined;
  const loop = new HotLoop((build) => build(source, kept!));
  return (inputs, count) => {
    for (const name in inputs) if (inputs[name] !== kept?.[name]) loop.discard();
    kept = inputs;
    return loop.over(count)(count);
  };
}
