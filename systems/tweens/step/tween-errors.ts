/** Holds what the user's easings, getters and setters throw, until the call that ran them is done. */
export class TweenErrors {
  readonly #errors: unknown[] = [];

  get count(): number {
    return this.#errors.length;
  }

  add(error: unknown): void {
    this.#errors.push(error);
  }

  /** Throws the first error since there were `count`, and drops the rest. Earlier ones are an outer call's. */
  throwSince(count: number): void {
    if (this.#errors.length > count) throw this.#errors.splice(count)[0];
  }
}
