import { Container, Graphics, type PointData, Text } from "pixi.js";

/** In pixels: how near a tap must come to a sign, and the least room between two. */
const REACH = 14;
const SPACING = 3;
const HEIGHT = 28;

export interface SignOptions {
  readonly text: string;
  readonly background: number;
  readonly color: number;
  /** The place that it stands for, and where its edge would best be, off to one side. */
  readonly centre: PointData;
  readonly foot: PointData;
  readonly press: () => void;
}

interface Sign extends SignOptions {
  readonly view: Container;
  readonly width: number;
}

/** Signs to tap, which stay large enough to read at any zoom, and never cover each other. */
export class Signs extends Container {
  readonly #signs: Sign[] = [];
  readonly #posts = this.addChild(new Graphics());
  /** Of a sign, in the world's units for each of its pixels. */
  #size = 0;

  add(options: SignOptions): void {
    const { text, background, color } = options;
    const style = { fontFamily: "system-ui, sans-serif", fontWeight: "700", fontSize: 14 } as const;
    const words = new Text({ text, style: { ...style, fill: color }, anchor: 0.5, resolution: 3 });
    const width = Math.max(words.width + 16, HEIGHT);
    const plate = new Graphics().roundRect(-width / 2, -HEIGHT / 2, width, HEIGHT, HEIGHT / 2);
    plate.fill(background).stroke({ color, width: 2 });
    const view = this.addChild(new Container({ children: [plate, words] }));
    this.#signs.push({ ...options, view, width });
  }

  /** Presses the nearest sign, if one is in reach. */
  tap(point: PointData): void {
    const gaps = this.#signs.map(({ view, width }) => {
      const across = Math.abs(point.x - view.x) / this.#size - (width - HEIGHT) / 2;
      return Math.hypot(Math.max(across, 0), (point.y - view.y) / this.#size) - HEIGHT / 2;
    });
    const least = Math.min(...gaps);
    if (least <= REACH) this.#signs[gaps.indexOf(least)].press();
  }

  /** Each sign takes the nearest place that is clear of those before it, on a post that shows whose it is. */
  layOut(zoom: number): void {
    const size = Math.min(1, 0.65 + zoom) / zoom;
    if (size === this.#size) return;
    this.#size = size;
    this.#posts.clear();
    this.#signs.forEach((sign, index) => {
      const { view, width, centre, foot } = sign;
      const length = Math.hypot(foot.x - centre.x, foot.y - centre.y);
      const [x, y] = [(foot.x - centre.x) / length, (foot.y - centre.y) / length];
      view.scale.set(size);
      const best = { x: foot.x + x * 0.55 * width * size, y: foot.y + y * 0.55 * HEIGHT * size };
      view.position = best;
      const earlier = this.#signs.slice(0, index);
      for (let step = 1; earlier.some((other) => this.#overlap(sign, other)); step++) {
        // A spiral, with about twelve steps to each turn.
        const reach = (step / 12) * SPACING * size;
        view.position.set(best.x + Math.cos(step / 2) * reach, best.y + Math.sin(step / 2) * reach);
      }
      this.#posts.moveTo(foot.x, foot.y).lineTo(view.x, view.y);
    });
    this.#posts.stroke({ color: 0x151b24, width: 2 * size });
  }

  #overlap(a: Sign, b: Sign): boolean {
    return (
      Math.abs(a.view.x - b.view.x) < ((a.width + b.width) / 2 + SPACING) * this.#size &&
      Math.abs(a.view.y - b.view.y) < (HEIGHT + SPACING) * this.#size
    );
  }
}
