/* The saved form of tweens. Running tweens are written here only when a serializer asks. */
import { listColumn } from "./columns.ts";
import type { ComponentStore } from "./component-store.ts";
import type { ComponentDefinition } from "./definition.ts";
import type { EntityWatch } from "./entity-watch.ts";

/** Marks the entity that a tween lives on. Use it in queries; its fields are for the serializers. */
export interface TweenComponent {
  /** @internal The version, then times and values. */
  readonly stored: (number[] | undefined)[];
  /** @internal The entities that it moves, with 0 for one that is gone. */
  readonly targets: (number[] | undefined)[];
  /** @internal Its name, and those of its easings and channels. */
  readonly words: (string[] | undefined)[];
}

/** @internal Its codec is in `tween-codec.ts`. */
export const TWEEN: ComponentDefinition<TweenComponent> = {
  name: "Tween",
  createColumns: () => ({
    stored: listColumn("f64"),
    targets: listColumn("ref"),
    words: listColumn<string>("str"),
  }),
};

type Slots = Map<number, [list: number[], index: number][]>;

/**
 * @internal Clears removed entities from the saved lists of targets. Unlike other references these are
 * cleared in place, since one list may hold a whole crowd.
 */
export function clearTweenTargetsOnRemoval(
  store: ComponentStore<TweenComponent>,
  anyEntity: EntityWatch,
): void {
  let slots: Slots | undefined = new Map();
  store.added.listen(() => anyEntity.start());
  store.serializing.listen(() => (slots = undefined));
  anyEntity.removed.listen((entity) => {
    slots ??= findSlots(store.columns.targets);
    for (const [list, index] of slots.get(entity) ?? []) list[index] = 0;
  });
}

function findSlots(targets: (number[] | undefined)[]): Slots {
  const slots: Slots = new Map();
  targets.forEach((list) => {
    list?.forEach((target, index) => {
      if (!slots.has(target)) slots.set(target, []);
      slots.get(target)!.push([list, index]);
    });
  });
  return slots;
}
