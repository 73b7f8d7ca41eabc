import { type Affine, compose, IDENTITY, isSingular } from "../affine.ts";
import { locating } from "../faults.ts";
import { checkFilePoints } from "../file-limits.ts";
import type { Outline } from "../outline-builder.ts";
import { type Data, NO_DATA, withDefaults } from "./data-attributes.ts";
import type { Shape } from "./shapes.ts";

/**
 * What an element draws. Every `use` of an element shares its part, so a drawing's size is known
 * without expanding it. Empty groups and groups of one are folded away, so expanding it costs
 * no more than its shapes do.
 */
export interface Part {
  readonly matrix: Affine;
  /** The name of a shape, or the one that a `use` lends to the shapes in it that have none. */
  readonly name: string;
  /** The properties of the shapes in it, where they have none of that name. */
  readonly data: Data;
  readonly points: number;
  readonly content: Leaf | readonly Part[];
}

interface Leaf {
  readonly shape: Shape;
  readonly place: () => string;
  /** Kept only for a shape that is copied, as millions of others would double the memory. */
  outlines: readonly Outline[] | undefined;
  visits: number;
}

/** One to count its properties, and one to make its assets. */
const VISITS_OF_ONE_COPY = 2;

export function shapePart(shape: Shape, name: string, place: () => string): Part {
  return {
    matrix: IDENTITY,
    name,
    data: NO_DATA,
    points: shape.points,
    content: { shape, place, outlines: undefined, visits: 0 },
  };
}

/** Groups what `partOf` gives for each item, and stops as soon as that is too much. */
export function groupPart<T>(
  items: readonly T[],
  partOf: (item: T) => Part | undefined,
): Part | undefined {
  const content: Part[] = [];
  let points = 0;
  for (const item of items) {
    const part = partOf(item);
    if (!part) continue;
    content.push(part);
    checkFilePoints((points += part.points));
  }
  return content.length > 1
    ? { matrix: IDENTITY, name: "", data: NO_DATA, points, content }
    : content[0];
}

/** A transform that cannot be undone keeps its element from being drawn. */
export function transformed(part: Part | undefined, matrix: Affine): Part | undefined {
  if (!part || isSingular(matrix)) return undefined;
  return matrix === IDENTITY ? part : { ...part, matrix: compose(matrix, part.matrix) };
}

/** The points in a part once its arcs are cut into pieces. */
export function countArcPieces({ content }: Part, known: Map<object, number> = new Map()): number {
  let points = known.get(content) ?? 0;
  if (known.has(content)) return points;
  if ("shape" in content) {
    const { shape, place } = content;
    points = shape.points + (shape.arcPoints ? locating(place, shape.arcPoints) : 0);
  } else {
    for (const child of content) checkFilePoints((points += countArcPieces(child, known)));
  }
  known.set(content, points);
  return points;
}

/** Visits each outline in drawing order, with the transform, name and data that it ends up with. */
export function forEachOutline(
  part: Part,
  visit: (outline: Outline, matrix: Affine, name: string, data: Data) => void,
  outerMatrix: Affine = IDENTITY,
  outerName = "",
  outerData: Data = NO_DATA,
): void {
  const matrix = compose(outerMatrix, part.matrix);
  const name = part.name || outerName;
  const data = withDefaults(part.data, outerData);
  const { content } = part;
  if ("shape" in content) {
    locating(content.place, () => {
      const outlines = content.outlines ?? content.shape.trace();
      if (++content.visits > VISITS_OF_ONE_COPY) content.outlines = outlines;
      for (const outline of outlines) visit(outline, matrix, name, data);
    });
  } else {
    for (const child of content) forEachOutline(child, visit, matrix, name, data);
  }
}
