import type { TweenHandle } from "./handle.ts";

/** Something that happened to a tween or a timeline. You may keep it. */
export interface TweenEvent {
  type: "repeat" | "finish" | "cancel";
  tween: TweenHandle;
  /** How many repeats began in the step. It is 1 for the other types. */
  count: number;
}

/** A list of events that is filled and emptied with no garbage. They are made as they are read. */
export class EventList implements Iterable<TweenEvent> {
  readonly #types: TweenEvent["type"][] = [];
  readonly #tweens: (TweenHandle | undefined)[] = [];
  readonly #counts: number[] = [];
  #length = 0;

  add(type: TweenEvent["type"], tween: TweenHandle, count: number): void {
    const index = this.#length++;
    this.#types[index] = type;
    this.#tweens[index] = tween;
    this.#counts[index] = count;
  }

  clear(): void {
    while (this.#length > 0) this.#tweens[--this.#length] = undefined;
  }

  *[Symbol.iterator](): Iterator<TweenEvent> {
    for (let index = 0; index < this.#length; index++) {
      yield { type: this.#types[index], tween: this.#tweens[index]!, count: this.#counts[index] };
    }
  }
}
