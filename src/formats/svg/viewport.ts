import { refuse } from "../../core/checks.ts";
import { SplineError } from "../../core/spline-error.ts";
import { type Affine, translation } from "../affine.ts";
import type { XmlElement } from "../xml/xml-tree.ts";
import { type LengthContext, measure, readNumbers } from "./lengths.ts";
import type { Box } from "./transforms.ts";

const ASPECT_RATIO = /^(?:defer\s+)?(?:(none)|x(Min|Mid|Max)Y(Min|Mid|Max))(?:\s+(meet|slice))?$/;
const ALIGNMENT: Readonly<Record<string, number>> = { Min: 0, Mid: 0.5, Max: 1 };

/** An element's viewBox. One of negative size is as good as none. */
export function viewBoxOf({ attributes }: XmlElement): Box | undefined {
  const text = attributes.viewBox?.trim();
  if (!text || text === "none") return undefined;
  const numbers = readNumbers("viewBox", text);
  if (numbers.length !== 4) refuse("viewBox", text, "four numbers: x, y, width and height");
  const [x, y, width, height] = numbers;
  return width < 0 || height < 0 ? undefined : { x, y, width, height };
}

/**
 * The size that the root's percentages are shares of. No coordinate depends on it otherwise, so
 * what can't be read, such as `100vw`, gives way to the next choice, as it does in a browser.
 */
export function rootSize(
  root: XmlElement,
  outer: LengthContext,
): { width: number; height: number } {
  try {
    const viewBox = viewBoxOf(root);
    if (viewBox) return viewBox;
  } catch (error) {
    if (!(error instanceof SplineError)) throw error;
  }
  const size = (name: "width" | "height"): number => {
    const length = measure(root.attributes[name] ?? "", name, outer);
    return length >= 0 ? length : outer[name];
  };
  return { width: size("width"), height: size("height") };
}

/** The transform that fits a viewBox into a viewport, as `preserveAspectRatio` asks. */
export function fitViewBox(element: XmlElement, viewBox: Box | undefined, viewport: Box): Affine {
  if (!viewBox) return translation(viewport.x, viewport.y);
  const text = element.attributes.preserveAspectRatio?.trim() || "xMidYMid";
  const [, stretches, alignX = "Min", alignY = "Min", fit] =
    ASPECT_RATIO.exec(text) ??
    refuse("preserveAspectRatio", text, 'like "xMidYMid meet" or "none"');
  let [scaleX, scaleY] = [viewport.width / viewBox.width, viewport.height / viewBox.height];
  if (!stretches) scaleX = scaleY = (fit === "slice" ? Math.max : Math.min)(scaleX, scaleY);
  const spareX = (viewport.width - viewBox.width * scaleX) * ALIGNMENT[alignX];
  const spareY = (viewport.height - viewBox.height * scaleY) * ALIGNMENT[alignY];
  const [x, y] = [viewport.x - viewBox.x * scaleX, viewport.y - viewBox.y * scaleY];
  return [scaleX, 0, 0, scaleY, x + spareX, y + spareY];
}
