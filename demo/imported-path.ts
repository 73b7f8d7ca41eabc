import type { Spline, SplineAsset } from "bitecs-splines";
import type { Box } from "./viewport.ts";

/** Ends closer than this share of the length are taken for a lap that the file left open. */
const LAP_GAP = 0.02;

/** The longest path of a file that is more than a background rectangle, laid flat and scaled to fill a box. */
export function importedPath(assets: readonly SplineAsset[], fileName: string, box: Box): Spline {
  const shapely = assets.filter(({ closed, points }) => !closed || points.length > 4);
  const longest = (shapely.length > 0 ? shapely : assets)
    .map((asset) => ({ asset, spline: asset.build() }))
    .reduce((best, next) => (next.spline.length > best.spline.length ? next : best));
  let { spline } = longest;
  const [start, end] = [spline.evaluate(0), spline.evaluate(spline.maxParameter)];
  if (Math.hypot(end.x - start.x, end.y - start.y) < spline.length * LAP_GAP) {
    const lap = longest.asset.clone();
    lap.closed = true;
    spline = lap.build();
  }

  const { min, max } = spline.bounds();
  const scale = Math.min(
    (box.max.x - box.min.x) / (max.x - min.x),
    (box.max.y - box.min.y) / (max.y - min.y),
  );
  if (!Number.isFinite(scale)) throw new Error("its path has no length in x and y.");
  // A survey has north at the top, and the screen's y runs down.
  const scaleY = /\.[ct]sv$/i.test(fileName) ? -scale : scale;
  const x = (box.min.x + box.max.x - (min.x + max.x) * scale) / 2;
  const y = (box.min.y + box.max.y - (min.y + max.y) * scaleY) / 2;
  return spline.transform([scale, 0, 0, 0, 0, scaleY, 0, 0, 0, 0, 0, 0, x, y, 0, 1]);
}
