import { buildSpecialized } from "./specialize.ts";

/** Builds a loop from its source: from the original, or from a copy of its own. */
export type LoopBuilder = typeof buildSpecialized;

/** A copy takes about as long to compile as this many rows take to run in shared code. */
const ROWS_BEFORE_COPYING = 4096;

/**
 * A loop that holds its arrays as constants. It starts as shared code, and gets a copy of its own,
 * into which the engine folds those arrays, once it has done enough work to repay that.
 */
export class HotLoop<Loop> {
  readonly #build: (build: LoopBuilder) => Loop;
  #loop: Loop | undefined;
  #rows = 0;

  constructor(build: (build: LoopBuilder) => Loop) {
    this.#build = build;
  }

  /** The loop, which is about to run over this many rows. */
  over(rows: number): Loop {
    if (this.#rows < ROWS_BEFORE_COPYING && (this.#rows += rows) >= ROWS_BEFORE_COPYING) {
      this.#loop = this.#build(buildSpecialized);
    }
    return (this.#loop ??= this.#build(buildShared));
  }

  /** Call this when one of its arrays has been replaced. */
  discard(): void {
    this.#loop = undefined;
    this.#rows = 0;
  }
}

const buildShared: LoopBuilder = ({ create }, inputs) => create(inputs);
