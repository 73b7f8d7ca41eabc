/** Tells listeners of a change, in the order that they began to listen. */
export class Signal<Value = void> {
  readonly #listeners: ((value: Value) => void)[] = [];

  listen(listener: (value: Value) => void): void {
    this.#listeners.push(listener);
  }

  emit(value: Value): void {
    const listeners = this.#listeners;
    for (let index = 0; index < listeners.length; index++) listeners[index](value);
  }

  clear(): void {
    this.#listeners.length = 0;
  }
}
