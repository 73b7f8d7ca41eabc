import { buildSpecialized } from "../../../src/core/specialize.ts";

/** Calls a function that builds a loop: the original, or a copy of its own. */
export type Copier = typeof buildSpecialized;

/** A copy takes about as long to compile as this many rows take to run in shared code. */
const ROWS_BEFORE_COPYING = 4096;

/**
 * A loop that holds its arrays as constants. It starts as shared code, and gets a copy of its own,
 * into which the engine folds those arrays, once it has done enough work to repay that.
 */
export class HotLoop<Loop> {
  readonly #build: (copy: Copier) => Loop;
  #loop: Loop | undefined;
  #rows = 0;

  constructor(build: (copy: Copier) => Loop) {
    this.#build = build;
  }

  /** The loop, which is about to run over this many rows. */
  over(rows: number): Loop {
    if (this.#rows < ROWS_BEFORE_COPYING && (this.#rows += rows) >= ROWS_BEFORE_COPYING) {
      this.#loop = this.#build(buildSpecialized);
    }
    return (this.#loop ??= this.#build(keepOriginal));
  }

  /** Call this when one of its arrays has been replaced. */
  discard(): void {
    this.#loop = undefined;
    this.#rows = 0;
  }
}

const keepOriginal: Copier = (create, inputs) => create(inputs);
