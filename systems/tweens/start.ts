import { type Cue, NO_CUES } from "./callbacks/cue.ts";
import { addScript } from "./callbacks/script.ts";
import { TweenHandle } from "./handle.ts";
import { readCallbacks, readFlag } from "./plan/read-options.ts";
import type { PlaybackSpec } from "./plan/specs.ts";
import type { Playback } from "./records.ts";
import { activate, writeStart } from "./step/activate.ts";

/** Sets a planned tween going. `cues` are those of a timeline's entries. */
export function start(
  playback: Playback,
  options: PlaybackSpec,
  cues: readonly Cue[] = NO_CUES,
): TweenHandle {
  const { errors } = playback.clock.host;
  const { count } = errors;
  const handle = (playback.handle = new TweenHandle(playback));
  const handlers = readCallbacks(options);
  if (handlers || cues.length > 0) addScript(playback, handlers, cues, 0);
  playback.paused = readFlag(options.paused, "paused") ?? false;
  activate(playback);
  writeStart(playback);
  errors.throwSince(count);
  return handle;
}
