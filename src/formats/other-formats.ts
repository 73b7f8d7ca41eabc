/* Says what a file is when it is none of ours, so that nobody is told to mend it as a table. */
import { SplineError } from "../core/spline-error.ts";
import { unknownFormat } from "./faults.ts";
import { describeJson, isRecord } from "./json/json-tree.ts";

const TEXT_FORMATS: readonly (readonly [start: RegExp, name: string])[] = [
  [/^(?:;.*\n\s*)*\[gd_(?:scene|resource)\b/, "a Godot scene or resource"],
  [/^(?:999[ \t]*\n.*\n[ \t]*)*0[ \t]*\nSECTION\b/, "a DXF drawing"],
  [/^%YAML\b/, "YAML, as Unity's scenes are"],
  [/^%!PS/, "PostScript"],
  [/^; FBX\b/, "an FBX scene"],
  [/^#usda\b/, "a USD scene"],
  [/^#VRML\b/, "a VRML scene"],
  [/^\/\/Maya ASCII\b/, "a Maya scene"],
  [/^ISO-10303-21;/, "a STEP model"],
  [/^ply\s+format\b/, "a PLY mesh"],
  [/^solid\b.*\n\s*facet\b/, "an STL mesh"],
  [/^OFF\s+\d/, "an OFF mesh"],
  [/^(?:MULTI)?(?:LINESTRING|POLYGON)\s*(?:[ZM]+\s*)?\(/i, "well-known text (WKT)"],
  [/^(?:N\d+ )?G0?[01] ?[XYZF]-?[\d.]/m, "G-code"],
];

const JSON_FORMATS: readonly (readonly [keys: string, name: string])[] = [
  ["fr layers", "a Lottie animation"],
  ["ogmoVersion", "an Ogmo level"],
  ["asset scenes", "a glTF scene"],
];

export function unknownJson(json: unknown): SplineError {
  const known = JSON_FORMATS.find(
    ([keys]) => isRecord(json) && keys.split(" ").every((key) => Object.hasOwn(json, key)),
  );
  return unknownFormat(known?.[1] ?? `JSON that holds ${describeJson(json)}`);
}

/** The fault for text that starts as another program's format does. */
export function otherTextFormat(text: string): SplineError | undefined {
  const head = text.trimStart().slice(0, 2000);
  const known = TEXT_FORMATS.find(([start]) => start.test(head));
  return known && unknownFormat(known[1]);
}

/** Runs `read`. It looks only once that has failed, so no file that can be read is turned away. */
export function namingOtherFormats<T>(text: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw (error instanceof SplineError && otherTextFormat(text)) || error;
  }
}
