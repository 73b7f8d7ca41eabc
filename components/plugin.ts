import { IS_DEVELOPMENT, warnOnce } from "../src/core/warnings.ts";
import type { StoredColumns } from "./codec.ts";
import type { ComponentDefinition } from "./definition.ts";

/** An optional feature. Give it to `setupSplines`, which then also returns its components. */
export interface SplinePlugin<Components extends object = object> {
  /** The name that it is exported under. */
  readonly name: string;
  /** Never set. It only carries the type of the components. */
  readonly componentTypes?: Components;
  /** @internal Plugins are saved and stepped by rising order, so a released one's never changes. */
  readonly order: number;
  /** @internal In the order that they are saved. */
  readonly definitions: readonly ComponentDefinition<StoredColumns>[];
}

/** The components of all the plugins in a list. */
export type ComponentsOf<Plugins extends readonly SplinePlugin[]> = (
  Plugins[number] extends infer Plugin
    ? Plugin extends SplinePlugin<infer Components>
      ? (components: Components) => void
      : never
    : never
) extends (components: infer All) => void
  ? All
  : never;

export function isPlugin(value: unknown): value is SplinePlugin {
  return Array.isArray((value as SplinePlugin | undefined)?.definitions);
}

/** The plugins of a `plugins` option, in their set order. Other values there warn, and are ignored. */
export function readPlugins(option: unknown = []): SplinePlugin[] {
  const plugins = Array.isArray(option) ? option.filter(isPlugin) : [];
  if (IS_DEVELOPMENT && plugins.length !== (Array.isArray(option) && option.length)) {
    warnOnce(
      "setupSplines takes plugins as an array of this package's plugins, and ignores anything else.",
    );
  }
  return [...new Set(plugins)].sort((a, b) => a.order - b.order);
}
