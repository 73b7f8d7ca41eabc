/** The one error that this package throws. Nothing has changed when it is thrown. */
export class SplineError extends Error {
  override readonly name: string = "SplineError";
}
