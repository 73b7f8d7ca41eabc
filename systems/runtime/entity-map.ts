/** Records by entity, which can also be walked by index, as that makes no garbage. */
export class EntityMap<Entry> {
  readonly #entries = new Map<number, Entry>();
  #list: Entry[] | undefined;
  #first: Entry | undefined;

  /** In the order that they were added. */
  get list(): readonly Entry[] {
    return (this.#list ??= [...this.#entries.values()]);
  }

  get(entity: number): Entry | undefined {
    return this.#entries.get(entity);
  }

  first(): Entry | undefined {
    if (this.#entries.size === 0) return undefined;
    return (this.#first ??= this.#entries.values().next().value);
  }

  add(entity: number, entry: Entry): Entry {
    this.#entries.set(entity, entry);
    this.#list = undefined;
    return entry;
  }

  delete(entity: number): void {
    if (this.#entries.get(entity) === this.#first) this.#first = undefined;
    this.#entries.delete(entity);
    this.#list = undefined;
  }
}
