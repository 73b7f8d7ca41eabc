import type { Vec3 } from "../vector.ts";
import { findLocalMinima, minima } from "./local-minima.ts";
import {
  END,
  END_VELOCITY,
  type MeasuredSegment,
  START,
  START_VELOCITY,
} from "./measured-segment.ts";
import { Place } from "./spline-geometry.ts";
import { add, dot, gapBetween, load, scratchVector, store, subtract } from "./vector-algebra.ts";

// A node is a capsule: a start, a chord, 1 / chord² and a radius. Around a run of a curve it is
// tight to the square of the run's length, where a box is loose along every diagonal.
const NODE = 8;
const CHORD = 3;
const INVERSE_SQUARE = 6;
const RADIUS = 7;

const point = /* @__PURE__ */ scratchVector();
const other = /* @__PURE__ */ scratchVector();

/** A place on a spline, and how far a target is from it. */
export class NearestPlace extends Place {
  separation = 0;
}

/**
 * Finds the nearest point of a spline. Each node bounds a run of segments and is followed by its
 * first half's subtree, then its second's.
 */
export class NearestTree {
  readonly #segments: readonly MeasuredSegment[];
  readonly #nodes: Float64Array;

  constructor(segments: readonly MeasuredSegment[]) {
    this.#segments = segments;
    this.#nodes = new Float64Array(NODE * (2 * segments.length - 1));
    this.#build(0, 0, segments.length);
  }

  find(target: Vec3, best: NearestPlace): NearestPlace {
    // Starting from the first point makes it win a tie, such as the one at a seam.
    best.index = best.t = 0;
    best.separation = gapBetween(load(this.#segments[0].controls, START, point), target);
    this.#search(0, 0, this.#segments.length, target, best);
    return best;
  }

  #build(node: number, from: number, to: number): void {
    const nodes = this.#nodes;
    const { controls } = this.#segments[from];
    store(load(controls, START, point), nodes, node);
    store(
      subtract(load(this.#segments[to - 1].controls, END, other), point, other),
      nodes,
      node + CHORD,
    );
    const square = dot(other, other);
    nodes[node + INVERSE_SQUARE] = square > 1e-300 ? 1 / square : 0;
    if (to - from === 1) {
      // The two handles never carry more than three quarters of the weight of a point on a cubic.
      add(point, load(controls, START_VELOCITY, other), 1 / 3, point);
      const leaving = this.#clearance(node, point);
      add(load(controls, END, point), load(controls, END_VELOCITY, other), -1 / 3, point);
      nodes[node + RADIUS] = 0.75 * Math.max(leaving, this.#clearance(node, point));
      return;
    }
    const middle = (from + to) >> 1;
    const second = node + 2 * NODE * (middle - from);
    this.#build(node + NODE, from, middle);
    this.#build(second, middle, to);
    const joint = this.#clearance(node, load(nodes, second, point));
    nodes[node + RADIUS] = joint + Math.max(nodes[node + NODE + RADIUS], nodes[second + RADIUS]);
  }

  /** How far `target` is outside a node's capsule. */
  #clearance(node: number, target: Vec3): number {
    const nodes = this.#nodes;
    const chordX = nodes[node + CHORD];
    const chordY = nodes[node + CHORD + 1];
    const chordZ = nodes[node + CHORD + 2];
    let x = target.x - nodes[node];
    let y = target.y - nodes[node + 1];
    let z = target.z - nodes[node + 2];
    const along = (x * chordX + y * chordY + z * chordZ) * nodes[node + INVERSE_SQUARE];
    const share = along < 0 ? 0 : along > 1 ? 1 : along;
    x -= share * chordX;
    y -= share * chordY;
    z -= share * chordZ;
    return Math.sqrt(x * x + y * y + z * z) - nodes[node + RADIUS];
  }

  #search(node: number, from: number, to: number, target: Vec3, best: NearestPlace): void {
    if (to - from === 1) return this.#searchSegment(from, target, best);
    const middle = (from + to) >> 1;
    const second = node + 2 * NODE * (middle - from);
    const firstClearance = this.#clearance(node + NODE, target);
    const secondClearance = this.#clearance(second, target);
    const secondIsNearer = secondClearance < firstClearance;
    if (secondIsNearer && secondClearance < best.separation)
      this.#search(second, middle, to, target, best);
    if (firstClearance < best.separation) this.#search(node + NODE, from, middle, target, best);
    if (!secondIsNearer && secondClearance < best.separation)
      this.#search(second, middle, to, target, best);
  }

  #searchSegment(index: number, target: Vec3, best: NearestPlace): void {
    const segment = this.#segments[index];
    const count = findLocalMinima(segment, target);
    // The two ends come first, so that a control point wins a tie with a root beside it.
    for (let candidate = -2; candidate < count; candidate++) {
      const t = candidate < 0 ? candidate + 2 : minima[candidate];
      const separation = gapBetween(segment.positionAt(t, point), target);
      if (separation < best.separation) {
        best.separation = separation;
        best.index = index;
        best.t = t;
      }
    }
  }
}
