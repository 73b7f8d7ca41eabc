/* Turns rings into vertices and triangles. */
import { MeshBuffers, type SplineMesh } from "./mesh-buffers.ts";
import { RingNormals } from "./normals.ts";
import { doubleArea } from "./profile.ts";
import { FORWARD, ORIGIN, RIGHT, type Ring, type Section, UP, WIDTH } from "./section.ts";
import type { Sweep } from "./sweep.ts";
import { triangulate } from "./triangulate.ts";

/** `tiles` is the u at the spline's end. */
export function skinRings(
  sweep: Sweep,
  rings: readonly Ring[],
  caps: boolean,
  tiles: number,
): SplineMesh {
  const { profile, spline } = sweep;
  const previousOf = (index: number): Ring => rings[(index + rings.length - 1) % rings.length];
  // A closed profile is capped at a cut whatever `caps` says, or there would be a hole in mid-mesh.
  const cuts: number[] = [];
  for (let index = 0; index < rings.length; index++) {
    const isEnd = index === rings.length - 1 && !spline.isClosed;
    if (rings[index].isCut && (caps || (profile.closed && !isEnd))) cuts.push(index);
  }
  const cap = cuts.length > 0 ? triangulate(profile.points) : [];
  if (cap.length === 0) cuts.length = 0;

  // A band starts on the vertices that the last one ended on, but for a crease, a cut or the seam.
  const startsAfresh = (index: number): boolean =>
    index === 0 || previousOf(index).isCut || rings[index].arriving !== rings[index].leaving;
  let bands = 0;
  let starts = 0;
  for (let index = 0; index < rings.length; index++) {
    if (!rings[index].isCut) bands++;
    if (!rings[index].isCut && startsAfresh(index)) starts++;
  }
  const buffers = new MeshBuffers(
    (bands + starts) * profile.columns.length + 2 * cuts.length * profile.pointCount,
    2 * bands * profile.edgeCount + (2 * cuts.length * cap.length) / 3,
  );

  const skin = new Skin(sweep, rings, buffers);
  rings.forEach((ring, index) => {
    if (ring.isCut) return;
    const next = (index + 1) % rings.length;
    if (startsAfresh(index))
      skin.addRing(index, ring.leaving, (ring.distance / spline.length) * tiles);
    skin.addRing(
      next,
      rings[next].arriving,
      next > 0 ? (rings[next].distance / spline.length) * tiles : tiles,
    );
    skin.addBand();
  });
  for (const index of cuts) {
    skin.addCap((index + 1) % rings.length, cap, -1);
    skin.addCap(index, cap, 1);
  }
  return buffers.finish();
}

class Skin {
  readonly #sweep: Sweep;
  readonly #rings: readonly Ring[];
  readonly #buffers: MeshBuffers;
  readonly #normals: RingNormals;

  constructor(sweep: Sweep, rings: readonly Ring[], buffers: MeshBuffers) {
    this.#sweep = sweep;
    this.#rings = rings;
    this.#buffers = buffers;
    this.#normals = new RingNormals(sweep);
  }

  addRing(index: number, source: Section | undefined, u: number): void {
    const { mesh, vertexCount } = this.#buffers;
    const { section, isFolded, points = this.#sweep.profile.points } = this.#rings[index];
    // A squeezed ring has left the true surface, so that surface's lean is not its own.
    this.#normals.write(
      points,
      source ?? section,
      !!source && !isFolded,
      mesh.normals,
      3 * vertexCount,
    );
    for (const { point, v } of this.#sweep.profile.columns) {
      const vertex = this.#addVertex(section, points, point);
      mesh.uvs[2 * vertex] = u;
      mesh.uvs[2 * vertex + 1] = v;
    }
  }

  /** Joins the last two rings that were added. */
  addBand(): void {
    const { profile } = this.#sweep;
    const buffers = this.#buffers;
    const stride = profile.columns.length;
    const first = buffers.vertexCount - 2 * stride;
    for (let edge = 0; edge < profile.edgeCount; edge++) {
      const corner = first + profile.columnOf(edge);
      // Opposite faces get parallel diagonals. Crossed ones would cut through a thin slab that twists.
      const shift = profile.runsBack(edge) ? 0 : 1;
      buffers.addTriangle(corner, corner + 1, corner + stride + shift, profile.facing);
      buffers.addTriangle(corner + 1 - shift, corner + stride + 1, corner + stride, profile.facing);
    }
  }

  /** `side` is 1 for a cap that ends a stretch, and −1 for one that starts it. */
  addCap(index: number, whole: readonly number[], side: number): void {
    const { points, pointCount, facing, box } = this.#sweep.profile;
    const buffers = this.#buffers;
    const { mesh, vertexCount: first } = buffers;
    const { section, points: placed = points } = this.#rings[index];
    // The profile's own triangles may turn over on a squeezed ring.
    const own = placed === points ? whole : triangulate(placed);
    const triangles = own.length > 0 ? own : whole;
    // An open trough faces its own inside, and so do its caps.
    const forward = -side * facing * Math.sign(doubleArea(points));
    for (let point = 0; point < pointCount; point++) {
      const vertex = this.#addVertex(section, placed, point);
      for (let axis = 0; axis < 3; axis++)
        mesh.normals[3 * vertex + axis] = forward * section[FORWARD + axis] + 0;
      const across = (points[2 * point] - box[0]) / (box[1] - box[0]);
      mesh.uvs[2 * vertex] = forward > 0 ? 1 - across : across;
      mesh.uvs[2 * vertex + 1] = (points[2 * point + 1] - box[2]) / (box[3] - box[2]);
    }
    for (let at = 0; at < triangles.length; at += 3) {
      buffers.addTriangle(
        first + triangles[at],
        first + triangles[at + 1],
        first + triangles[at + 2],
        side * facing,
      );
    }
  }

  #addVertex(section: Section, points: Float64Array, point: number): number {
    const vertex = this.#buffers.vertexCount++;
    const { positions } = this.#buffers.mesh;
    const right = points[2 * point] * section[WIDTH];
    const up = points[2 * point + 1];
    positions[3 * vertex] = section[ORIGIN] + right * section[RIGHT] + up * section[UP] + 0;
    positions[3 * vertex + 1] =
      section[ORIGIN + 1] + right * section[RIGHT + 1] + up * section[UP + 1] + 0;
    positions[3 * vertex + 2] =
      section[ORIGIN + 2] + right * section[RIGHT + 2] + up * section[UP + 2] + 0;
    return vertex;
  }
}
