import { SplineAsset } from "bitecs-splines";
import { extentOf, longerSide } from "../../extent.ts";
import { axesOf, laidFlat, toPlan } from "../../plan-view.ts";
import { checkCounts } from "./size-limits.ts";

/** In metres. A drawing that is smaller, or whose streets lie closer on average, is enlarged. */
const [LEAST_SIZE, LEAST_SPACING] = [500, 70];

/** A file's paths as streets: laid flat about the origin, and in metres unless too small for that. */
export function importedStreets(assets: readonly SplineAsset[], fileName: string): SplineAsset[] {
  checkCounts(assets);
  const usable = assets.filter((asset) => asset.canBuild);
  const axes = axesOf(usable, fileName);
  const lines = usable.map((asset) => toPlan(asset.build(), axes));
  const { min, max } = extentOf(lines);
  const size = longerSide({ min, max });
  if (!(size > 0)) throw new Error("its paths have no length when seen from above.");
  const length = lines.reduce((sum, line) => sum + line.length, 0);
  const spacing = (2 * size * size) / length;
  const scale = Math.max(1, LEAST_SIZE / size, LEAST_SPACING / spacing);
  const placement = { scale, x: (-(min.x + max.x) * scale) / 2, y: (-(min.y + max.y) * scale) / 2 };
  return lines.map((line, index) =>
    Object.assign(SplineAsset.from(laidFlat(line, placement)), {
      properties: usable[index].properties,
    }),
  );
}
