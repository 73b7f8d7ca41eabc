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

  /** A `facing` of −1 turns it over. One with two corners at one place, as where a width is 0, is left out. */
  addTriangle(a: number, b: number, c: number, facing: number): void {
    if (this.#coincide(a, b) || this.#coincide(b, c) || this.#coincide(c, a)) return;
    const { indices } = this.mesh;
    indices[this.#indexCount++] = a;
    indices[this.#indexCount++] = facing > 0 ? b : c;
    indices[this.#indexCount++] = facing > 0 ? c : b;
  }

  finish(): SplineMesh {
    const { mesh } = this;
    if (this.#indexCount < mesh.indices.length)
      mesh.indices = mesh.indices.slice(0, this.#indexCount);
    return mesh;
  }

  #coincide(a: number, b: number): boolean {
    const { positions } = this.mesh;
    return (
      positions[3 * a] === positions[3 * b] &&
      positions[3 * a + 1] === positions[3 * b + 1] &&
      positions[3 * a + 2] === positions[3 * b + 2]
    );
  }
}
