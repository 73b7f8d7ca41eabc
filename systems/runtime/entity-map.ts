/** Records by entity. They can also be walked by index, which allocates nothing. */
export class EntityMap<Entry> {
  readonly #entries = new Map<number, Entry>();
  #list: Entry[] | undefined;

  /** In the order that they were added. */
  get list(): readonly Entry[] {
    return (this.#list ??= [...this.#entries.values()]);
  }

  get(entity: number): Entry | undefined {
    return this.#entries.get(entity);
  }

  add(entity: number, entry: Entry): Entry {
    this.#entries.set(entity, entry);
    this.#list = undefined;
    return entry;
  }

  delete(entity: number): void {
    if (this.#entries.delete(entity)) this.#list = undefined;
  }
}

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
