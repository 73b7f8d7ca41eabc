import { type DestroyOptions, Mesh, MeshGeometry, Texture } from "pixi.js";
import { checkObject, checkPositive, refuse } from "../../../src/core/checks.ts";
import { checkSpline, type Spline } from "../../../src/spline/spline.ts";
import { isCoordinate } from "../../../src/core/vector.ts";
import { type OptionNames, checkNames } from "../../../src/core/option-names.ts";
import { IS_DEVELOPMENT, warnOnce } from "../../../src/core/warnings.ts";
import { checkNotDestroyed, checkTexture } from "../checks.ts";
import { chooseRenderPipe } from "./canvas-renderer.ts";
import { destroyMesh } from "./destroy-mesh.ts";
import { type RibbonShape, ribbonShape } from "./ribbon-shape.ts";
import { frameKeyOf, keepInsideFrame, trimOf } from "./atlas-frame.ts";

/** How a `SplineRibbon` looks. */
export interface SplineRibbonOptions {
  /** From edge to edge, in the spline's units. Above 0. */
  readonly width: number;
  /** The name of an attribute of the spline, 0 or more at every point, that multiplies `width`. */
  readonly widthScale?: string;
  /** Its x runs along the path, and its top is the left edge. Without one, set `tint`. */
  readonly texture?: Texture;
  /**
   * The distance that one copy of the texture covers. By default the texture keeps its proportions
   * at `width`. A closed ribbon adjusts it so that a whole number of copies fit.
   */
  readonly tileLength?: number;
}

const OPTION_NAMES: OptionNames = {
  call: "SplineRibbon",
  names: "width widthScale texture tileLength",
  synonyms: { textureScale: "tileLength" },
};

const NEEDS_WEBGL =
  "SplineRibbon needs WebGL or WebGPU, and Pixi is using its canvas renderer, so ribbons are not drawn. There, stroke spline.flatten() with a Graphics.";

/** A road or a river: a mesh along a spline's x and y, with round corners. */
export class SplineRibbon extends Mesh {
  readonly #geometry: MeshGeometry;
  #spline: Spline;
  #options: SplineRibbonOptions;
  #frameKey = "";

  constructor(spline: Spline, options: SplineRibbonOptions) {
    if (IS_DEVELOPMENT) checkNames(options, OPTION_NAMES);
    const geometry = new MeshGeometry(shapeOf(spline, checkObject(options, "options")));
    super({ geometry, texture: options.texture ?? Texture.WHITE, label: "SplineRibbon" });
    this.#geometry = geometry;
    this.#spline = spline;
    this.#options = { ...options };
    this.#noteFrame();
  }

  /** Setting it keeps the length of a tile, which `update` would fit to the new proportions. */
  override get texture(): Texture {
    return super.texture;
  }

  override set texture(texture: Texture) {
    super.texture = texture;
    // Pixi's constructor sets it too.
    if (!(#geometry in this) || this.destroyed || super.texture.destroyed) return;
    if (frameKeyOf(super.texture) === this.#frameKey) return;
    this.#show(shapeOf(this.#spline, this.#options, super.texture));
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
    const shape = shapeOf(spline, options);
    this.#spline = spline;
    this.#options = options;
    super.texture = options.texture ?? Texture.WHITE;
    this.#show(shape);
  }

  /** @internal */
  override collectRenderablesSimple(...args: Parameters<Mesh["collectRenderablesSimple"]>): void {
    chooseRenderPipe(this, args[1], NEEDS_WEBGL);
    super.collectRenderablesSimple(...args);
  }

  /** Frees the mesh's buffers. The texture is yours, and stays unless `options` say otherwise. */
  override destroy(options?: DestroyOptions): void {
    if (this.destroyed) return;
    destroyMesh(this, this.#geometry, () => super.destroy(options));
  }

  #show({ positions, uvs, indices }: RibbonShape): void {
    Object.assign(this.#geometry, { uvs, indices, positions });
    this.#noteFrame();
  }

  #noteFrame(): void {
    this.#frameKey = frameKeyOf(this.texture);
    // Pixi's batches overlook the trim of a frame that fills its image.
    const { trim, textureMatrix } = this.texture;
    if (trim && textureMatrix.isSimple) this.#geometry.batchMode = "no-batch";
  }
}

/** The tiles' length comes from `options`, and their pixels from `shown`. */
function shapeOf(
  spline: Spline,
  options: SplineRibbonOptions,
  shown = options.texture,
): RibbonShape {
  const { width, texture, tileLength } = options;
  checkSpline(spline, "spline");
  if (!isCoordinate(checkPositive(width, "width"))) refuse("width", width, "no more than 1e12");
  if (tileLength !== undefined) checkPositive(tileLength, "tileLength");
  if (texture !== undefined) checkTexture(texture);
  const widthScale = readWidthScale(options);
  // A texture of one column looks the same all along, so cutting it into tiles would be waste.
  const proportion = texture && texture.width > 1 ? texture.width / texture.height : Infinity;
  const length = texture === undefined ? Infinity : (tileLength ?? width * proportion);
  const shape = ribbonShape(spline, width, length, { widthScale, trim: shown && trimOf(shown) });
  if (shown) keepInsideFrame(shape.uvs, shown);
  return shape;
}

function readWidthScale({ widthScale }: SplineRibbonOptions): string | undefined {
  if (widthScale === undefined || typeof widthScale === "string") return widthScale;
  warnOnce("SplineRibbon ignores a widthScale that is not a string. Give an attribute's name.");
  return undefined;
}
