import { type WorldSetup, perWorld } from "../../components/world-setup.ts";

/** Holds what the user's easings and setters throw, so that a step can finish for the other entities. */
export class UserErrors {
  #caught = new Map<number, unknown>();
  /** By system, the entities that failed in its last step. */
  readonly #failing = new Map<string, Map<number, unknown>>();

  readonly report = (entity: number, error: unknown): void => {
    if (!this.#caught.has(entity)) this.#caught.set(entity, error);
  };

  /** Throws the first error that was reported, outside a step. */
  throwNow(): void {
    if (this.#caught.size > 0) throw this.#take().values().next().value;
  }

  /** Throws the step's first error, but not again for an entity that fails in step after step. */
  throwAfterStep(system: string): void {
    const before = this.#failing.get(system);
    if (before) this.#failing.delete(system);
    if (this.#caught.size === 0) return;
    const caught = this.#take();
    this.#failing.set(system, caught);
    for (const [entity, error] of caught) if (!before?.has(entity)) throw error;
  }

  #take(): Map<number, unknown> {
    const caught = this.#caught;
    this.#caught = new Map();
    return caught;
  }
}

export const userErrorsOf: (setup: WorldSetup) => UserErrors = /* @__PURE__ */ perWorld(
  () => new UserErrors(),
);
