import { type Outline, OutlineBuilder, POINTS_IN_ELLIPSE } from "../outline-builder.ts";
import type { XmlElement } from "../xml/xml-tree.ts";
import { pathDataIn } from "./declarations.ts";
import type { Style } from "./elements.ts";
import { type Extent, forEachNumber, type LengthContext, readLength } from "./lengths.ts";
import { countArcPoints, countPathPoints, tracePath } from "./path-data.ts";

/** A shape that has been sized up, but is only traced once the whole file is within the limits. */
export interface Shape {
  readonly points: number;
  /** Each arc counts as one of `points` so far. This gives the points that they add. */
  readonly arcPoints?: () => number;
  readonly trace: () => Outline[];
}

export const SHAPE_NAMES: readonly string[] = [
  "path",
  "rect",
  "circle",
  "ellipse",
  "line",
  "polyline",
  "polygon",
];

/** The shape that an element draws, or `undefined` when its size keeps it from being drawn. */
export function shapeOf(
  element: XmlElement,
  style: Style,
  context: LengthContext,
): Shape | undefined {
  const { name: kind, attributes } = element;
  const length = (name: string, extent: Extent): number | undefined =>
    readLength(name, style.get(name) ?? attributes[name], extent, context);
  const position = (xName: string, yName: string): [x: number, y: number] => [
    length(xName, "width") ?? 0,
    length(yName, "height") ?? 0,
  ];
  // A radius that is missing or negative takes the other one's value.
  const radii = (): [x: number, y: number] => {
    const [x, y] = [length("rx", "width") ?? -1, length("ry", "height") ?? -1];
    return [x < 0 ? y : x, y < 0 ? x : y];
  };

  switch (kind) {
    case "path":
      return pathShape(pathDataIn(style.get("d") ?? "") ?? attributes.d ?? "");
    case "polyline":
    case "polygon":
      return polylineShape(attributes.points ?? "", kind === "polygon");
    case "line": {
      const [from, to] = [position("x1", "y1"), position("x2", "y2")];
      return {
        points: 2,
        trace: () =>
          new OutlineBuilder()
            .moveTo(...from)
            .lineTo(...to)
            .finish(),
      };
    }
    case "rect": {
      const [corner, size, rounding] = [position("x", "y"), position("width", "height"), radii()];
      if (Math.min(...size) <= 0) return undefined;
      const points = Math.min(...rounding) > 0 ? 4 + POINTS_IN_ELLIPSE : 4;
      return {
        points,
        trace: () => new OutlineBuilder().rectangle(...corner, ...size, ...rounding).finish(),
      };
    }
    default: {
      const center = position("cx", "cy");
      const radius = kind === "circle" ? (length("r", "diagonal") ?? 0) : undefined;
      const [x, y] = radius === undefined ? radii() : [radius, radius];
      if (Math.min(x, y) <= 0) return undefined;
      return {
        points: POINTS_IN_ELLIPSE,
        trace: () => new OutlineBuilder().ellipse(...center, x, y).finish(),
      };
    }
  }
}

export function pathShape(data: string): Shape | undefined {
  if (/^\s*(?:none\s*)?$/.test(data)) return undefined;
  // Broken data may count as nothing, and must still be traced to be refused.
  const points = Math.max(1, countPathPoints(data));
  const arcPoints = (): number => (/a/i.test(data) ? countArcPoints(data) : 0);
  return { points, arcPoints, trace: () => tracePath(data) };
}

function polylineShape(list: string, closed: boolean): Shape | undefined {
  if (list.trim() === "") return undefined;
  const trace = (): Outline[] => {
    const builder = new OutlineBuilder();
    let [count, x] = [0, 0];
    // An odd number at the end is dropped, as the standard asks.
    forEachNumber("points", list, (value) => {
      if (++count % 2 === 1) x = value;
      else if (count === 2) builder.moveTo(x, value);
      else builder.lineTo(x, value);
    });
    return (closed ? builder.close() : builder).finish();
  };
  return { points: Math.max(1, countPathPoints(`M${list}`)), trace };
}
