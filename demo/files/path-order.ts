import type { Spline, SplineAsset } from "bitecs-splines";
import { encloses, extentOf } from "../extent.ts";

/** All the paths, longest first, but with plain lines and a frame round the whole drawing last. */
export function likeliestFirst(assets: readonly SplineAsset[]): SplineAsset[] {
  const paths = assets.map((asset) => asset.build());
  const whole = extentOf(paths);
  const isFrame = (path: Spline): boolean => isRectangle(path) && encloses(path.bounds(), whole);
  return paths
    .map((path, index) => ({ index, length: path.length, isPlain: isLine(path) || isFrame(path) }))
    .sort((a, b) => Number(a.isPlain) - Number(b.isPlain) || b.length - a.length)
    .map(({ index }) => assets[index]);
}

function isLine(path: Spline): boolean {
  const { min, max } = path.bounds();
  return isAbout(path.length, Math.hypot(max.x - min.x, max.y - min.y, max.z - min.z));
}

function isRectangle(path: Spline): boolean {
  const { min, max } = path.bounds();
  const perimeter = 2 * (max.x - min.x + max.y - min.y);
  return path.isClosed && path.points.length === 4 && isAbout(path.length, perimeter);
}

function isAbout(a: number, b: number): boolean {
  return Math.abs(a - b) <= 1e-6 * b;
}
