/*
 * bitecs has no hook for a write, a save or a load. So the component that users and serializers
 * hold has a getter for each column, and a fetch is our sign that the column may be written.
 */

export interface WatchedColumn {
  array: object;
  fetches: number;
  readonly onFetch: (() => void) | undefined;
  readonly replace: (array: object) => void;
}

interface Watcher {
  /** Not enumerable. Under a symbol, V8 would take ten times as long to fetch a column. */
  readonly $columns: readonly WatchedColumn[];
}

/** Shared by all worlds, because V8 slows down an object whose getters differ from its twin's. */
const accessors: PropertyDescriptor[] = [];

/** Gives `component` a getter and a setter for each field, over the column at the same index. */
export function defineWatchedFields(
  component: object,
  fields: readonly string[],
  columns: readonly WatchedColumn[],
): void {
  Object.defineProperty(component, "$columns", { value: columns });
  fields.forEach((field, index) => {
    accessors[index] ??= {
      enumerable: true,
      get(this: Watcher): object {
        const column = this.$columns[index];
        column.fetches++;
        column.onFetch?.();
        return column.array;
      },
      set(this: Watcher, array: object): void {
        this.$columns[index].replace(array);
        this.$columns[index].fetches++;
      },
    };
    Object.defineProperty(component, field, accessors[index]);
  });
}
