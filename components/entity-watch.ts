import { Not, type World } from "bitecs";
import { Signal } from "../src/core/signal.ts";
import { PrivateQuery } from "./bitecs-internals.ts";

/** A component that no entity has, so that every entity matches its `Not`. */
const NOTHING = {};

/** Reports the removal of any entity. That slows every removal, so it starts only when needed. */
export class EntityWatch {
  readonly removed: Signal<number> = new Signal();
  readonly #world: World;
  #query: PrivateQuery | undefined;

  constructor(world: World) {
    this.#world = world;
  }

  start(): PrivateQuery {
    return (this.#query ??= new PrivateQuery(this.#world, Not(NOTHING), (entity) =>
      this.removed.emit(entity),
    ));
  }

  /** Unlike `entityExists`, this is false for an entity whose removal has been reported. */
  isAlive(entity: number): boolean {
    return this.start().has(entity);
  }

  dispose(): void {
    this.#query?.dispose();
    this.removed.clear();
  }
}
