import type { ComponentStore } from "../../components/component-store.ts";
import type { WatchedColumn } from "../../components/watched-columns.ts";
import { type WorldSetup, perWorld } from "../../components/world-setup.ts";
import { featuresOf } from "../runtime/feature-list.ts";

interface Synced {
  readonly store: ComponentStore;
  sync(): void;
}

/** These are never cached, so a fetch of one needs no sync. */
const UNCACHED = ["weight", "wait", "speedLimit"];

const cachedColumns = /* @__PURE__ */ new WeakMap<ComponentStore, WatchedColumn[]>();

function cachedColumnsOf(store: ComponentStore): WatchedColumn[] {
  if (!cachedColumns.has(store)) {
    const cached = Object.entries(store.watched).filter(([field]) => !UNCACHED.includes(field));
    cachedColumns.set(
      store,
      cached.map(([, column]) => column),
    );
  }
  return cachedColumns.get(store)!;
}

/** By index, how often its columns had been fetched when a call last synced it. A step empties this. */
const fetchesSeenOf = /* @__PURE__ */ perWorld((setup) => {
  const seen = new Map<Synced, number>();
  featuresOf(setup).push({ afterMove: () => seen.size > 0 && seen.clear() });
  return seen;
});

/**
 * Takes in what users have written to an index's columns, for a call between steps. That is a scan, so it
 * is made once after each step, and then again only if a column has been fetched.
 */
export function syncForCall(setup: WorldSetup, index: Synced): void {
  const seen = fetchesSeenOf(setup);
  const columns = cachedColumnsOf(index.store);
  let fetches = 0;
  for (let at = 0; at < columns.length; at++) fetches += columns[at].fetches;
  if (seen.get(index) === fetches) return;
  index.sync();
  seen.set(index, fetches);
}
