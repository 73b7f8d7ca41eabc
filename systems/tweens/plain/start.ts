/*
 * Making and collecting a tween's records costs more than a short life of steps. So a tween that needs
 * none of them goes straight into its clock's tables. It gives the same bits and events as any other.
 */
import { easingCurve } from "../../../src/easing/easing.ts";
import { TweenHandle } from "../handle.ts";
import type { PlanContext } from "../plan/plan.ts";
import { readCallbacks, readClock, readName } from "../plan/read-options.ts";
import type { TweenSpec } from "../plan/specs.ts";
import { type Field, PlainTween, type TargetRecord } from "../records.ts";
import { fieldTableFor } from "../step/clock.ts";

/** Gives nothing, and changes nothing, if the tween is not plain. */
export function startPlainTween(context: PlanContext, options: TweenSpec): TweenHandle | undefined {
  if (!isPlain(options)) return undefined;
  const { target, to, duration } = options;
  const curve = easingCurve(options.ease ?? "linear");
  const targetRecord = context.targets.checkedRecordOf(target);
  // Each key gives way to its field, which saves a list.
  const fields: (string | Field)[] = Object.keys(to!);
  // oxlint-disable-next-line unicorn/no-new-array
  const ends = new Array<number>(2 * fields.length);
  for (let index = 0; index < fields.length; index++) {
    const end = to![fields[index] as string];
    if (typeof end !== "number") return undefined;
    const field = context.targets.fieldOf(targetRecord, fields[index] as string);
    if (Array.isArray(field) || field.accessor.splineOf || fields.includes(field)) return undefined;
    const start = field.accessor.read(field);
    if (typeof start !== "number" || !Number.isFinite(end - start)) return undefined;
    fields[index] = field;
    ends[2 * index] = start;
    ends[2 * index + 1] = end;
  }
  // This comes after the getters, which may have started tweens.
  if (fields.length === 0 || targetRecord.plainTween) return undefined;
  for (const field of fields as Field[]) if (field.owner ?? field.track) return undefined;

  const clock = context.clock(readClock(options.clock));
  const tween = new PlainTween(
    clock,
    readName(options),
    targetRecord,
    duration,
    curve,
    sharedList(targetRecord, fields as Field[]),
    ends,
  );
  addRows(tween);
  return (tween.handle = new TweenHandle(tween));
}

/** A target's tweens mostly move the same fields. With one list for them, the collector has less to copy. */
function sharedList(targetRecord: TargetRecord, fields: readonly Field[]): readonly Field[] {
  const last = targetRecord.lastPlainFields;
  let isSame = last?.length === fields.length;
  for (let index = 0; isSame && index < fields.length; index++)
    isSame = last![index] === fields[index];
  return isSame ? last! : (targetRecord.lastPlainFields = fields);
}

function isPlain(options: TweenSpec): boolean {
  const { target, to, from, by, keyframes, motionPath, stagger, blend, paused, save } = options;
  const isUnsaved =
    typeof target === "object"
      ? target !== null && !("length" in target) && typeof (save ?? true) === "boolean"
      : Number.isInteger(target) && save === false;
  return (
    isUnsaved &&
    to?.constructor === Object &&
    from === undefined &&
    by === undefined &&
    blend === undefined &&
    (keyframes ?? motionPath ?? stagger ?? paused) === undefined &&
    (options.delay ?? options.repeatDelay) === undefined &&
    options.repeat === undefined &&
    options.yoyo === undefined &&
    Number.isFinite(options.duration) &&
    options.duration > 0 &&
    !readCallbacks(options)
  );
}

function addRows(tween: PlainTween): void {
  const { clock, targetRecord, fields, ends } = tween;
  const { trackTable, dueQueue } = clock;
  const { target } = targetRecord;
  trackTable.add(tween, 0, typeof target === "object" ? target : undefined);
  trackTable.runThrough(tween);
  dueQueue.grow(trackTable.shares.length);
  targetRecord.plainTween = tween;
  for (let index = 0; index < fields.length; index++) {
    const field = fields[index];
    const table = fieldTableFor(clock, field.accessor);
    field.track = tween;
    table.add(field, field, target);
    table.setEnds(field.row, ends, 2 * index);
  }
}
