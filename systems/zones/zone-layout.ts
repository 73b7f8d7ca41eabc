/*
 * The zones of one spline, cut at their edges into slots. Slot `2i` is edge `i` itself, and slot `2i + 1`
 * is the open stretch from there to the next edge. Both ends of the spline count as edges.
 */
import { lastAtOrBelow } from "../../src/spline/measured-segment.ts";

/** A zone for as long as its entity is one, however it is moved. A reused id gets another. */
export interface Zone {
  readonly entity: number;
  isRemoved: boolean;
  /** The `PathZone.occupants` list that is known to be right, or `undefined` if anyone has come or gone since. */
  savedOccupants: number[] | undefined;
}

/** Where a zone lies, clamped to its spline. */
export interface ZoneExtent {
  readonly zone: Zone;
  readonly from: number;
  readonly to: number;
}

export const NO_ZONES: readonly Zone[] = [];
/** The slot of a follower that waits in a wave. */
export const NO_SLOT = -1;

export class ZoneLayout {
  readonly edges: readonly number[];
  /** By slot, in the order of the extents. */
  readonly zones: Zone[][];
  /** By slot, the product of its zones' scales. */
  readonly scales: number[];
  /** The distance that a follower would cover with no zones, in the time that it takes to cross with them. */
  slowedLength: number = NaN;

  constructor(extents: readonly ZoneExtent[], length: number, isClosed: boolean) {
    const edges = new Set([0, length, ...extents.flatMap(({ from, to }) => [from, to])]);
    this.edges = [...edges].sort((a, b) => a - b);
    const slotCount = 2 * edges.size - 1;
    this.zones = Array.from({ length: slotCount }, () => []);
    this.scales = this.zones.map(() => NaN);
    for (const { zone, from, to } of extents) {
      if (from > to && !isClosed) continue;
      const last = this.slotAt(to) + (from > to ? slotCount : 0);
      for (let slot = this.slotAt(from); slot <= last; slot++)
        this.zones[slot % slotCount].push(zone);
    }
  }

  slotAt(distance: number): number {
    if (distance < 0) return NO_SLOT;
    const edge = lastAtOrBelow(this.edges, distance, this.edges.length - 1);
    return this.edges[edge] === distance ? 2 * edge : 2 * edge + 1;
  }

  /** A written NaN counts as 1, and a negative scale as 0. */
  readScales(speedScale: Float64Array): void {
    const { edges, zones, scales } = this;
    this.slowedLength = 0;
    for (let slot = 1; slot < zones.length; slot += 2) {
      let product = 1;
      for (const { entity } of zones[slot]) {
        const scale = Number.isNaN(speedScale[entity]) ? 1 : Math.max(speedScale[entity], 0);
        product = Math.min(product * Math.min(scale, Number.MAX_VALUE), Number.MAX_VALUE);
      }
      scales[slot] = product;
      this.slowedLength += (edges[(slot + 1) / 2] - edges[(slot - 1) / 2]) / product;
    }
  }
}
