import { existsSync, readFileSync, readdirSync } from "node:fs";
import { readPaths } from "../../src/formats/index.ts";

const FOLDER = new URL("../../../shared/files/", import.meta.url);

export const hasRealFiles = existsSync(FOLDER);

/** The paths of every sample file, with the file's name. */
export function realPaths() {
  return ["csv", "svg", "tiled"].flatMap((format) =>
    readdirSync(new URL(format, FOLDER)).map((name) => {
      const assets = readPaths(readFileSync(new URL(`${format}/${name}`, FOLDER)));
      return { name, assets };
    }),
  );
}
