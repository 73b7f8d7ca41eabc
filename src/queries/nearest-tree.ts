import type { Vec3 } from "../core/vector.ts";
import { findLocalMinima, minima } from "./local-minima.ts";
import {
  END,
  END_VELOCITY,
  type MeasuredSegment,
  START,
  START_VELOCITY,
} from "../spline/measured-segment.ts";
import { SegmentLocation } from "../spline/segment-location.ts";
import { add, dot, load, scratchVector, store, subtract } from "../core/vector-algebra.ts";

// A node is a capsule: a start, a chord, 1 / chord² and a radius. Around a run of a curve it is
// tight to the square of the run's length, where a box is loose along every diagonal.
const NODE = 8;
const CHORD = 3;
const INVERSE_SQUARE = 6;
const RADIUS = 7;

const point = /* @__PURE__ */ scratchVector();
const other = /* @__PURE__ */ scratchVector();
const candidate = /* @__PURE__ */ new SegmentLocation();
// The stack of a search: for each slot a node, its first and last segments, and its clearance.
const MAX_DEPTH = 32;
const runs = /* @__PURE__ */ new Int32Array(3 * MAX_DEPTH);
const clearances = /* @__PURE__ */ new Float64Array(MAX_DEPTH);

/** A place on a spline, and how far a target is from it. */
export class NearestLocation extends SegmentLocation {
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

  /** Visits the nearer half of each node first, and skips what cannot beat the best so far. */
  find(target: Vec3, best: NearestLocation): NearestLocation {
    best.separation = Infinity;
    // Starting from the first point makes it win a tie, such as the one at a seam.
    candidate.index = candidate.t = 0;
    this.#consider(target, best);
    stackRun(0, 0, 0, this.#segments.length);
    clearances[0] = 0;
    for (let top = 0; top >= 0; top--) {
      if (clearances[top] >= best.separation) continue;
      const node = runs[3 * top];
      const from = runs[3 * top + 1];
      const to = runs[3 * top + 2];
      if (to - from === 1) {
        this.#searchSegment(from, target, best);
        continue;
      }
      const middle = (from + to) >> 1;
      const second = node + 2 * NODE * (middle - from);
      this.#clear(node + NODE, target, top + 1);
      this.#clear(second, target, top);
      let firstSlot = top + 1;
      if (clearances[top] < clearances[top + 1]) {
        const nearer = clearances[top];
        clearances[top] = clearances[top + 1];
        clearances[top + 1] = nearer;
        firstSlot = top;
      }
      stackRun(firstSlot, node + NODE, from, middle);
      stackRun(2 * top + 1 - firstSlot, second, middle, to);
      top += 2;
    }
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
      this.#clear(node, point, 0);
      add(load(controls, END, point), load(controls, END_VELOCITY, other), -1 / 3, point);
      this.#clear(node, point, 1);
      nodes[node + RADIUS] = 0.75 * Math.max(clearances[0], clearances[1]);
      return;
    }
    const middle = (from + to) >> 1;
    const second = node + 2 * NODE * (middle - from);
    this.#build(node + NODE, from, middle);
    this.#build(second, middle, to);
    this.#clear(node, load(nodes, second, point), 0);
    nodes[node + RADIUS] =
      clearances[0] + Math.max(nodes[node + NODE + RADIUS], nodes[second + RADIUS]);
  }

  /** Puts in a slot of `clearances` how far `target` is outside a node's capsule. */
  #clear(node: number, target: Vec3, slot: number): void {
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
    clearances[slot] = Math.sqrt(x * x + y * y + z * z) - nodes[node + RADIUS];
  }

  #searchSegment(index: number, target: Vec3, best: NearestLocation): void {
    const count = findLocalMinima(this.#segments[index], target);
    candidate.index = index;
    // The two ends come first, so that a control point wins a tie with a root beside it.
    for (let found = -2; found < count; found++) {
      candidate.t = found < 0 ? found + 2 : minima[found];
      this.#consider(target, best);
    }
  }

  #consider(target: Vec3, best: NearestLocation): void {
    const { x, y, z } = subtract(
      this.#segments[candidate.index].positionOf(candidate, point),
      target,
      point,
    );
    const separation = Math.sqrt(x * x + y * y + z * z);
    if (separation >= best.separation) return;
    best.separation = separation;
    best.index = candidate.index;
    best.t = candidate.t;
  }
}

function stackRun(slot: number, node: number, from: number, to: number): void {
  runs[3 * slot] = node;
  runs[3 * slot + 1] = from;
  runs[3 * slot + 2] = to;
}
