import { Container, Graphics, type GraphicsContext, type PointData } from "pixi.js";

/** Shapes that are laid out afresh in each frame, so that nothing drawn is tied to an entity's id. */
export class Stamps extends Container<Graphics> {
  #used = 0;

  /** Hides all that the last frame stamped. */
  clear(): void {
    for (const child of this.children) child.visible = false;
    this.#used = 0;
  }

  /** The result may be scaled or tinted, until the next `clear`. */
  stamp(shape: GraphicsContext, at: PointData, rotation = 0): Graphics {
    const graphics = this.children[this.#used++] ?? this.addChild(new Graphics(shape));
    graphics.context = shape;
    graphics.visible = true;
    graphics.tint = 0xffffff;
    graphics.rotation = rotation;
    graphics.position.copyFrom(at);
    graphics.scale.set(1);
    return graphics;
  }
}
