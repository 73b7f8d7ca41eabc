import type { PathsOptions } from "bitecs-splines/formats";
import { GUI } from "lil-gui";
import { columnLabels } from "./table-columns.ts";

const AXES = ["x", "y", "z"] as const;
const UNSET = -1;

/** The readers' options as controls. Each appears once the file's name or a message calls for it. */
export class ReadingChoices {
  readonly #gui: GUI;
  readonly #bytes: Uint8Array;
  readonly #offered = new Set<string>();
  readonly #columns = { x: UNSET, y: UNSET, z: UNSET };
  readonly #chosen: { decimal: "" | "." | ","; shapes: boolean } = { decimal: "", shapes: false };

  constructor(container: HTMLElement, bytes: Uint8Array, onChange: () => void) {
    this.#gui = new GUI({ container, title: "How to read it" }).onChange(onChange).hide();
    this.#bytes = bytes;
  }

  get isEmpty(): boolean {
    return this.#gui.controllers.length === 0;
  }

  get options(): PathsOptions {
    const { decimal, shapes } = this.#chosen;
    const { x, y, z } = this.#columns;
    const columns = z === UNSET ? ([x, y] as const) : ([x, y, z] as const);
    return { shapes, ...(decimal && { decimal }), ...(x !== UNSET && { columns }) };
  }

  /** `messages` are the reader's own words, which name its options. */
  offerFor(fileName: string, messages: readonly string[]): void {
    const offer = (mention: RegExp, isCalledFor: boolean, add: () => unknown): void => {
      if (this.#offered.has(mention.source)) return;
      if (!isCalledFor && !messages.some((message) => mention.test(message))) return;
      this.#offered.add(mention.source);
      add();
    };
    offer(/\{columns\b/, /\.[ct]sv$/i.test(fileName), () => this.#addColumns());
    offer(/\{decimal\b/, false, () => {
      const marks = { Unknown: "", "Point (1.5)": ".", "Comma (1,5)": "," };
      this.#gui.add(this.#chosen, "decimal", marks).name("Decimal mark");
    });
    offer(/\{shapes\b/, /\.tm[xj]$/i.test(fileName), () => {
      this.#gui.add(this.#chosen, "shapes").name("Rectangles and ellipses");
    });
    this.#gui.show(!this.isEmpty);
  }

  #addColumns(): void {
    const labels = columnLabels(this.#bytes);
    if (labels.length < 2) return;
    const indices = Object.fromEntries(labels.map((label, index) => [label, index]));
    for (const axis of AXES) {
      this.#gui
        .add(this.#columns, axis, { "Not chosen": UNSET, ...indices })
        .name(`Column for ${axis}`)
        .onChange(() => this.#settleAround(axis, [...labels.keys()]));
    }
  }

  /** Makes the other axes fit the one just chosen: x and y both set or both not, and no column twice. */
  #settleAround(chosen: (typeof AXES)[number], all: readonly number[]): void {
    const columns = this.#columns;
    const column = columns[chosen];
    if (column === UNSET) {
      if (chosen !== "z") for (const axis of AXES) columns[axis] = UNSET;
    } else {
      for (const axis of AXES)
        if (axis !== chosen && columns[axis] === column) columns[axis] = UNSET;
      for (const axis of ["x", "y"] as const) {
        if (columns[axis] !== UNSET) continue;
        const free = all.find((index) => !Object.values(columns).includes(index));
        columns[axis] = free ?? columns.z;
        if (free === undefined) columns.z = UNSET;
      }
    }
    for (const controller of this.#gui.controllers) controller.updateDisplay();
  }
}
