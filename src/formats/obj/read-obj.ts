import { show } from "../../core/checks.ts";
import { SplineError } from "../../core/spline-error.ts";
import type { SplineAsset } from "../../spline/spline-asset.ts";
import { locating } from "../faults.ts";
import { checkFilePoints, checkPathPoints } from "../file-limits.ts";
import { type FileContent, fileText } from "../file-text.ts";
import { joinedAsset } from "../joined-asset.ts";
import { checkReaderOptions, optionalFlag, type Warn, withoutIndex } from "../options.ts";
import { namingOtherFormats } from "../other-formats.ts";
import { EdgeChains } from "./edge-chains.ts";
import { ObjModel } from "./obj-model.ts";

/** Options of `readObj`. */
export interface ObjOptions {
  /** Join the points as `Spline.through` does. By default they are joined by straight lines. */
  readonly smooth?: boolean;
  /** Receives each warning, in place of `console.warn`. */
  readonly onWarning?: (message: string) => void;
}

/** Statements that may hold a path which is not read. "" stands for any that OBJ doesn't have. */
const LEFT_OUT: readonly (readonly [keyword: string, problem: string])[] = [
  ["curv", 'free-form curves ("curv") are not read; export them as lines, not as NURBS.'],
  ["call", '"call" names another file, which is never opened; read that file too.'],
  ["", "this is no OBJ statement, and is skipped; correct it, or end the line above with \\."],
];

/** Reads polylines as `readObj(input)` does. With `smooth`, curves pass through their points. */
export function readObj(input: FileContent, options: ObjOptions | undefined): SplineAsset[];
/**
 * Reads the polylines of a Wavefront OBJ file, as Blender exports curves, in 3D. Within an object,
 * edges are chained wherever exactly two meet, and each path has the object's name. Faces are
 * passed over, and no other file is ever opened.
 */
export function readObj(input: FileContent): SplineAsset[];
export function readObj(input: FileContent, given?: ObjOptions): SplineAsset[] {
  const options = withoutIndex(given);
  const { warn } = checkReaderOptions(options, { call: "readObj", names: "smooth onWarning" });
  const text = fileText(input);
  return namingOtherFormats(text, () => readObjText(text, options, warn));
}

export function readObjText(text: string, options: ObjOptions, warn: Warn): SplineAsset[] {
  const smooth = optionalFlag(options.smooth, "smooth") ?? false;
  const model = new ObjModel(text);
  if (model.ends.length === 0) throw noLines(model, text);
  const { ends, vertexCount, stretches } = model;
  const objectStarts = stretches.filter((each) => each.startsObject).map((each) => each.firstEdge);
  const chains = new EdgeChains(ends, vertexCount, objectStarts);

  // Every point is counted before any is made, so that a file past a limit is refused quickly.
  let total = 0;
  forEachPath(model, chains, ({ length }) => {
    checkPathPoints(length);
    checkFilePoints((total += length));
  });
  const assets: SplineAsset[] = [];
  forEachPath(model, chains, (vertices, closed, name) => {
    const positions = vertices.map((index) => model.vertex(index));
    assets.push(Object.assign(joinedAsset(positions, closed, smooth), { name }));
  });
  for (const problem of leftOut(model)) warn(problem);
  return assets;
}

function forEachPath(
  { stretches }: ObjModel,
  chains: EdgeChains,
  visit: (vertices: number[], closed: boolean, name: string) => void,
): void {
  let at = 0;
  locating(
    () => (stretches[at].name ? `object ${show(stretches[at].name)}` : "the model"),
    () =>
      chains.forEach((vertices, closed, firstEdge) => {
        while (at + 1 < stretches.length && stretches[at + 1].firstEdge <= firstEdge) at++;
        visit(vertices, closed, stretches[at].name);
      }),
  );
}

function leftOut(model: ObjModel): string[] {
  return LEFT_OUT.flatMap(([keyword, problem]) => {
    const offset = model.firstOffsets.get(keyword);
    return offset === undefined ? [] : [`${model.lineOf(offset)}: ${problem}`];
  });
}

function noLines(model: ObjModel, text: string): SplineError {
  const { vertexCount, firstOffsets } = model;
  if (firstOffsets.has("curv") || firstOffsets.has("call"))
    return new SplineError(leftOut(model)[0]);
  if (vertexCount === 0) {
    return new SplineError(
      `the file starts with ${show(text)}, and has no vertex; pass a Wavefront OBJ file, or use readPaths.`,
    );
  }
  return new SplineError(
    `the model has no line ("l") between two vertices (found: ${vertexCount} vertices` +
      `${firstOffsets.has("f") ? ", and faces" : ""}); export a curve with no bevel, extrusion or ` +
      "fill, or a mesh with loose edges.",
  );
}
