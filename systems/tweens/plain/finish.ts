import { SLACK } from "../plan/timing.ts";
import type { PlainTween } from "../records.ts";
import { BEFORE, STRIDE, TIME } from "../step/track-table.ts";
import { isGone } from "../targets/target-record.ts";

/** Whether a plain tween ends in this step. If so, the clock's `now` is set to that instant. */
export function findPlainEnd({ clock, duration, row }: PlainTween): "end" | undefined {
  const { rows, dt } = clock.trackTable;
  if (rows[row * STRIDE + TIME] * (1 + SLACK) < duration) return undefined;
  clock.now = Math.min(Math.max(duration - rows[row * STRIDE + BEFORE], 0), dt);
  return "end";
}

/** Writes its last values and frees its rows. It returns false if that is left to the tween's full records. */
export function finishPlainTween(tween: PlainTween): boolean {
  const { clock, fields, targetRecord, row } = tween;
  const { trackTable, fieldTableByAccessor } = clock;
  if (isGone(targetRecord)) return false;
  trackTable.rows[row * STRIDE + TIME] = trackTable.rows[row * STRIDE + BEFORE] = tween.duration;
  trackTable.shares[row] = 1;
  for (const field of fields) {
    fieldTableByAccessor[field.accessor.index]!.writeRows(field.row, field.row + 1);
    // A setter has thrown, or has done something to the tween.
    if (!tween.expanded) continue;
    trackTable.shares[row] = NaN;
    return false;
  }
  for (const field of fields) {
    fieldTableByAccessor[field.accessor.index]!.remove(field);
    field.track = undefined;
  }
  trackTable.remove(tween);
  targetRecord.plainTween = undefined;
  clock.events.add("finish", tween.handle!, 1);
  return true;
}
