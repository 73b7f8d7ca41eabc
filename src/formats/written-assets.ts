import { refuse, show } from "../core/checks.ts";
import { checkList } from "../core/arguments.ts";
import { packPoints, POINT_STRIDE } from "../spline/packed-points.ts";
import { SplineAsset } from "../spline/spline-asset.ts";
import { locating } from "./faults.ts";
import { checkFileSize } from "./file-text.ts";
import { checkBuilds } from "./outline-asset.ts";

/** Accounts for text as it is made, so that a file too large to read back is refused early. */
export type Charge = (text: string) => string;

/** The text that `write` gives for each asset, once it is known that the asset can build. */
export function writeEach(
  assets: readonly SplineAsset[],
  write: (asset: SplineAsset, rows: Float64Array[], charge: Charge) => string,
): string[] {
  checkList(assets, "assets", 0, Infinity);
  let size = 0;
  const charge: Charge = (text) => {
    checkFileSize((size += text.length), "the file");
    return text;
  };
  return Array.from(assets, (asset, index) => {
    if (!(asset instanceof SplineAsset)) {
      refuse(`asset ${index}`, asset, "a SplineAsset; SplineAsset.from makes one of a Spline");
    }
    const { name } = asset;
    return locating(
      () => `asset ${index}${name ? ` ${show(name)}` : ""}`,
      () => {
        if (typeof name !== "string") refuse("name", name, "a string");
        checkBuilds(asset);
        const packed = packPoints(asset.points);
        const rows = asset.points.map((_, point) =>
          packed.subarray(point * POINT_STRIDE, (point + 1) * POINT_STRIDE),
        );
        return write(asset, rows, charge);
      },
    );
  });
}

/** Checks the finished text in UTF-8 bytes, which is how it will be read. */
export function checkWritten(text: string): string {
  checkFileSize(new TextEncoder().encode(text).length, "the file");
  return text;
}
