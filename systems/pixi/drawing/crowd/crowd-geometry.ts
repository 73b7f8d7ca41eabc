import { Bounds, Buffer, BufferUsage, Geometry } from "pixi.js";

/** What each instance has, with the value for an entity that the user's arrays don't cover. */
export const DEFAULTS = {
  aX: 0,
  aY: 0,
  aAngle: 0,
  aFrame: 0,
  aScale: 1,
  aTint: 0xffffff,
  aShown: 0,
} as const;

export type Attribute = keyof typeof DEFAULTS;
export type InstanceData = Float32Array | Uint32Array;

const ATTRIBUTES = /* @__PURE__ */ Object.keys(DEFAULTS) as Attribute[];

/** One quad, and a buffer for each attribute, so that a user's array is copied in one call. */
export class CrowdGeometry extends Geometry {
  /** How far any frame reaches from its entity, at a scale of 1. */
  readonly #reach: number;
  readonly #bounds = new Bounds();

  constructor(reach: number) {
    super({
      attributes: { aCorner: { buffer: new Float32Array([0, 1, 2, 3]), format: "float32" } },
      indexBuffer: new Uint16Array([0, 1, 2, 0, 2, 3]),
    });
    this.#reach = reach;
    for (const name of ATTRIBUTES) {
      const usage = BufferUsage.VERTEX | BufferUsage.COPY_DST;
      const buffer = new Buffer({ data: filled(name, 1), usage });
      const format = name === "aTint" ? "unorm8x4" : "float32";
      this.addAttribute(name, { buffer, format, instance: true });
    }
  }

  /** A box that holds every instance at any angle. It is worked out each time, as few games ask. */
  override get bounds(): Bounds {
    const [x, y, scale, shown] = (["aX", "aY", "aScale", "aShown"] as const).map((name) =>
      this.dataOf(name),
    );
    const bounds = this.#bounds.clear();
    for (let at = 0; at < this.instanceCount; at++) {
      const reach = this.#reach * Math.abs(scale[at]);
      if (shown[at] === 0 || !Number.isFinite(x[at] + y[at] + reach)) continue;
      bounds.addFrame(x[at] - reach, y[at] - reach, x[at] + reach, y[at] + reach);
    }
    if (bounds.isEmpty()) bounds.set(0, 0, 0, 0);
    return bounds;
  }

  /** The values that were there are lost if the buffers must grow. */
  setCount(count: number): void {
    this.instanceCount = count;
    if (count <= this.dataOf("aX").length) return;
    for (const name of ATTRIBUTES) this.getBuffer(name).data = filled(name, Math.ceil(1.5 * count));
  }

  dataOf(name: Attribute): InstanceData {
    return this.getBuffer(name).data as InstanceData;
  }

  upload(name: Attribute): void {
    this.getBuffer(name).update(4 * this.instanceCount);
  }
}

function filled(name: Attribute, length: number): InstanceData {
  return new (name === "aTint" ? Uint32Array : Float32Array)(length).fill(DEFAULTS[name]);
}
