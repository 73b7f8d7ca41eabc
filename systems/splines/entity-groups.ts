const NONE: ReadonlySet<never> = /* @__PURE__ */ new Set();

/** A set of records for each entity, such as the markers on each spline. */
export class EntityGroups<Entry> {
  readonly #groups: (Set<Entry> | undefined)[] = [];

  get(entity: number): ReadonlySet<Entry> {
    return this.#groups[entity] ?? NONE;
  }

  add(entity: number, entry: Entry): void {
    (this.#groups[entity] ??= new Set()).add(entry);
  }

  delete(entity: number, entry: Entry): void {
    const group = this.#groups[entity];
    if (group?.delete(entry) && group.size === 0) this.#groups[entity] = undefined;
  }
}
