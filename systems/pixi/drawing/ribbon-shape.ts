import type { Spline } from "../../../src/spline/spline.ts";
import { SplineError } from "../../../src/core/spline-error.ts";
import { gap, mix, type Point } from "./plane.ts";
import { edgeOf, type Section } from "./ribbon-edge.ts";

/** Triangles for a ribbon. Each cross-section has three vertices: left, centre and right. */
export interface RibbonShape {
  readonly positions: Float32Array;
  readonly uvs: Float32Array;
  readonly indices: Uint32Array;
}

/** The edges stay within about this share of the width of where they should be. */
const TOLERANCE = 1 / 1500;
/** A turn of up to this many radians is mitred, and a sharper one is rounded in such steps. */
const JOIN_STEP = 0.18;
const MAX_TILES = 500_000;
/** Four triangles between the vertices of one section (0 to 2) and the next (3 to 5). */
const STRIP = [0, 1, 3, 1, 4, 3, 1, 2, 5, 1, 5, 4];

/** The ribbon along a spline's XY plan. A `tileLength` of `Infinity` stretches one tile over it. */
export function ribbonShape(spline: Spline, width: number, tileLength: number): RibbonShape {
  const { sections, us } = cutIntoTiles(sectionsOf(spline, width), tileLength, spline.isClosed);
  const [left, right] = [-width / 2, width / 2].map((reach) =>
    edgeOf(sections, reach, spline.isClosed),
  );
  const positions = new Float32Array(sections.length * 6);
  const uvs = new Float32Array(sections.length * 6);
  const indices = new Uint32Array((sections.length - 1) * STRIP.length);
  [left, sections, right].forEach((line, across) => {
    for (let at = 0, slot = across * 2; at < line.length; at++, slot += 6) {
      positions[slot] = line[at].x;
      positions[slot + 1] = line[at].y;
      uvs[slot] = us[at];
      uvs[slot + 1] = across / 2;
    }
  });
  for (let at = 0; at < indices.length; at++) {
    indices[at] = Math.floor(at / STRIP.length) * 3 + STRIP[at % STRIP.length];
  }
  return { positions, uvs, indices };
}

function sectionsOf(spline: Spline, width: number): Section[] {
  const tolerance = Math.max(width * TOLERANCE, spline.length * 1e-9);
  const corners: Point[] = [];
  for (const point of spline.flatten(tolerance)) {
    const last = corners.at(-1);
    if (last === undefined || gap(last, point) > tolerance * 1e-3) corners.push(point);
  }
  if (corners.length < 2) return [0, 1].map(() => section(corners[0], 0, 0, 0));

  const legs = corners.slice(1).map((to, at) => headingOf(corners[at], to));
  const sections: Section[] = [];
  let distance = 0;
  legs.forEach((heading, at) => {
    if (at === 0 && !spline.isClosed) {
      sections.push(section(corners[0], 0, endHeading(spline, 0) ?? heading, 1));
    } else {
      sections.push(...join(corners[at], distance, legs.at(at - 1)!, heading));
    }
    distance += gap(corners[at], corners[at + 1]);
  });
  const lastHeading = endHeading(spline, spline.maxParameter) ?? legs.at(-1)!;
  sections.push(
    spline.isClosed
      ? { ...sections[0], distance }
      : section(corners.at(-1)!, distance, lastHeading, 1),
  );
  return sections;
}

/** Ends are cut square to the true tangent, so two ribbons that meet leave no wedge between them. */
function endHeading(spline: Spline, parameter: number): number | undefined {
  const { x, y } = spline.tangent(parameter);
  return x === 0 && y === 0 ? undefined : Math.atan2(y, x);
}

function join(corner: Point, distance: number, from: number, to: number): Section[] {
  const turn = Math.atan2(Math.sin(to - from), Math.cos(to - from));
  const steps = Math.ceil(Math.abs(turn) / JOIN_STEP);
  if (steps <= 1) return [section(corner, distance, from + turn / 2, 1 / Math.cos(turn / 2))];
  return Array.from({ length: steps + 1 }, (_, step) =>
    section(corner, distance, from + (turn * step) / steps, 1),
  );
}

function section({ x, y }: Point, distance: number, heading: number, reach: number): Section {
  return { x, y, distance, right: { x: -Math.sin(heading) * reach, y: Math.cos(heading) * reach } };
}

/**
 * Doubles a section wherever a tile ends, so that u stays within 0..1. Letting the sampler repeat
 * would change the user's texture for everything else, and would fail for a frame of an atlas.
 */
function cutIntoTiles(
  sections: Section[],
  wanted: number,
  isClosed: boolean,
): { sections: Section[]; us: number[] } {
  const length = sections.at(-1)!.distance;
  if (length / wanted > MAX_TILES) {
    throw new SplineError(
      `this ribbon needs ${Math.ceil(length / wanted)} tiles, past the limit of 500,000; raise tileLength.`,
    );
  }
  const fitsWhole = isClosed || wanted === Infinity;
  const tileLength = fitsWhole ? length / Math.max(1, Math.round(length / wanted)) || 1 : wanted;
  const tiled: Section[] = [];
  const us: number[] = [];
  let tile = 0;
  sections.forEach((to, at) => {
    while ((tile + 1) * tileLength < to.distance * (1 - 1e-12)) {
      const from = sections[at - 1];
      const distance = ++tile * tileLength;
      const share = (distance - from.distance) / (to.distance - from.distance || 1);
      const { x, y } = mix(from, to, share);
      const cut = { x, y, distance, right: mix(from.right, to.right, share) };
      tiled.push(cut, cut);
      us.push(1, 0);
    }
    tiled.push(to);
    us.push(to.distance / tileLength - tile);
  });
  return { sections: tiled, us };
}

function headingOf(from: Point, to: Point): number {
  return Math.atan2(to.y - from.y, to.x - from.x);
}
