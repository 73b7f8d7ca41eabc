import { Container, Graphics, Matrix, type PointData } from "pixi.js";

/**
 * A child that undoes its ancestors' zoom and skew, so that one of its units is one pixel on
 * screen. It pans and turns with them, so neither calls for drawing again.
 */
export class PixelLayer extends Container<Graphics> {
  /** Takes the parent's coordinates to this layer's. */
  readonly #stretch = new Matrix();
  readonly #scratch = new Matrix();
  /** Rises each time that the zoom changes. */
  zoomVersion = 0;

  /** The most pixels that one of the parent's units covers, to within a factor of √2. */
  get pixelsPerUnit(): number {
    const { a, c, d } = this.#stretch;
    return Math.max(a, Math.hypot(c, d));
  }

  /** Measures the parent's transform as it is now, not as it was last rendered. */
  followZoom(): void {
    const { a, b, c, d } = this.parent!.getGlobalTransform(this.#scratch, false);
    // What is left of the transform once the rotation that levels its x axis is taken out.
    const along = Math.hypot(a, b);
    const shear = (a * c + b * d) / along;
    const across = (a * d - b * c) / along;
    // Squashed flat, nothing shows, and there is no inverse.
    if (!Number.isFinite(1 / (along * across)) || !Number.isFinite(shear)) return;
    const old = this.#stretch;
    const change = Math.abs(along - old.a) + Math.abs(shear - old.c) + Math.abs(across - old.d);
    if (change <= along * 1e-9) return;
    old.set(along, 0, shear, across, 0, 0);
    const inverse = this.#scratch.copyFrom(old).invert();
    this.scale.set(inverse.a, Math.hypot(inverse.c, inverse.d));
    this.skew.set(Math.atan2(inverse.c, inverse.d), 0);
    this.zoomVersion++;
  }

  toPixels({ x, y }: PointData): PointData {
    const { a, c, d } = this.#stretch;
    return { x: a * x + c * y, y: d * y };
  }

  addSheet(): Graphics {
    return this.addChild(new Graphics());
  }

  /** Given any options, a `Graphics` would keep its context, so none are passed on. */
  override destroy(): void {
    if (this.destroyed) return;
    while (this.children.length > 0) this.children.at(-1)!.destroy();
    super.destroy();
  }
}
