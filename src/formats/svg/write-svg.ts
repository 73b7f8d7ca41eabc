import { TANGENT_IN, TANGENT_OUT } from "../../spline/packed-points.ts";
import type { SplineAsset } from "../../spline/spline-asset.ts";
import { checkWritten, writeEach } from "../written-assets.ts";
import { INKSCAPE_NAMESPACE, SVG_NAMESPACE } from "./elements.ts";

/** Shares of the drawing's longer side. */
const MARGIN = 0.02;
const STROKE_WIDTH = 0.002;

/**
 * The assets as an SVG drawing, with one unfilled path for each. It keeps x, y and names, which
 * `readSvg` reads back, and drops z, roll, attributes and properties. An asset that cannot build
 * is refused.
 */
export function writeSvg(assets: readonly SplineAsset[]): string {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  // A curve stays inside the box of its points and handles.
  const pair = (x: number, y: number): string => {
    [left, top] = [Math.min(left, x), Math.min(top, y)];
    [right, bottom] = [Math.max(right, x), Math.max(bottom, y)];
    return `${x} ${y}`;
  };
  const handle = (row: Float64Array, tangent: number): string =>
    pair(row[0] + row[tangent] / 3, row[1] + row[tangent + 1] / 3);

  const ids = new Set<string>();
  const paths = writeEach(assets, ({ name, closed }, rows, charge) => {
    const commands = [`M${pair(rows[0][0], rows[0][1])}`];
    for (let index = 1; index < rows.length + (closed ? 1 : 0); index++) {
      const [from, to] = [rows[index - 1], rows[index % rows.length]];
      const end = pair(to[0], to[1]);
      if (!isLine(from, to)) {
        commands.push(charge(`C${handle(from, TANGENT_OUT)} ${handle(to, TANGENT_IN)} ${end}`));
      } else if (index < rows.length) {
        commands.push(charge(`L${end}`));
      }
    }
    if (closed) commands.push("Z");
    // Most programs show the id, which must be unique and plain. The label takes any name.
    const id = /^[a-z_][\w.-]*$/i.test(name) && !ids.has(name) ? ` id="${name}"` : "";
    ids.add(name);
    const label = name === "" ? "" : ` inkscape:label="${charge(escaped(name))}"`;
    return `  <path${id}${label} d="${commands.join(" ")}"/>\n`;
  });

  if (paths.length === 0) pair(0, 0);
  const size = Math.max(right - left, bottom - top) || 1;
  const margin = size * MARGIN;
  const [width, height] = [right - left + 2 * margin, bottom - top + 2 * margin];
  return checkWritten(
    `<svg xmlns="${SVG_NAMESPACE}" xmlns:inkscape="${INKSCAPE_NAMESPACE}"\n` +
      `  width="${width}" height="${height}" viewBox="${left - margin} ${top - margin} ${width} ${height}"\n` +
      `  fill="none" stroke="black" stroke-width="${size * STROKE_WIDTH}">\n${paths.join("")}</svg>\n`,
  );
}

function isLine(from: Float64Array, to: Float64Array): boolean {
  return [0, 1].every((axis) => {
    const chord = to[axis] - from[axis];
    return from[TANGENT_OUT + axis] === chord && to[TANGENT_IN + axis] === -chord;
  });
}

/** XML has no way at all to write most control characters, or half of a surrogate pair. */
function escaped(name: string): string {
  return name
    .replace(/[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu, "\ufffd")
    .replace(/[&<>"'\t\n\r]/g, (char) => `&#${char.charCodeAt(0)};`);
}
