/*
 * Finds the callbacks that a tween passes between two times. It looks only at the times, and never
 * at how they were reached, which is why one long step queues what many short ones do.
 */
import { SLACK, endOf, playAt } from "../plan/timing.ts";
import type { Call, Playback, Script } from "../records.ts";
import { readTime, slackAtStart } from "../step/sampling.ts";
import type { Cue, Handler, Handlers } from "./cue.ts";

/** After this many repeats in one move, a tween skips to its last play, so that no step can hang. */
const MOST_REPEATS = 100_000;
/** After this many such skips, it no longer looks into the play that it leaves, which doubles the work at each depth. */
const MOST_SKIPS = 1000;
/** Instants closer than this are the same. */
const TICK = 1e-9;

export function addScript(
  playback: Playback,
  handlers: Handlers | undefined,
  cues: readonly Cue[],
  time: number,
): Script {
  const { delay, repeatTiming, timing, handle } = playback;
  return (playback.script = {
    playback,
    handle: handle!,
    cue: { start: delay, timing: repeatTiming, last: timing, handlers, cues },
    time,
    isPlaced: time === 0,
    low: Infinity,
    high: Infinity,
    running: [],
    hasMoved: false,
    calls: [],
    isListed: false,
  });
}

/** Has the steps of its clock look at a script. */
export function listScript(script: Script): void {
  if (!script.isListed) script.playback.clock.scripts.push(script);
  script.isListed = true;
}

/** Marks a script as put at its time, so that play from there passes what starts there. */
export function placeScript(script: Script): void {
  script.isPlaced = true;
  script.low = Infinity;
}

/** At one instant the older tween comes first, and a tween's own calls stay in order. */
export function byInstant(a: Call, b: Call): number {
  const gap = a.instant - b.instant;
  return Math.abs(gap) > TICK ? gap : a.script.playback.order - b.script.playback.order;
}

/** Queues what lies between the script's time and `time`. A seek passes nothing but `onUpdate`. */
export function playScript(script: Script, time: number, isSeek = false): void {
  const { playback, time: before, isPlaced } = script;
  // A progress of 0 does not start a tween that has yet to move.
  const staysAtStart = time === 0 && playback.end > 0 && !isSeek;
  const isBack = time === before ? playback.reversed || staysAtStart : time < before;
  // An edge at or below a probe is behind it. -1 is before the edges at time 0.
  const from = isPlaced && before === 0 ? -1 : probeOf(before);
  const to = isBack && time <= slackAtStart(playback) ? -1 : probeOf(time);
  const fromForStarts = isPlaced && !isBack ? Math.min(from, before * (1 - SLACK)) : from;
  const calls: Call[] = [];
  let repeatsLeft = isSeek ? 0 : MOST_REPEATS;

  /** Also narrows the times between which there is no edge. */
  const passes = (edge: number, isStart?: boolean): boolean => {
    if (edge <= to) script.low = Math.max(script.low, edge);
    else script.high = Math.min(script.high, edge);
    return edge <= (isStart ? fromForStarts : from) !== edge <= to;
  };
  const queue = (edge: number, handler: Handler | undefined, isUpdate?: boolean): void => {
    const instant = Math.abs(edge - before) / (playback.timeScale || 1);
    if (handler && (isUpdate || !isSeek)) calls.push({ script, instant, handler });
  };

  /** The holder's time is `sign × (time − origin)`. `turn` is when a yoyo turned into this play, if one did. */
  const visit = (cue: Cue, origin: number, sign: number, turn: number): void => {
    const { timing, handlers, cues } = cue;
    const isForward = sign > 0 !== isBack;
    const start = origin + sign * cue.start;
    const end = origin + sign * endOf(cue.last);
    const passesStart = passes(start, isForward);
    const passesEnd = passes(end, start === end);
    const isRunning = start <= to !== end <= to;
    if (!passesStart && !passesEnd && !isRunning) return;
    // What sits on a turn is passed once, on the way in.
    if (start === end && Math.abs(start - turn) <= SLACK * turn) return;
    if (isForward && passesStart) queue(start, handlers?.onStart);

    if (cues.length > 0 || handlers?.onRepeat) {
      const startOf = (play: number): number =>
        origin + sign * (timing.start + (play && play * (timing.duration + timing.repeatDelay)));
      const lastPlay = playAt(timing, sign * (to - origin));
      for (let play = playAt(timing, sign * (fromForStarts - origin)); ;) {
        const retraces = timing.yoyo && play % 2 === 1;
        const innerOrigin = startOf(play) + (retraces ? sign * timing.duration : 0);
        const hasTurned = timing.yoyo && (isForward ? play > 0 : play < timing.repeat);
        const entry = hasTurned ? startOf(play) + (isForward ? 0 : sign * timing.duration) : turn;
        if (play === lastPlay || repeatsLeft > -MOST_SKIPS) {
          for (const inner of isForward === retraces ? cues.toReversed() : cues)
            visit(inner, innerOrigin, retraces ? -sign : sign, entry);
        }
        if (play === lastPlay) break;
        const next = repeatsLeft-- > 0 ? play + Math.sign(lastPlay - play) : lastPlay;
        const edge = startOf(Math.max(play, next));
        if (passes(edge)) queue(edge, handlers?.onRepeat);
        play = next;
      }
      passes(startOf(lastPlay));
      passes(startOf(lastPlay + 1));
    }

    if (isRunning) script.running.push(cue);
    else if (isForward ? passesEnd : passesStart) {
      const edge = isForward ? end : start;
      queue(edge, handlers?.onUpdate, true);
      // The whole tween completes only if it was not cancelled, and in reverse only at time 0.
      if (cue !== script.cue || (isForward && playback.status !== "cancelled"))
        queue(edge, isForward ? handlers?.onComplete : handlers?.onReverseComplete);
    }
  };

  script.low = -Infinity;
  script.high = Infinity;
  script.running = [];
  visit(script.cue, 0, 1, NaN);
  if (to < 0 && from >= 0 && playback.status !== "cancelled")
    queue(0, script.cue.handlers?.onReverseComplete);
  script.time = to < 0 ? 0 : time;
  script.isPlaced = false;
  if (to < 0) placeScript(script);
  script.hasMoved = true;
  if (calls.length > 0) script.calls = script.calls.concat(calls.sort(byInstant));
}

/** Once endless repeats have been dropped, completes what was under way and whose end now lies behind. */
export function completeShortened(script: Script): void {
  const { playback, isPlaced } = script;
  // A script that `on` has just made has yet to list its one cue.
  const running = script.running.length > 0 ? script.running : [script.cue];
  if (script.running.length === 0 && (isPlaced || script.time < playback.end)) return;
  script.time = Math.min(script.time, playback.end);
  playScript(script, script.time, true);
  script.isPlaced = isPlaced && script.time < playback.end;
  for (const cue of running) {
    if (script.running.includes(cue)) continue;
    for (const handler of [cue.handlers?.onUpdate, cue.handlers?.onComplete])
      script.calls.push({ script, instant: 0, handler });
  }
}

/** Queues the last callbacks of a tween that has just ended, and still has its rows. */
export function endScript(script: Script): void {
  const { playback } = script;
  const { clock, reversed } = playback;
  clock.hasCalls = true;
  if (playback.status === "finished") return playScript(script, reversed ? 0 : playback.end);
  // If a callback has cancelled it, the rest of those that the step had queued are dropped.
  for (const call of script.calls) call.handler = undefined;
  const { playhead } = clock.host;
  readTime(playback.tracks[0], playhead);
  const time = Math.max(playhead.time, 0);
  const hasMoved = time !== script.time;
  if (hasMoved) playScript(script, time);
  const instant = hasMoved || clock.now < Infinity ? Math.min(clock.now, clock.trackTable.dt) : -1;
  for (const cue of new Set([...script.running, script.cue]))
    script.calls.push({ script, instant, handler: cue.handlers?.onCancel });
}

/** As in `Playhead`, the least number puts time 0 past the end of a play that takes no time. */
function probeOf(time: number): number {
  return time * (1 + SLACK) + Number.MIN_VALUE;
}
