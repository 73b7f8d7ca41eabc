/*
 * bitecs has no hook for a write, a save or a load. So the component that users and serializers
 * hold has a getter for each column, and a fetch is our sign that the column may be written.
 */

export interface WatchedColumn {
  array: object;
  fetches: number;
  onFetch: (() => void) | undefined;
  onReplace(array: object): void;
}

const WATCHED: unique symbol = /* @__PURE__ */ Symbol();

interface Watcher {
  readonly [WATCHED]: readonly WatchedColumn[];
}

/** Shared by all worlds, because V8 slows down an object whose getters differ from its twin's. */
const accessors: PropertyDescriptor[] = [];

function accessorAt(index: number): PropertyDescriptor {
  return (accessors[index] ??= {
    enumerable: true,
    get(this: Watcher): object {
      const column = this[WATCHED][index];
      column.fetches++;
      column.onFetch?.();
      return column.array;
    },
    set(this: Watcher, array: object): void {
      this[WATCHED][index].onReplace(array);
    },
  });
}

/** A component over `columns`, and the record of each of its fields. */
export function watchColumns<Columns extends object>(
  columns: Columns,
): [component: Columns, watched: Map<string, WatchedColumn>] {
  const watched = new Map<string, WatchedColumn>();
  const component = {};
  for (const [field, descriptor] of Object.entries(Object.getOwnPropertyDescriptors(columns))) {
    Object.defineProperty(
      component,
      field,
      descriptor.enumerable ? accessorAt(watched.size) : descriptor,
    );
    if (!descriptor.enumerable) continue;
    watched.set(field, {
      array: descriptor.value as object,
      fetches: 0,
      onFetch: undefined,
      onReplace(array): void {
        (columns as Record<string, object>)[field] = this.array = array;
        this.fetches++;
      },
    });
  }
  Object.defineProperty(component, WATCHED, { value: [...watched.values()] });
  return [component as Columns, watched];
}
