import { query, type QueryTerm, type World } from "bitecs";
import {
  type DestroyOptions,
  type Geometry,
  Particle,
  ParticleContainer,
  type Texture,
} from "pixi.js";
import { checkNumberArray, type NumberArray, type Outputs } from "../../../components/outputs.ts";
import { setupOf } from "../../../components/world-setup.ts";
import { checkFinite, checkObject } from "../../../src/core/checks.ts";
import { checkList } from "../../../src/core/arguments.ts";
import { type OptionNames, checkNames } from "../../../src/core/option-names.ts";
import { IS_DEVELOPMENT } from "../../../src/core/warnings.ts";
import { checkDrawable, checkNotDestroyed, checkTexture } from "../checks.ts";

/** What `FollowerParticles` shows, and how. */
export interface FollowerParticlesOptions {
  /** Drawn centred on each entity. It should face +X. Set the `texture` property to change them all. */
  readonly texture: Texture;
  /** The first value of `particleScale`. By default 1. */
  readonly particleScale?: number;
  /** An array of yours with a 0xRRGGBB tint for each entity, read at each update. */
  readonly tints?: NumberArray;
  /** The bitecs query for the entities to show. By default `[PathFollower]`. */
  readonly query?: readonly QueryTerm[];
}

/** Not part of Pixi's API, and absent from its earlier releases, so any of it may be missing. */
interface GpuInternals {
  readonly _gpuData?: Record<number, { geometry?: Geometry } | null>;
}

const WHITE = 0xffffff;

const OPTION_NAMES: OptionNames = {
  call: "FollowerParticles",
  names: "texture particleScale tints query",
  synonyms: { scale: "particleScale" },
};

/**
 * One particle for each follower, at its position. Particles turn with the `angle` array that was
 * given to `setupSplines`, and stay upright without one.
 */
export class FollowerParticles extends ParticleContainer {
  readonly #world: World;
  readonly #terms: QueryTerm[];
  readonly #tints: NumberArray | undefined;
  #particleScale: number;

  constructor(world: World, options: FollowerParticlesOptions) {
    if (IS_DEVELOPMENT) checkNames(options, OPTION_NAMES);
    const { components, outputs } = setupOf(world);
    const { angle } = outputs;
    const { texture, particleScale = 1, tints } = checkObject(options, "options");
    const terms = options.query ?? [components.PathFollower];
    checkTexture(texture);
    checkFinite(particleScale, "particleScale");
    checkList(terms, "query terms", 1);
    if (tints !== undefined) checkNumberArray(tints, "tints");
    checkDrawable(outputs);
    const dynamicProperties = { rotation: angle !== undefined, color: tints !== undefined };
    super({ texture, dynamicProperties, label: "FollowerParticles" });
    this.#world = world;
    this.#terms = [...terms];
    this.#tints = tints;
    this.#particleScale = particleScale;
    this.#watchTexture();
    this.update();
  }

  /** The scale of each particle's texture. The container's own `scale` moves them too. */
  get particleScale(): number {
    return this.#particleScale;
  }

  set particleScale(scale: number) {
    if (checkFinite(scale, "particleScale") === this.#particleScale) return;
    this.#particleScale = scale;
    for (const particle of this.particleChildren) particle.scaleX = particle.scaleY = scale;
    super.update();
  }

  /** Brings the particles up to date. Call it after `followSystem`, in each frame. */
  override update(): void {
    checkNotDestroyed(this, "FollowerParticles");
    const { outputs } = setupOf(this.#world);
    const entities = query(this.#world, this.#terms);
    this.#resize(entities.length);
    this.#copyPositions(outputs, entities);
    const particles = this.particleChildren;
    const { angle } = outputs;
    const tints = this.#tints;
    if (angle !== undefined) {
      for (let at = 0; at < entities.length; at++) particles[at].rotation = angle[entities[at]];
    }
    if (tints !== undefined) {
      for (let at = 0; at < entities.length; at++) {
        particles[at].color = opaqueColor(tints[entities[at]] ?? WHITE);
      }
    }
  }

  /** Frees the particles. The texture is yours, and stays unless `options` say otherwise. */
  override destroy(options?: DestroyOptions): void {
    if (this.destroyed) return;
    // Pixi frees the vertex buffers, and leaves the index buffer on the graphics card.
    const { _gpuData: byRenderer = {} } = this as GpuInternals;
    const indexBuffers = Object.values(byRenderer).map((data) => data?.geometry?.indexBuffer);
    super.destroy(options);
    for (const buffer of indexBuffers) buffer?.destroy();
    this.particleChildren.length = 0;
  }

  /** Pixi's `texture` is a plain field, which a class can't override, and each particle has its own. */
  #watchTexture(): void {
    let current = this.texture;
    Object.defineProperty(this, "texture", {
      get: () => current,
      set: (texture: Texture | null) => {
        if (texture === current) return;
        current = texture!;
        // Pixi clears it as the container is destroyed.
        if (!texture) return;
        for (const particle of this.particleChildren) particle.texture = texture;
        this.onViewUpdate();
      },
    });
  }

  /** A particle belongs to a place in the query, not to an entity, so removal is never a search. */
  #resize(count: number): void {
    const particles = this.particleChildren;
    if (count === particles.length) return;
    const scale = this.#particleScale;
    const look = {
      texture: this.texture,
      anchorX: 0.5,
      anchorY: 0.5,
      scaleX: scale,
      scaleY: scale,
    };
    while (particles.length < count) particles.push(new Particle(look));
    particles.length = count;
    this.onViewUpdate();
  }

  #copyPositions({ position }: Outputs, entities: ArrayLike<number>): void {
    const particles = this.particleChildren;
    if (Array.isArray(position)) {
      for (let at = 0; at < entities.length; at++) {
        particles[at].x = position[entities[at]]?.x ?? 0;
        particles[at].y = position[entities[at]]?.y ?? 0;
      }
      return;
    }
    const { x, y } = position!;
    for (let at = 0; at < entities.length; at++) {
      particles[at].x = x[entities[at]];
      particles[at].y = y[entities[at]];
    }
  }
}

/** 0xRRGGBB as the alpha, blue, green, red that a particle holds. */
function opaqueColor(tint: number): number {
  return (0xff << 24) | ((tint & 0xff) << 16) | (tint & 0xff00) | ((tint >> 16) & 0xff);
}
