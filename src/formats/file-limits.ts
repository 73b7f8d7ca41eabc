import { MAX_NESTING, MAX_OUTPUT_POINTS, MAX_SPLINE_POINTS } from "../core/limits.ts";
import { SplineError } from "../core/spline-error.ts";

export function checkPathPoints(count: number): void {
  if (count > MAX_SPLINE_POINTS) {
    throw new SplineError(
      "the path has more than the limit of 250,000 points in a spline; split or simplify it.",
    );
  }
}

export function checkFilePoints(count: number): void {
  if (count > MAX_OUTPUT_POINTS) {
    throw new SplineError(
      "the file yields more than the limit of 5,000,000 points; split or simplify it.",
    );
  }
}

/** Each path gets a copy of the properties that it shares, so a small file can ask for very many. */
export function checkFileProperties(count: number, advice: string): void {
  if (count > MAX_OUTPUT_POINTS) {
    throw new SplineError(
      `the file yields more than the limit of 5,000,000 properties; ${advice}.`,
    );
  }
}

export function checkFileAttributes(count: number): void {
  if (count > MAX_OUTPUT_POINTS) {
    throw new SplineError(
      "the table yields more than the limit of 5,000,000 attribute values; remove some columns, " +
        "or leave out the attributes option.",
    );
  }
}

export function checkNesting(depth: number): void {
  if (depth > MAX_NESTING) {
    throw new SplineError("the nesting is deeper than the limit of 256 levels; flatten it.");
  }
}
