/*
 * A spring is a linear tween that lasts until it has settled, with this shape on each field.
 * So it shares a tween's ownership, handle, callbacks and saving.
 */
import { BLEND, COLOR, FROM, TO } from "../plan/clip-values.ts";
import type { FieldTrack } from "../records.ts";
import { type Shape, changeOf } from "../shapes/shape.ts";
import { readTime } from "../step/sampling.ts";
import { Oscillator } from "./oscillator.ts";

// A spring's numbers, which are saved.
const DAMPING = 0;
/** The phase at which it has settled. */
const LAST_PHASE = 1;
/** What the field held when the spring before let go of it. */
const HELD = 2;
/**
 * Each lane's velocity, by phase, and what rounding took from its start. A colour has a lane for each
 * byte. Without that remainder, a spring that is started in every frame would stall on an integer array.
 */
const LANES = 3;
const VELOCITY = 0;
const REMAINDER = 1;
const LANE_SIZE = 2;

const oscillator = /* @__PURE__ */ new Oscillator();

export function springNumbers(
  { values }: FieldTrack,
  damping: number,
  lastPhase: number,
): number[] {
  const lanes = values[BLEND] === COLOR ? 4 : 1;
  return [damping, lastPhase, 0, ...Array<number>(lanes * LANE_SIZE).fill(0)];
}

export function springShape(fieldTrack: FieldTrack, numbers: number[]): Shape {
  const blend = fieldTrack.values[BLEND];
  return {
    saved: ["", numbers],
    inherit: () => inherit(fieldTrack, numbers),
    evaluate(cell): void {
      oscillator.damping = numbers[DAMPING];
      oscillator.phase = cell[0] * numbers[LAST_PHASE];
      oscillator.solve();
      let color = 0;
      for (let lane = 0, at = LANES; at < numbers.length; lane++, at += LANE_SIZE) {
        const from = laneOf(cell[1], blend, lane);
        const change = changeOf(from, laneOf(cell[2], blend, lane), blend);
        const offset = (cell[1] === numbers[HELD] ? numbers[at + REMAINDER] : 0) - change;
        cell[0] =
          from + change + oscillator.stay * offset + oscillator.push * numbers[at + VELOCITY];
        color |= Math.min(Math.max(Math.round(cell[0]), 0), 255) << (8 * lane);
      }
      if (blend === COLOR) cell[0] = color >>> 0;
    },
  };
}

function laneOf(value: number, blend: number, lane: number): number {
  return blend === COLOR ? (value >>> (8 * lane)) & 255 : value;
}

/** The numbers of the spring that is moving a field, if a spring is. */
export function springOn({ field: { owner } }: FieldTrack): number[] | undefined {
  const shape = owner?.shapes?.[owner.track.clip];
  return shape?.inherit && owner!.track.begun > 0 ? shape.saved![1] : undefined;
}

/** Takes on the motion that the field's present spring has at this instant. */
function inherit(fieldTrack: FieldTrack, numbers: number[]): void {
  const old = springOn(fieldTrack);
  if (old?.length !== numbers.length) return;
  const { owner, accessor } = fieldTrack.field;
  const { track, values } = owner!;
  const { clock, paused, timeScale } = track.playback;
  const { start, duration } = track.clips[track.clip];
  const { playhead } = clock.host;
  readTime(track, playhead);
  const share = (playhead.time - start) / duration;
  if (!(share < 1)) return;
  const [blend, from, to] = [values[BLEND], values[FROM], values[TO]];
  const pace = (paused ? 0 : timeScale) * (old[LAST_PHASE] / duration);
  const ownPace = numbers[LAST_PHASE] / fieldTrack.track.clips[0].duration;

  oscillator.damping = old[DAMPING];
  oscillator.phase = Math.max(share, 0) * old[LAST_PHASE];
  oscillator.solve();
  const [least, most] = blend === COLOR ? [0, 255] : (accessor.range ?? []);
  numbers[HELD] = 0;
  for (let lane = 0, at = LANES; at < numbers.length; lane++, at += LANE_SIZE) {
    const first = laneOf(from, blend, lane);
    const change = changeOf(first, laneOf(to, blend, lane), blend);
    const offset = (from === old[HELD] ? old[at + REMAINDER] : 0) - change;
    const velocity = old[at + VELOCITY];
    const value = first + change + oscillator.stay * offset + oscillator.push * velocity;
    // A field that kept the value as it was has no remainder, and holds something other than this.
    const held =
      least === undefined
        ? Math.fround(value)
        : Math.min(Math.max(Math.round(value), least), most!);
    numbers[at + VELOCITY] = (oscillator.velocity(offset, velocity) * pace) / ownPace;
    if (!Number.isFinite(held)) continue;
    numbers[at + REMAINDER] = value - held;
    numbers[HELD] += held * 256 ** lane;
  }
}
