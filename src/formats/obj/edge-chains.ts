/**
 * Joins edges into paths wherever exactly two meet. Edge `e` has the ends `2e` and `2e + 1`, so
 * `end ^ 1` is the other end of the same edge.
 */
export class EdgeChains {
  readonly #vertexAt: readonly number[];
  /** For each end, the one end that it meets, or −1 where a path stops. */
  readonly #partners: Int32Array;

  /** `objectStarts` gives the first edge of each object. Edges of different objects never join. */
  constructor(vertexAt: readonly number[], vertexCount: number, objectStarts: readonly number[]) {
    this.#vertexAt = vertexAt;
    const partners = (this.#partners = new Int32Array(vertexAt.length).fill(-1));
    const degrees = new Int32Array(vertexCount);
    const lastEnds = new Int32Array(vertexCount);
    objectStarts.forEach((firstEdge, object) => {
      const [from, to] = [2 * firstEdge, 2 * (objectStarts[object + 1] ?? vertexAt.length / 2)];
      for (let end = from; end < to; end++) {
        degrees[vertexAt[end]]++;
        lastEnds[vertexAt[end]] = end;
      }
      for (let end = from; end < to; end++) {
        const other = lastEnds[vertexAt[end]];
        if (degrees[vertexAt[end]] !== 2 || other === end) continue;
        partners[end] = other;
        partners[other] = end;
      }
      for (let end = from; end < to; end++) degrees[vertexAt[end]] = 0;
    });
  }

  /** Visits the paths by their earliest edges. Each runs as that edge does, and a loop starts with it. */
  forEach(visit: (vertices: number[], closed: boolean, firstEdge: number) => void): void {
    const [vertexAt, partners] = [this.#vertexAt, this.#partners];
    const isTaken = new Uint8Array(vertexAt.length / 2);
    for (let edge = 0; edge < isTaken.length; edge++) {
      if (isTaken[edge]) continue;
      let start = 2 * edge;
      let closed = false;
      while (!closed && partners[start] >= 0) {
        start = partners[start] ^ 1;
        closed = start === 2 * edge;
      }
      const vertices = [vertexAt[start]];
      for (let end = start; end >= 0 && !isTaken[end >> 1]; end = partners[end ^ 1]) {
        isTaken[end >> 1] = 1;
        vertices.push(vertexAt[end ^ 1]);
      }
      if (closed) vertices.pop();
      visit(vertices, closed, edge);
    }
  }
}
