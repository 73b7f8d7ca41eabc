import { type WorldSetup, perWorld } from "../../components/world-setup.ts";

/** Holds what the user's easings and setters throw, so that a step can finish for the other entities. */
export interface UserErrors {
  readonly report: (entity: number, error: unknown) => void;
  /**
   * Throws the first error that was reported. After a step, name its `system`, so that an entity which
   * fails in step after step throws only once.
   */
  throwFirst(system?: string): void;
}

export const userErrorsOf: (setup: WorldSetup) => UserErrors = /* @__PURE__ */ perWorld(() => {
  let caught = new Map<number, unknown>();
  /** By system, the entities that failed in its last step. */
  const failing: Record<string, Map<number, unknown> | undefined> = {};
  return {
    report: (entity, error) => caught.has(entity) || caught.set(entity, error),
    throwFirst(system = "") {
      const before = failing[system];
      const errors = caught.size > 0 ? caught : undefined;
      if (system) failing[system] = errors;
      if (!errors) return;
      caught = new Map();
      for (const [entity, error] of errors) if (!before?.has(entity)) throw error;
    },
  };
});
