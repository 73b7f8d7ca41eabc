import { Triangle, Vector3 } from "three";
import { expect } from "vitest";
import type { SplineMesh } from "../../../src/index.ts";

export const circle = (count: number, radius: number): number[][] =>
  Array.from({ length: count }, (_, index) => {
    const angle = (2 * Math.PI * index) / count;
    return [radius * Math.cos(angle), radius * Math.sin(angle)];
  });

export const vectorAt = (numbers: Float32Array, vertex: number) =>
  new Vector3().fromArray(numbers, 3 * vertex);

export const verticesOf = ({ positions }: SplineMesh) =>
  Array.from({ length: positions.length / 3 }, (_, vertex) => vectorAt(positions, vertex));

export function trianglesOf(mesh: SplineMesh): Triangle[] {
  const vertices = verticesOf(mesh);
  return Array.from({ length: mesh.indices.length / 3 }, (_, face) => {
    const [a, b, c] = mesh.indices.subarray(3 * face, 3 * face + 3);
    return new Triangle(vertices[a], vertices[b], vertices[c]);
  });
}

export const areaOf = (mesh: SplineMesh) =>
  trianglesOf(mesh).reduce((sum, face) => sum + face.getArea(), 0);

/** By the divergence theorem, so it is negative for a mesh that is inside out. */
export const volumeOf = (mesh: SplineMesh) =>
  trianglesOf(mesh).reduce((sum, { a, b, c }) => sum + a.dot(b.clone().cross(c)) / 6, 0);

/** With vertices welded by exact position: the edges with no partner going the other way, and those used twice one way. */
export function edgeFaults(mesh: SplineMesh) {
  const ids = new Map<string, number>();
  const welded = verticesOf(mesh).map((vertex) => {
    const key = vertex.toArray().join();
    if (!ids.has(key)) ids.set(key, ids.size);
    return ids.get(key)!;
  });
  const uses = new Map<number, number>();
  mesh.indices.forEach((from, at) => {
    const key = welded[from] * ids.size + welded[mesh.indices[at % 3 === 2 ? at - 2 : at + 1]];
    uses.set(key, (uses.get(key) ?? 0) + 1);
  });
  const faults = { open: 0, repeated: 0 };
  for (const [key, count] of uses) {
    if (uses.get((key % ids.size) * ids.size + Math.floor(key / ids.size)) !== count) faults.open++;
    if (count > 1) faults.repeated++;
  }
  return faults;
}

/** The area of the faces that wind against their own vertices' normals. */
export function inwardArea(mesh: SplineMesh): number {
  return trianglesOf(mesh).reduce((sum, face, index) => {
    const normal = new Vector3();
    for (const vertex of mesh.indices.subarray(3 * index, 3 * index + 3))
      normal.add(vectorAt(mesh.normals, vertex));
    return face.getNormal(new Vector3()).dot(normal.normalize()) < -0.05
      ? sum + face.getArea()
      : sum;
  }, 0);
}

export function expectSound({ positions, normals, uvs, indices }: SplineMesh) {
  const count = positions.length / 3;
  expect([normals.length, uvs.length]).toEqual([3 * count, 2 * count]);
  expect(positions.every(Number.isFinite) && uvs.every(Number.isFinite)).toBe(true);
  expect(indices.every((vertex) => vertex < count)).toBe(true);
  let worst = 0;
  for (let vertex = 0; vertex < count; vertex++)
    worst = Math.max(worst, Math.abs(vectorAt(normals, vertex).length() - 1));
  expect(worst).toBeLessThan(1e-6);
}

/** A function that gives a point's separation from the mesh. */
export function separationFrom(mesh: SplineMesh) {
  const faces = trianglesOf(mesh).map((face) => {
    const centre = face.getMidpoint(new Vector3());
    return {
      face,
      centre,
      radius: Math.max(...[face.a, face.b, face.c].map((corner) => corner.distanceTo(centre))),
    };
  });
  const foot = new Vector3();
  let hint = 0;
  return ({ x, y, z }): number => {
    const point = new Vector3(x, y, z);
    let least = Infinity;
    for (let step = 0, first = hint; step < faces.length; step++) {
      const index = (first + step) % faces.length;
      const { face, centre, radius } = faces[index];
      if (centre.distanceToSquared(point) > (least + radius) ** 2) continue;
      const separation = face.closestPointToPoint(point, foot).distanceTo(point);
      if (separation < least) [least, hint] = [separation, index];
    }
    return least;
  };
}

/** How many times the mesh wraps a point: 1 inside, 0 outside, and −1 in a part that is inside out. */
export function windingAbout(faces: Triangle[], point: Vector3): number {
  let angle = 0;
  for (const face of faces) {
    const [a, b, c] = [face.a, face.b, face.c].map((corner) =>
      corner.clone().sub(point).normalize(),
    );
    angle += 2 * Math.atan2(a.dot(b.clone().cross(c)), 1 + a.dot(b) + b.dot(c) + c.dot(a));
  }
  return Math.round(angle / (4 * Math.PI)) + 0;
}

/**
 * The least winding number along lines through the middle of every face. It is counted from the faces
 * that each line enters and leaves, so it sees any inside-out part over 1e-4 thick that a line meets.
 */
export function leastWinding({ positions, indices }: SplineMesh): number {
  // The lines run along z once the mesh is sheared, so that none lies in a level or upright face.
  const faces = Array.from({ length: indices.length / 3 }, (_, face) =>
    [...indices.subarray(3 * face, 3 * face + 3)].flatMap((vertex) => {
      const [x, y, z] = positions.subarray(3 * vertex, 3 * vertex + 3);
      return [x + 0.371 * z, y + 0.613 * z, z];
    }),
  );
  let least = 0;
  for (const own of faces) {
    const x = 0.31 * own[0] + 0.33 * own[3] + 0.36 * own[6] + 1.3e-7;
    const y = 0.31 * own[1] + 0.33 * own[4] + 0.36 * own[7] + 0.7e-7;
    const hits: number[][] = [];
    for (const face of faces) {
      const a = (face[3] - x) * (face[7] - y) - (face[4] - y) * (face[6] - x);
      const b = (face[6] - x) * (face[1] - y) - (face[7] - y) * (face[0] - x);
      if (a * b <= 0) continue;
      const c = (face[0] - x) * (face[4] - y) - (face[1] - y) * (face[3] - x);
      if (a * c > 0)
        hits.push([(a * face[2] + b * face[5] + c * face[8]) / (a + b + c), -Math.sign(a)]);
    }
    hits.sort((first, second) => first[0] - second[0]);
    let winding = 0;
    for (let at = 0; at + 1 < hits.length; at++) {
      winding += hits[at][1];
      if (hits[at + 1][0] - hits[at][0] > 1e-4) least = Math.min(least, winding);
    }
  }
  return least;
}
