import { type QueryTerm, type World, query } from "bitecs";
import {
  type DestroyOptions,
  Mesh,
  type Shader,
  type Geometry,
  type Texture,
  type TextureSource,
} from "pixi.js";
import {
  type NumberArray,
  type PositionObjects,
  checkNumberArray,
} from "../../../../components/outputs.ts";
import { type WorldSetup, setupOf } from "../../../../components/world-setup.ts";
import { checkList } from "../../../../src/core/arguments.ts";
import { checkObject } from "../../../../src/core/checks.ts";
import { type OptionNames, checkNames } from "../../../../src/core/option-names.ts";
import { SplineError } from "../../../../src/core/spline-error.ts";
import { IS_DEVELOPMENT } from "../../../../src/core/warnings.ts";
import { type FollowerList, followerListOf } from "../../../follow/follower-list.ts";
import { checkDrawable, checkNotDestroyed, checkTexture } from "../../checks.ts";
import { chooseRenderPipe } from "../canvas-renderer.ts";
import { destroyMesh } from "../destroy-mesh.ts";
import { type Attribute, CrowdGeometry, DEFAULTS } from "./crowd-geometry.ts";
import { cornerSource, cornerTable, crowdShader } from "./crowd-shader.ts";
import { InstanceList } from "./instance-list.ts";

/** What `FollowerCrowd` shows, and how. The arrays are yours, by entity, and are read at each update. */
export interface FollowerCrowdOptions {
  /** Frames of one atlas. Each should face +X, and is centred on its entity unless it has a `defaultAnchor`. */
  readonly textures: readonly Texture[];
  /** An index into `textures`, 0 by default. One out of range shows the nearest. */
  readonly frames?: NumberArray;
  /** 0xRRGGBB, white by default. */
  readonly tints?: NumberArray;
  /** 1 by default. */
  readonly scales?: NumberArray;
  /** The bitecs query for the entities to show. By default `[PathFollower]`. */
  readonly query?: readonly QueryTerm[];
}

const OPTION_NAMES: OptionNames = {
  call: "FollowerCrowd",
  names: "textures frames tints scales query",
  synonyms: { particleScale: "scales" },
};

const NEEDS_WEBGL =
  "FollowerCrowd needs WebGL 2 or WebGPU, and Pixi is using its canvas renderer, so crowds are not drawn. There, use FollowerParticles.";

/**
 * Draws every follower in one instanced mesh, with no object for each. They turn with the `angle` array
 * that was given to `setupSplines`, and stay upright without one. Higher entity ids are drawn on top.
 */
export class FollowerCrowd extends Mesh<Geometry, Shader> {
  readonly #world: World;
  readonly #terms: QueryTerm[] | undefined;
  #followers: FollowerList | undefined;
  readonly #looks: readonly [Attribute, NumberArray | undefined][];
  readonly #instances = new InstanceList();
  readonly #geometry: CrowdGeometry;
  readonly #shader: Shader;
  readonly #corners: TextureSource;

  constructor(world: World, options: FollowerCrowdOptions) {
    if (IS_DEVELOPMENT) checkNames(options, OPTION_NAMES);
    const { outputs } = setupOf(world);
    const { textures, frames, tints, scales } = checkObject(options, "options");
    const terms = options.query ?? undefined;
    checkAtlas(textures);
    if (terms !== undefined) checkList(terms, "query terms", 1);
    for (const [name, array] of Object.entries({ frames, tints, scales })) {
      if (array !== undefined) checkNumberArray(array, name);
    }
    checkDrawable(outputs);

    const table = cornerTable(textures);
    const corners = cornerSource(table);
    const geometry = new CrowdGeometry(reachOf(table));
    const shader = crowdShader(textures[0].source, corners);
    super({ geometry, shader, texture: textures[0], label: "FollowerCrowd" });
    this.#world = world;
    this.#terms = terms && [...terms];
    this.#looks = [
      ["aAngle", outputs.angle],
      ["aFrame", frames],
      ["aTint", tints],
      ["aScale", scales],
    ];
    this.#geometry = geometry;
    this.#shader = shader;
    this.#corners = corners;
    this.update();
  }

  /** Brings the picture up to date. Call it after `followSystem`, in each frame. */
  update(): void {
    checkNotDestroyed(this, "FollowerCrowd");
    const setup = setupOf(this.#world);
    const position = setup.outputs.position!;
    const instances = this.#instances;
    if (this.#updateInstances(setup)) {
      this.#geometry.setCount(instances.count);
      this.#copy("aShown", instances.shown);
    }
    if (Array.isArray(position)) {
      this.#copyObjects(position);
    } else {
      this.#copy("aX", position.x);
      this.#copy("aY", position.y);
    }
    for (const [name, array] of this.#looks) if (array) this.#copy(name, array);
  }

  /** A crowd is never hit by the pointer, unless you give it a `hitArea`. */
  override containsPoint(): boolean {
    return false;
  }

  /** @internal */
  override collectRenderablesSimple(...args: Parameters<Mesh["collectRenderablesSimple"]>): void {
    chooseRenderPipe(this, args[1], NEEDS_WEBGL);
    super.collectRenderablesSimple(...args);
  }

  /** Frees the mesh's buffers. The textures are yours, and stay unless `options` say otherwise. */
  override destroy(options?: DestroyOptions): void {
    if (this.destroyed) return;
    this.#shader.destroy();
    destroyMesh(this, this.#geometry, () => super.destroy(options));
    this.#corners.destroy();
  }

  /** Returns whether they changed. Followers say when they come and go, but a query must be compared. */
  #updateInstances(setup: WorldSetup): boolean {
    if (this.#terms) return this.#instances.update(query(this.#world, this.#terms));
    const followers = followerListOf(setup)();
    if (followers === this.#followers) return false;
    this.#followers = followers;
    return this.#instances.update(followers.ids);
  }

  #copy(name: Attribute, array: NumberArray): void {
    this.#instances.copy(array, this.#geometry.dataOf(name), DEFAULTS[name]);
    this.#geometry.upload(name);
  }

  #copyObjects(position: PositionObjects): void {
    const { ids, count } = this.#instances;
    const [x, y] = [this.#geometry.dataOf("aX"), this.#geometry.dataOf("aY")];
    for (let at = 0; at < count; at++) {
      const object = position[ids[at]];
      x[at] = object?.x ?? 0;
      y[at] = object?.y ?? 0;
    }
    this.#geometry.upload("aX");
    this.#geometry.upload("aY");
  }
}

function checkAtlas(textures: readonly Texture[]): void {
  checkList(textures, "textures", 1, 100_000);
  for (const [index, texture] of textures.entries()) {
    if (checkTexture(texture, `textures[${index}]`).source === textures[0].source) continue;
    throw new SplineError(
      `textures[${index}] is from another image than textures[0]; pack them into one atlas, or make a crowd for each.`,
    );
  }
}

function reachOf(corners: Float32Array): number {
  let reach = 0;
  for (let at = 4; at < corners.length; at += 4) {
    reach = Math.max(reach, Math.hypot(corners[at], corners[at + 1]));
  }
  return reach;
}
