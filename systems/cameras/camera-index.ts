import { readStored } from "../../components/codec.ts";
import type { ComponentStore } from "../../components/component-store.ts";
import {
  LAST_REMOVED,
  VIRTUAL_CAMERA,
  type VirtualCameraComponent,
} from "../../components/virtual-camera.ts";
import { type WorldSetup, perWorld, storeOf } from "../../components/world-setup.ts";
import { SplineError } from "../../src/core/spline-error.ts";
import { easingCurve } from "../../src/easing/easing.ts";
import type { EasingCurve } from "../../src/easing/easing-curve.ts";
import type { Feature } from "../runtime/feature.ts";
import { CAMERA_CODEC, type SavedCamera } from "./camera-codec.ts";
import { Camera } from "./camera.ts";
import { Shot } from "./shot.ts";

export const DEFAULT_EASE = "ease-in-out";

/** A world's cameras and its shot. They are written to the component only for a serializer. */
export class CameraIndex implements Feature {
  readonly store: ComponentStore<VirtualCameraComponent>;
  /** From the oldest to the youngest. */
  readonly cameras: Camera[] = [];
  shot: Shot = new Shot();
  /** Set this on any change to a camera or the shot, which must come after loads are read. */
  hasChanged = false;
  readonly #byEntity = new Map<number, Camera>();
  #loaded: SavedCamera[] = [];
  #bare: number[] = [];
  /** The list that was known of the camera that was last removed. */
  #removedList: number[] | undefined;

  constructor(setup: WorldSetup) {
    this.store = storeOf(setup, VIRTUAL_CAMERA);
    this.store.serializing.listen(() => this.#writeLists());
    this.store.removed.listen((entity) => this.#remove(entity));
    setup.anyEntity.removed.listen((entity) => this.#clearTarget(entity));
  }

  /** An entity that is a camera already keeps its age and its aim. */
  add(entity: number, curve: EasingCurve): void {
    const camera = this.#byEntity.get(entity);
    if (camera) camera.curve = curve;
    else this.#insert(new Camera(entity, this.#nextOrder(), curve));
    this.hasChanged = true;
  }

  beforeLoad(): void {
    this.#loaded = [];
    this.#bare = [];
  }

  load(entity: number): void {
    if (this.#isKnown(entity)) return;
    const saved = readStored(CAMERA_CODEC, this.store.columns, entity);
    if (saved) this.#loaded.push(saved);
    else this.#bare.push(entity);
  }

  afterLoad(): void {
    if (this.#loaded.length > 0) this.#takeLoaded();
    else if (!this.shot.live) this.#rescueShot();
    for (const entity of this.#bare) this.add(entity, easingCurve(DEFAULT_EASE));
    this.store.columns.stored[LAST_REMOVED] = undefined;
    this.beforeLoad();
  }

  /** Cameras that are loaded beside others are younger than those, and leave a live one its view. */
  #takeLoaded(): void {
    const before = this.shot;
    const newShot = this.#loaded[0][1];
    const isReplaced = (camera: Camera): boolean => !this.#isKnown(camera.entity);
    const kept = this.cameras.filter((camera) => !isReplaced(camera));
    const firstOrder = kept.length > 0 ? this.#nextOrder() : 0;
    const keepsShot = before.live !== undefined && !isReplaced(before.live);
    const blendCurve = before.blend.curve;

    for (const [camera, { live, outgoing }] of this.#loaded) {
      const old = this.#byEntity.get(camera.entity);
      if (old) camera.curve = keepFunction(camera.curve, old.curve);
      else camera.order += firstOrder;
      if (before.outgoing === old && old) before.outgoing = camera;
      newShot.live ??= live;
      newShot.outgoing ??= outgoing;
      this.#byEntity.set(camera.entity, camera);
    }
    this.cameras.length = 0;
    for (const camera of this.#byEntity.values()) this.cameras.push(camera);
    this.cameras.sort((a, b) => a.order - b.order);
    // Lists that differ on the shot or on ages must not be saved as they are.
    this.hasChanged = true;
    if (keepsShot) return;
    const { blend, live } = newShot;
    const isLiveFunction = live && live.curve.description === undefined;
    blend.curve = keepFunction(blend.curve, isLiveFunction ? live.curve : blendCurve);
    this.shot = newShot;
  }

  #isKnown(entity: number): boolean {
    const camera = this.#byEntity.get(entity);
    return camera !== undefined && camera.stored === this.store.columns.stored[entity];
  }

  #nextOrder(): number {
    return (this.cameras.at(-1)?.order ?? -1) + 1;
  }

  #insert(camera: Camera): void {
    this.cameras.push(camera);
    this.#byEntity.set(camera.entity, camera);
  }

  #remove(entity: number): void {
    const camera = this.#byEntity.get(entity);
    if (!camera) return;
    this.#removedList = camera.stored ?? this.#removedList;
    this.#byEntity.delete(entity);
    this.cameras.splice(this.cameras.indexOf(camera), 1);
    if (this.shot.live === camera) this.shot.live = undefined;
    if (this.shot.outgoing === camera) this.shot.outgoing = undefined;
  }

  /** Takes the shot of a camera that was loaded, and removed before it was read. */
  #rescueShot(): void {
    const { columns } = this.store;
    if (columns.stored[LAST_REMOVED] === this.#removedList) return;
    try {
      const shot = readStored(CAMERA_CODEC, columns, LAST_REMOVED)?.[1];
      if (!shot) return;
      shot.live = shot.outgoing = undefined;
      this.shot = shot;
    } catch (error) {
      // Removing a camera that can't be read is how a game gets past it.
      if (!(error instanceof SplineError)) throw error;
    }
  }

  /** The index of references misses an id that was written through a kept array. Cameras are few. */
  #clearTarget(removed: number): void {
    if (this.store.watched.lookAt.fetches === 0) return;
    const { lookAt } = this.store.columns;
    for (const entity of this.store.entities()) if (lookAt[entity] === removed) lookAt[entity] = 0;
  }

  #writeLists(): void {
    if (!this.hasChanged) return;
    this.hasChanged = false;
    for (const camera of this.cameras) {
      CAMERA_CODEC.write(this.store.columns, camera.entity, [camera, this.shot]);
    }
  }
}

/** An easing function can't be saved, but it is kept through a rollback. */
function keepFunction(loaded: EasingCurve, known: EasingCurve): EasingCurve {
  return loaded.description === undefined && known.description === undefined ? known : loaded;
}

export const cameraIndexOf: (setup: WorldSetup) => CameraIndex = /* @__PURE__ */ perWorld(
  (setup) => new CameraIndex(setup),
);
