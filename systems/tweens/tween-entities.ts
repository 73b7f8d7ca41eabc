import { type World, addEntity, removeEntity } from "bitecs";
import type { ComponentStore } from "../../components/component-store.ts";
import type { TweenComponent } from "../../components/tween.ts";
import { type Playback, isSavable } from "./records.ts";

/** The entities that live tweens are saved on. Only a tween with something to save has one. */
export class TweenEntities {
  readonly store: ComponentStore<TweenComponent>;
  readonly #world: World;
  readonly #byEntity: (Playback | undefined)[] = [];

  constructor(world: World, store: ComponentStore<TweenComponent>) {
    this.#world = world;
    this.store = store;
  }

  get(entity: number): Playback | undefined {
    return this.#byEntity[entity];
  }

  /** Every tween that has an entity, less those that a load has overwritten. */
  current(): Playback[] {
    return this.#byEntity.filter(
      (each): each is Playback => each !== undefined && !this.#wasOverwritten(each),
    );
  }

  /** Gives a live tween an entity if it needs one. A loaded tween brings its own. */
  attach(playback: Playback): void {
    if (playback.entity === 0 && !playback.tracks.some(isSavable)) return;
    playback.entity ||= addEntity(this.#world);
    this.#byEntity[playback.entity] = playback;
    this.store.add(playback.entity);
  }

  /** Parts a tween from its entity, which stays. */
  detach(playback: Playback): void {
    this.#byEntity[playback.entity] = undefined;
    playback.entity = 0;
    playback.stored = undefined;
  }

  /** Removes a tween's entity, unless a load has put another tween there. */
  remove(playback: Playback): void {
    const { entity } = playback;
    if (entity === 0) return;
    const overwritten = this.#wasOverwritten(playback);
    this.detach(playback);
    if (!overwritten) removeEntity(this.#world, entity);
  }

  #wasOverwritten({ entity, stored }: Playback): boolean {
    return this.store.columns.stored[entity] !== stored;
  }
}
