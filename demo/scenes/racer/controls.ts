import type { Pedals } from "./car.ts";

type Action = "left" | "right" | "brake" | "go";

/** By the key's place on the keyboard, so that WASD is the same shape in every layout. */
const KEYS: Readonly<Record<string, Action | undefined>> = {
  ArrowLeft: "left",
  KeyA: "left",
  ArrowRight: "right",
  KeyD: "right",
  ArrowDown: "brake",
  KeyS: "brake",
  ArrowUp: "go",
  KeyW: "go",
};

/** What the player is holding down: keys, and the buttons that have a `data-action`. */
export class Controls {
  /** By key code or pointer id. */
  readonly #held = new Map<string | number, Action>();
  /** What was pressed since the last `read`, so that a tap between two frames still counts. */
  readonly #tapped = new Set<Action>();
  readonly #pads: readonly HTMLElement[];

  /** `shortcuts` are by the lower-case letter. */
  constructor(root: HTMLElement, shortcuts: Readonly<Record<string, (() => void) | undefined>>) {
    this.#pads = [...root.querySelectorAll<HTMLElement>("[data-action]")];
    addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      const action = KEYS[event.code];
      if (action) event.preventDefault();
      if (action) this.#press(event.code, action);
      else if (!event.repeat) shortcuts[event.key.toLowerCase()]?.();
    });
    addEventListener("keyup", ({ code }) => this.#held.delete(code));
    // A key that is let go in another window sends no event here.
    addEventListener("blur", () => this.#held.clear());

    for (const pad of this.#pads) {
      const press = ({ pointerId, buttons }: PointerEvent): void => {
        if (buttons !== 0) this.#press(pointerId, pad.dataset.action as Action);
      };
      pad.addEventListener("pointerdown", (event) => {
        // A touch is captured at first. Letting it go lets a thumb slide from one pad to the next.
        pad.releasePointerCapture(event.pointerId);
        press(event);
      });
      pad.addEventListener("pointerenter", press);
      for (const type of ["pointerup", "pointerleave", "pointercancel"] as const) {
        pad.addEventListener(type, ({ pointerId }) => this.#held.delete(pointerId));
      }
      pad.addEventListener("contextmenu", (event) => event.preventDefault());
    }
  }

  read(): Pedals {
    const on = new Set([...this.#held.values(), ...this.#tapped]);
    this.#tapped.clear();
    for (const pad of this.#pads)
      pad.classList.toggle("held", on.has(pad.dataset.action as Action));
    return {
      steer: +on.has("right") - +on.has("left"),
      throttle: on.has("brake") ? -1 : +on.has("go"),
    };
  }

  #press(source: string | number, action: Action): void {
    this.#held.set(source, action);
    this.#tapped.add(action);
  }
}
