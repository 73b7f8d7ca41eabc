import { checkVertexCount } from "./sweep.ts";

/** Indexed triangles, for any renderer. */
export interface SplineMesh {
  /** The x, y and z of each vertex. */
  positions: Float32Array<ArrayBuffer>;
  /** The same for its normal, of length 1. */
  normals: Float32Array<ArrayBuffer>;
  /** Its u, in tiles along the spline, and its v, from 0 to 1 along the profile. A cap spans 0 to 1 in both. */
  uvs: Float32Array<ArrayBuffer>;
  /** Three vertices for each triangle, anticlockwise from outside. */
  indices: Uint32Array<ArrayBuffer>;
}

/** A mesh that is being filled. */
export class MeshBuffers {
  readonly mesh: SplineMesh;
  vertexCount = 0;
  #indexCount = 0;

  constructor(vertices: number, triangles: number) {
    checkVertexCount(vertices);
    this.mesh = {
      positions: new Float32Array(3 * vertices),
      normals: new Float32Array(3 * vertices),
      uvs: new Float32Array(2 * vertices),
      indices: new Uint32Array(3 * triangles),
    };
  }

  /** A `facing` of −1 turns it over. */
  addTriangle(a: number, b: number, c: number, facing: number): void {
    const { indices } = this.mesh;
    const at = this.#indexCount;
    indices[at] = a;
    indices[at + 1] = facing > 0 ? b : c;
    indices[at + 2] = facing > 0 ? c : b;
    this.#indexCount += 3;
  }

  /** Leaves out each triangle that has two corners at one place, as where a width is 0. */
  finish(): SplineMesh {
    const { mesh } = this;
    const { positions, indices } = mesh;
    let kept = 0;
    for (let at = 0; at < indices.length; at += 3) {
      const a = indices[at];
      const b = indices[at + 1];
      const c = indices[at + 2];
      if (coincide(positions, a, b) || coincide(positions, b, c) || coincide(positions, c, a))
        continue;
      if (kept < at) indices.copyWithin(kept, at, at + 3);
      kept += 3;
    }
    if (kept < indices.length) mesh.indices = indices.slice(0, kept);
    return mesh;
  }
}

function coincide(positions: Float32Array, a: number, b: number): boolean {
  return (
    positions[3 * a] === positions[3 * b] &&
    positions[3 * a + 1] === positions[3 * b + 1] &&
    positions[3 * a + 2] === positions[3 * b + 2]
  );
}
