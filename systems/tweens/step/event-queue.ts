type EventType = "repeat" | "finish" | "cancel";

interface QueuedEvent {
  type: EventType;
  /** The tween's handle. */
  tween: object;
  count: number;
}

/** A list that is filled and emptied with no allocation. Events are made as they are read. */
class EventList implements Iterable<QueuedEvent> {
  readonly #types: EventType[] = [];
  readonly #tweens: (object | undefined)[] = [];
  readonly #counts: number[] = [];
  #length = 0;

  add(type: EventType, tween: object, count: number): void {
    const index = this.#length++;
    this.#types[index] = type;
    this.#tweens[index] = tween;
    this.#counts[index] = count;
  }

  clear(): void {
    while (this.#length > 0) this.#tweens[--this.#length] = undefined;
  }

  *[Symbol.iterator](): Iterator<QueuedEvent> {
    for (let index = 0; index < this.#length; index++) {
      yield { type: this.#types[index], tween: this.#tweens[index]!, count: this.#counts[index] };
    }
  }
}

/** One clock's events. They wait here until a step returns, so a step that throws loses none. */
export class EventQueue {
  #waiting = new EventList();
  #handedOut = new EventList();
  readonly #heldCancels: object[] = [];

  add(type: EventType, tween: object, count: number): void {
    this.#waiting.add(type, tween, count);
  }

  /** Holds a `"cancel"` back until `releaseHeld`. */
  holdCancel(tween: object): void {
    this.#heldCancels.push(tween);
  }

  releaseHeld(): void {
    if (this.#heldCancels.length === 0) return;
    for (const tween of this.#heldCancels.splice(0)) this.add("cancel", tween, 1);
  }

  /** The events so far. What happens while they are being read goes into the other list. */
  handOut(): Iterable<QueuedEvent> {
    const events = this.#waiting;
    this.#handedOut.clear();
    this.#waiting = this.#handedOut;
    return (this.#handedOut = events);
  }
}
