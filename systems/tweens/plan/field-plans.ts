/* Gathers what a tween does to each field, and turns that into tracks. */
import { show } from "../../../src/core/checks.ts";
import { SplineError } from "../../../src/core/spline-error.ts";
import {
  type Field,
  type FieldTrack,
  type Playback,
  type TargetRecord,
  type TargetTrack,
  addFieldTrack,
  addTargetTrack,
} from "../records.ts";
import type { Shape } from "../shapes/shape.ts";
import { fieldTableFor } from "../step/clock.ts";
import type { TargetRegistry } from "../targets/target-registry.ts";
import { BY, type ClipValues, FROM, TO, VALUES_PER_CLIP } from "./clip-values.ts";
import { type Move, checkChange } from "./read-moves.ts";
import { appended } from "./short-list.ts";
import { type Clip, firstStartOf } from "./timing.ts";

/** All that a tween does to one field. */
export interface FieldPlan {
  readonly field: Field;
  readonly targetRecord: TargetRecord;
  clips: Clip[];
  values: ClipValues;
  shapes: (Shape | undefined)[] | undefined;
}

/** `clips` holds one clip. Plans can share it, because `appended` leaves a list of one as it is. */
export function addMove(
  registry: TargetRegistry,
  plans: FieldPlan[],
  targetRecord: TargetRecord,
  clips: Clip[],
  { key, values, shape }: Move,
): void {
  const field = registry.fieldOf(targetRecord, key);
  if (Array.isArray(field)) {
    for (const axis of field)
      addMove(registry, plans, targetRecord, clips, { key: axis, values: values.slice(), shape });
    return;
  }
  const plan = field.planIndex < plans.length ? plans[field.planIndex] : undefined;
  if (plan?.field === field) {
    if (shape) (plan.shapes ??= [])[plan.clips.length] = shape;
    plan.clips = appended(plan.clips, clips[0]);
    plan.values.push(...values);
    return;
  }
  if (Number.isNaN(values[FROM] + values[TO])) checkReadable(field, key, values);
  field.planIndex =
    plans.push({ field, targetRecord, clips, values, shapes: shape && [shape] }) - 1;
}

/** Checks the field's present value, which stands in for an end that was not given. */
function checkReadable(field: Field, key: string, ends: ClipValues): void {
  const value = field.accessor.read(field);
  if (typeof value !== "number" || !Number.isFinite(value)) {
    throw new SplineError(
      `the target's ${show(key)} is ${show(value)}; set it to a finite number, or give from and to.`,
    );
  }
  checkChange(key, value, ends[FROM] || ends[TO] || value + ends[BY]);
}

export function withTracks(playback: Playback, plans: FieldPlan[]): Playback {
  let track: TargetTrack | undefined;
  let fieldTrack: FieldTrack | undefined;
  for (const plan of plans) {
    if (plan.clips.length > 1) sortByStart(plan);
    const { field, targetRecord, clips, values } = plan;
    if (!track || track.targetRecord !== targetRecord || !areSame(track.clips, clips)) {
      track = addTargetTrack(playback, targetRecord, clips);
      fieldTrack = undefined;
    }
    fieldTrack = addFieldTrack(
      track,
      fieldTrack,
      field,
      values,
      fieldTableFor(playback.clock, field.accessor),
    );
    fieldTrack.shapes = plan.shapes;
  }
  if (!track) addTargetTrack(playback, undefined, []);
  return playback;
}

function sortByStart(plan: FieldPlan): void {
  const { clips, values, shapes } = plan;
  const order = [...clips.keys()].sort((a, b) => firstStartOf(clips[a]) - firstStartOf(clips[b]));
  plan.clips = order.map((index) => clips[index]);
  plan.shapes = shapes && order.map((index) => shapes[index]);
  plan.values = order.flatMap((index) =>
    values.slice(index * VALUES_PER_CLIP, (index + 1) * VALUES_PER_CLIP),
  );
}

function areSame(a: readonly Clip[], b: readonly Clip[]): boolean {
  return a === b || (a.length === b.length && a.every((clip, index) => clip === b[index]));
}
