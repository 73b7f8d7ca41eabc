import { SplineError } from "../core/spline-error.ts";

/** A fault whose message already says where in the file it lies. */
class LocatedError extends SplineError {}

export function faultAt(place: string, problem: string): SplineError {
  return new LocatedError(`${place}: ${problem}`);
}

/**
 * Runs `work`, and puts the place in front of any fault that doesn't have one yet.
 * `place` is only called on a fault, as finding a line number takes a scan of the file.
 */
export function locating<T>(place: () => string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof SplineError) || error instanceof LocatedError) throw error;
    throw faultAt(place(), error.message);
  }
}

/** "2 text, 1 image", for saying what a file held in place of paths. */
export function tally(kinds: Iterable<string>): string {
  const counts = new Map<string, number>();
  for (const kind of kinds) counts.set(kind, (counts.get(kind) ?? 0) + 1);
  const listed = [...counts].slice(0, 8).map(([kind, count]) => `${count} ${kind}`);
  return listed.join(", ") + (counts.size > listed.length ? " and more" : "");
}

export function unknownFormat(found: string, hint = ""): SplineError {
  return new SplineError(
    `the file is ${found}, which is not a format that this reads; the formats are CSV, SVG, ` +
      `Tiled, LDtk, Wavefront OBJ and the JSON of writeSplines.${hint}`,
  );
}
