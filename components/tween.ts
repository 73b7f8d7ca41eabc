/*
 * The saved form of tweens. The tweens themselves run in systems/tweens, which attaches itself to
 * a world on first use, so a game with no tweens bundles only this file.
 */
import { Not, observe, onAdd, onRemove, registerQuery, type Query } from "bitecs";
import { clearCell, listColumn } from "./columns.ts";
import type { WorldSetup } from "./world-setup.ts";

/** Marks the entity that a tween lives on. Use it in queries; its fields are for the serializers. */
export interface TweenComponent {
  /** @internal The version, then times and values. */
  readonly stored: (number[] | undefined)[];
  /** @internal The entities that it moves, with 0 for one that is gone. */
  readonly targets: (number[] | undefined)[];
  /** @internal Its name, and those of its easings and channels. */
  readonly words: (string[] | undefined)[];
}

/** What running tweens need to hear from their world. */
export interface TweenListener {
  /** A serializer is about to read or write the columns. */
  columnsWanted(): void;
  entityRemoved(entity: number): void;
  tweenRemoved(entity: number): void;
}

/** The back door to a `Tween` component. */
export interface TweenStore {
  /** The component's columns, reached with no call to `columnsWanted`. */
  readonly columns: TweenComponent;
  listener: TweenListener;
  /** Every entity, once `watchEntities` has been called. */
  everyone?: Query;
}

const stores: WeakMap<TweenComponent, TweenStore> = /* @__PURE__ */ new WeakMap();

/**
 * bitecs has no hook before a save or after a load, but its serializers fetch each column from the
 * component as they go. So the columns are getters, and tweens are written out only when asked for.
 */
export function createTweenComponent(): TweenComponent {
  const columns = {
    stored: listColumn("f64"),
    targets: listColumn("ref"),
    words: listColumn<string>("str"),
  };
  const store: TweenStore = { columns, listener: guardLoaded(columns) };
  const Tween = {} as TweenComponent;
  for (const [field, column] of Object.entries(columns)) {
    const get = (): unknown => {
      store.listener.columnsWanted();
      return column;
    };
    Object.defineProperty(Tween, field, { enumerable: true, get });
  }
  stores.set(Tween, store);
  return Tween;
}

export function tweenStoreOf(setup: WorldSetup): TweenStore {
  return stores.get(setup.components.Tween)!;
}

export function watchTweens(setup: WorldSetup): void {
  const { world, components, disposers } = setup;
  const store = tweenStoreOf(setup);
  const { stored, targets, words } = store.columns;
  disposers.push(
    observe(world, onAdd(components.Tween), () => void watchEntities(setup, store)),
    observe(world, onRemove(components.Tween), (entity) => {
      store.listener.tweenRemoved(entity);
      clearCell(stored, entity);
      clearCell(targets, entity);
      clearCell(words, entity);
    }),
  );
}

/** Starts calling `entityRemoved`. That slows every removal, so it waits until a tween needs it. */
export function watchEntities({ world, disposers }: WorldSetup, store: TweenStore): Query {
  if (!store.everyone) {
    const anything = Not({});
    store.everyone = registerQuery(world, [anything]);
    disposers.push(observe(world, onRemove(anything), (id) => store.listener.entityRemoved(id)));
  }
  return store.everyone;
}

type Mentions = Map<number, [list: number[], index: number][]>;

/** Until loaded tweens start to run, strikes out their targets as those are removed. */
function guardLoaded({ targets }: TweenComponent): TweenListener {
  let mentions: Mentions | undefined;
  return {
    columnsWanted(): void {
      mentions = undefined;
    },
    entityRemoved(entity): void {
      mentions ??= findMentions(targets);
      for (const [list, index] of mentions.get(entity) ?? []) list[index] = 0;
    },
    tweenRemoved(): void {},
  };
}

function findMentions(targets: (number[] | undefined)[]): Mentions {
  const mentions: Mentions = new Map();
  targets.forEach((list) => {
    list?.forEach((target, index) => {
      if (!mentions.has(target)) mentions.set(target, []);
      mentions.get(target)!.push([list, index]);
    });
  });
  return mentions;
}
