import { type DestroyOptions, Mesh, MeshGeometry, Texture } from "pixi.js";
import { checkObject, checkPositive, refuse } from "../../../src/core/checks.ts";
import { checkSpline, type Spline } from "../../../src/spline/spline.ts";
import { isCoordinate } from "../../../src/core/vector.ts";
import { type OptionNames, checkNames } from "../../../src/core/option-names.ts";
import { IS_DEVELOPMENT } from "../../../src/core/warnings.ts";
import { checkNotDestroyed, checkTexture } from "../checks.ts";
import { destroyMesh } from "./destroy-mesh.ts";
import { type RibbonShape, ribbonShape } from "./ribbon-shape.ts";

/** How a `SplineRibbon` looks. */
export interface SplineRibbonOptions {
  /** From edge to edge, in the spline's units. Above 0. */
  readonly width: number;
  /** Its x runs along the path, and its top is the left edge. Without one, set `tint`. */
  readonly texture?: Texture;
  /**
   * The distance that one copy of the texture covers. By default the texture keeps its proportions.
   * A closed ribbon adjusts it so that a whole number of copies fit.
   */
  readonly tileLength?: number;
}

const OPTION_NAMES: OptionNames = {
  call: "SplineRibbon",
  names: "width texture tileLength",
  synonyms: { textureScale: "tileLength" },
};

/** A road or a river: a mesh of even width along a spline's x and y, with round corners. */
export class SplineRibbon extends Mesh {
  readonly #geometry: MeshGeometry;
  #spline: Spline;
  #options: SplineRibbonOptions;

  constructor(spline: Spline, options: SplineRibbonOptions) {
    if (IS_DEVELOPMENT) checkNames(options, OPTION_NAMES);
    const geometry = new MeshGeometry(shapeOf(spline, checkObject(options, "options")));
    super({ geometry, texture: options.texture ?? Texture.WHITE, label: "SplineRibbon" });
    this.#geometry = geometry;
    this.#spline = spline;
    this.#options = { ...options };
  }

  /** The spline that it follows. */
  get spline(): Spline {
    return this.#spline;
  }

  /**
   * Follows another spline, or takes new options; those left out stay. With the same spline and
   * no options it does nothing, so it may be called in every frame.
   */
  update(spline: Spline, changes?: Partial<SplineRibbonOptions>): void {
    checkNotDestroyed(this, "SplineRibbon");
    if (spline === this.#spline && changes === undefined) return;
    if (IS_DEVELOPMENT) checkNames(changes, OPTION_NAMES);
    const texture = this.texture === Texture.WHITE ? undefined : this.texture;
    const options = { ...this.#options, texture, ...checkObject(changes ?? {}, "options") };
    const { positions, uvs, indices } = shapeOf(spline, options);
    this.#spline = spline;
    this.#options = options;
    this.texture = options.texture ?? Texture.WHITE;
    Object.assign(this.#geometry, { uvs, indices, positions });
  }

  /** Frees the mesh's buffers. The texture is yours, and stays unless `options` say otherwise. */
  override destroy(options?: DestroyOptions): void {
    if (this.destroyed) return;
    destroyMesh(this, this.#geometry, () => super.destroy(options));
  }
}

function shapeOf(spline: Spline, { width, texture, tileLength }: SplineRibbonOptions): RibbonShape {
  checkSpline(spline, "spline");
  if (!isCoordinate(checkPositive(width, "width"))) refuse("width", width, "no more than 1e12");
  if (tileLength !== undefined) checkPositive(tileLength, "tileLength");
  if (texture === undefined) return ribbonShape(spline, width, Infinity);
  // A texture of one column looks the same all along, so cutting it into tiles would be waste.
  const proportion = checkTexture(texture).width > 1 ? texture.width / texture.height : Infinity;
  return ribbonShape(spline, width, tileLength ?? width * proportion);
}
