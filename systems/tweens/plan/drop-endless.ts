import type { Cue } from "../callbacks/cue.ts";
import type { Playback } from "../records.ts";
import { type Timing, endOf } from "./timing.ts";

/** Makes all that repeats for ever play once, and shortens the timelines that hold it. */
export function dropEndlessRepeats(playback: Playback): void {
  const { timing, repeatTiming, tracks, script } = playback;
  const shortened = new Set<Timing>();
  const drop = (each: Timing): void => {
    if (endOf(each) === Infinity) each.repeat = 0;
    if (each.duration < Infinity) return;
    each.duration = 0;
    shortened.add(each);
  };
  const dropOutward = (each: Timing): void => {
    const holder = each.nest ?? timing;
    drop(each);
    drop(holder);
    if (shortened.has(holder)) holder.duration = Math.max(holder.duration, endOf(each));
    if (each.nest) dropOutward(holder);
  };
  const dropCue = (cue: Cue): void => {
    [cue.timing, cue.last].forEach(dropOutward);
    cue.cues.forEach(dropCue);
  };
  [timing, repeatTiming].forEach(drop);
  for (const { clips } of tracks) clips.forEach(dropOutward);
  script?.cue.cues.forEach(dropCue);
  playback.end = endOf(timing);
}
