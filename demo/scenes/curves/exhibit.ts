import { Container, Graphics, type PointData, Rectangle, Text } from "pixi.js";

/** Every exhibit is a square of this side, in its own units. */
export const SIDE = 400;
export const COLORS = {
  curve: 0x5cc8ff,
  guide: 0x5b6b80,
  point: 0xffc857,
  body: 0x6ee7a8,
} as const;

/** A titled square that keeps a press for itself, and follows that pointer until it lifts or is cancelled. */
export abstract class Exhibit extends Container {
  protected readonly ink: Graphics = new Graphics();
  readonly #caption: Text;
  #pointerId: number | undefined;

  constructor(title: string) {
    super({ eventMode: "static", cursor: "crosshair", hitArea: new Rectangle(0, 0, SIDE, SIDE) });
    const frame = new Graphics().roundRect(0, 0, SIDE, SIDE, 12).fill(0x151b24);
    const write = (text: string, y: number, fontSize: number, fill: number): Text =>
      new Text({
        text,
        x: 16,
        y,
        resolution: 3,
        style: { fontFamily: "system-ui, sans-serif", fontSize, fill },
      });
    this.#caption = write("", SIDE - 32, 16, 0x98a6b8);
    this.ink.mask = frame.clone();
    this.addChild(frame, this.ink.mask, this.ink, write(title, 12, 20, 0xe4eaf2), this.#caption);

    this.on("pointerdown", (event) => {
      event.stopPropagation();
      if (this.#pointerId !== undefined) return;
      this.#pointerId = event.pointerId;
      this.press(this.#inside(event.global));
    });
    this.on("globalpointermove", ({ pointerId, global }) => {
      if (pointerId === this.#pointerId) this.drag(this.#inside(global));
    });
    const release = ({ pointerId }: { pointerId: number }): void => {
      if (pointerId === this.#pointerId) this.#pointerId = undefined;
    };
    this.on("pointerup", release).on("pointerupoutside", release);
    // Pixi does not pass these on, and after either no lift will come.
    addEventListener("pointercancel", release);
    addEventListener("blur", () => (this.#pointerId = undefined));
  }

  protected get isHeld(): boolean {
    return this.#pointerId !== undefined;
  }

  protected setCaption(text: string): void {
    this.#caption.text = text;
  }

  protected abstract press(point: PointData): void;
  protected abstract drag(point: PointData): void;

  #inside(global: PointData): PointData {
    const { x, y } = this.toLocal(global);
    return { x: Math.min(SIDE, Math.max(0, x)), y: Math.min(SIDE, Math.max(0, y)) };
  }
}
