import { show } from "../../core/checks.ts";
import { SplineError } from "../../core/spline-error.ts";
import { translation } from "../affine.ts";
import { locating } from "../faults.ts";
import { checkNesting } from "../file-limits.ts";
import type { Warn } from "../options.ts";
import { outlineAsset } from "../outline-asset.ts";
import { descendants, type XmlElement, type XmlTree } from "../xml/xml-tree.ts";
import { type Data, dataOf, withDefaults } from "./data-attributes.ts";
import type { ReportDoubt } from "./doubts.ts";
import { isSvg, labelOf, passesConditions, referenceOf, type Style } from "./elements.ts";
import { DEFAULT_SIZE, type FrameWatch, WatchedFrame } from "./frames.ts";
import { type Extent, type LengthContext, readLength } from "./lengths.ts";
import { forEachOutline, groupPart, type Part, shapePart, transformed } from "./parts.ts";
import { SHAPE_NAMES, shapeOf } from "./shapes.ts";
import { displayDoubts, fontDoubt, geometryDoubts, rootSizeDoubt } from "./style-doubts.ts";
import { StyleSheet, type Styling } from "./style-sheet.ts";
import { type Box, transformOf } from "./transforms.ts";
import { fitViewBox, rootSize, viewBoxOf } from "./viewport.ts";

const CONTAINERS = ["g", "a", "switch", "svg", "use"];
/** These draw no paths, but a `switch` may pick one of them. */
const OTHER_GRAPHICS = ["text", "image", "foreignObject"];

/** Work is counted in characters read. A drawing may ask for this much, plus a share of its size. */
const Work = { free: 5_000_000, perCharacter: 16, perElement: 50, perMeasuredPoint: 100 } as const;

/** A part that a `use` made, with the levels of nesting inside it. */
interface Reusable {
  readonly part: Part | undefined;
  readonly levels: number;
}

/** Works out what an SVG document draws, as a browser would. */
export class Drawing {
  readonly #tree: XmlTree;
  readonly #keepsData: boolean;
  readonly #byId = new Map<string, XmlElement>();
  readonly #sheet: StyleSheet;
  readonly #frames: FrameWatch;
  readonly #warn: Warn;
  readonly #reported = new Set<string>();
  readonly #reusable = new Map<string, Reusable>();
  /** The elements that are being drawn, from the root to the current one. */
  readonly #open = new Set<XmlElement>();
  /** The root, or the element that the innermost `use` is copying. */
  #scope: XmlElement;
  /** The element that a warning would be about. */
  #current: XmlElement;
  #deepest = 0;
  #workLeft: number;

  constructor(tree: XmlTree, keepsData: boolean, warn: Warn) {
    this.#keepsData = keepsData;
    this.#warn = warn;
    this.#tree = tree;
    this.#scope = this.#current = tree.root;
    this.#workLeft = Work.free + Work.perCharacter * tree.size;
    this.#frames = { reads: 0, hasOwnRootFont: false, onDoubt: this.#report };
    const sheet = new StyleSheet((steps) => this.#spend(steps), this.#workLeft, this.#report);
    this.#sheet = sheet;
    for (const reference of tree.styleSheets) sheet.addExternal(reference);
    for (const element of descendants(tree.root, [tree.root])) {
      const { id, rel, href } = element.attributes;
      this.#current = element;
      if (id !== undefined && !this.#byId.has(id)) this.#byId.set(id, element);
      if (element.name === "style") locating(this.#placeOf(element), () => sheet.add(element));
      if (element.name === "link" && rel === "stylesheet" && href) sheet.addExternal(href);
    }
  }

  /** All of it, in the root's own units. The root's transform and viewport lie outside those. */
  whole(): Part | undefined {
    const { root } = this.#tree;
    return this.#enter(root, new WatchedFrame(DEFAULT_SIZE, this.#frames), (styling, context) => {
      const { size } = context;
      this.#frames.hasOwnRootFont =
        size.fontSize !== DEFAULT_SIZE.fontSize || Boolean(size.fontDoubt);
      const sizeDoubt = rootSizeDoubt(root, styling);
      const { width, height } = rootSize(root, size);
      const part = this.#children(root, context.with({ width, height, sizeDoubt }));
      return part && this.#withData(part, root);
    });
  }

  /** `use` is the element that refers to this one, and that may set the size of its viewport. */
  #part(element: XmlElement, outerFrame: WatchedFrame, use?: XmlElement): Part | undefined {
    const { name } = element;
    const draws =
      SHAPE_NAMES.includes(name) || CONTAINERS.includes(name) || (use && name === "symbol");
    if (!draws || !isSvg(element, this.#tree.root) || !passesConditions(element)) return undefined;
    return this.#enter(element, outerFrame, (styling, context) => {
      const { style } = styling;
      const part = this.#content(element, style, context, use ?? element);
      // CSS is harmless on a group of text, but may be all that gives a shape its size.
      if (part || SHAPE_NAMES.includes(name))
        geometryDoubts(element, styling).forEach(this.#report);
      if (!part) return undefined;
      return transformed(
        // A copied element's data is added by its `use`, which may replace some of it.
        use ? part : this.#withData(part, element),
        transformOf(element.attributes, style, context, () => this.#boxOf(part), this.#report),
      );
    });
  }

  #enter(
    element: XmlElement,
    context: WatchedFrame,
    draw: (styling: Styling, context: WatchedFrame) => Part | undefined,
  ): Part | undefined {
    const outer = this.#current;
    this.#current = element;
    const drawn = locating(this.#placeOf(element), () => {
      const { attributes } = element;
      let work = Work.perElement;
      for (const name in attributes) work += attributes[name]!.length;
      this.#spend(work);
      const styling = this.#sheet.styleOf(element, this.#scope);
      const { style } = styling;
      displayDoubts(element, styling).forEach(this.#report);
      const display = style.get("display") ?? attributes.display;
      if (display?.trim().toLowerCase() === "none") return undefined;
      if (this.#open.has(element)) {
        throw new SplineError("a <use> inside it refers back to itself; remove that reference.");
      }
      this.#reach(this.#open.add(element).size);
      const fontSize = style.get("font-size") ?? attributes["font-size"];
      const part = draw(styling, context.withFont(fontSize, fontDoubt(styling)));
      this.#open.delete(element);
      return part;
    });
    this.#current = outer;
    return drawn;
  }

  #content(
    element: XmlElement,
    style: Style,
    context: WatchedFrame,
    sizer: XmlElement,
  ): Part | undefined {
    switch (element.name) {
      case "g":
      case "a":
        return this.#children(element, context);
      case "switch":
        return this.#branch(element, context);
      case "use":
        return this.#copy(element, context);
      case "svg":
      case "symbol":
        return this.#nested(element, context, sizer);
      default: {
        const shape = shapeOf(element, style, context);
        return shape && shapePart(shape, labelOf(element), this.#placeOf(element));
      }
    }
  }

  #children({ children }: XmlElement, context: WatchedFrame): Part | undefined {
    this.#spend(children.length);
    return groupPart(children, (child) => this.#part(child, context));
  }

  #branch({ children }: XmlElement, context: WatchedFrame): Part | undefined {
    this.#spend(children.length);
    const branch = children.find(
      (child) =>
        [SHAPE_NAMES, CONTAINERS, OTHER_GRAPHICS].some((names) => names.includes(child.name)) &&
        isSvg(child, this.#tree.root) &&
        passesConditions(child),
    );
    return branch && this.#part(branch, context);
  }

  #copy(use: XmlElement, context: WatchedFrame): Part | undefined {
    const target = this.#byId.get(referenceOf(use) ?? "");
    if (!target) return undefined;
    // A viewport's size comes from each `use`, so there it is the children that are shared.
    const isViewport = target.name === "svg" || target.name === "symbol";
    const draw = (): Part | undefined => this.#part(target, context, use);
    const outerScope = this.#scope;
    this.#scope = target;
    const part = isViewport ? draw() : this.#reuse(target, context, draw);
    this.#scope = outerScope;
    if (!part) return undefined;
    const isOneShape = target.name === "use" || SHAPE_NAMES.includes(target.name);
    const name = isOneShape ? labelOf(use) || part.name : part.name || labelOf(use);
    const x = readLength("x", use.attributes.x, "width", context) ?? 0;
    const y = readLength("y", use.attributes.y, "height", context) ?? 0;
    return transformed({ ...part, name }, translation(x, y));
  }

  #nested(element: XmlElement, context: WatchedFrame, sizer: XmlElement): Part | undefined {
    const viewport = this.#viewportOf(element, context, sizer);
    const viewBox = viewBoxOf(element);
    const { width, height } = viewBox ?? viewport;
    if (Math.min(width, height, viewport.width, viewport.height) <= 0) return undefined;
    const inner = context.with({
      width,
      height,
      sizeDoubt: viewBox ? undefined : context.size.sizeDoubt,
    });
    const part = this.#reuse(element, inner, () => this.#children(element, inner));
    return transformed(part, fitViewBox(element, viewBox, viewport));
  }

  #viewportOf(element: XmlElement, context: LengthContext, sizer: XmlElement): Box {
    const length = (from: XmlElement, name: string, extent: Extent): number | undefined =>
      readLength(name, from.attributes[name], extent, context);
    const size = (name: "width" | "height"): number =>
      length(sizer, name, name) ?? length(element, name, name) ?? context[name];
    const [x = 0, y = 0] = [length(element, "x", "width"), length(element, "y", "height")];
    return { x, y, width: size("width"), height: size("height") };
  }

  #reuse(
    element: XmlElement,
    context: WatchedFrame,
    draw: () => Part | undefined,
  ): Part | undefined {
    const { width, height, fontSize } = context.size;
    const anyFrame = `${element.offset} ${this.#scope.offset}`;
    const thisFrame = `${anyFrame} ${width} ${height} ${fontSize} ${!context.size.fontDoubt}`;
    const depth = this.#open.size;
    const known = this.#reusable.get(anyFrame) ?? this.#reusable.get(thisFrame);
    if (known) {
      if (!this.#reusable.has(anyFrame)) this.#frames.reads++;
      this.#reach(depth + known.levels);
      return known.part;
    }
    const [deepest, reads] = [this.#deepest, this.#frames.reads];
    this.#deepest = depth;
    const made = { part: draw(), levels: this.#deepest - depth };
    this.#reusable.set(reads === this.#frames.reads ? anyFrame : thisFrame, made);
    this.#reach(deepest);
    return made.part;
  }

  #withData(part: Part, element: XmlElement): Part {
    if (!this.#keepsData) return part;
    const data = withDefaults(part.data, this.#dataOf(element));
    this.#spend(data.size);
    return { ...part, data };
  }

  /** Only for an element that has been drawn, so that its references are known to end. */
  #dataOf(element: XmlElement): Data {
    const target = element.name === "use" && this.#byId.get(referenceOf(element) ?? "");
    const data = target ? withDefaults(dataOf(element), this.#dataOf(target)) : dataOf(element);
    this.#spend(1 + data.size);
    return data;
  }

  #boxOf(part: Part): Box {
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
    forEachOutline(part, (outline, matrix) => {
      const asset = outlineAsset(outline, matrix, "");
      this.#spend(asset.points.length * Work.perMeasuredPoint);
      const { min, max } = asset.build().bounds();
      [left, top] = [Math.min(left, min.x), Math.min(top, min.y)];
      [right, bottom] = [Math.max(right, max.x), Math.max(bottom, max.y)];
    });
    if (left > right) return { x: 0, y: 0, width: 0, height: 0 };
    return { x: left, y: top, width: right - left, height: bottom - top };
  }

  /** Warns once for each cause, at the first element that has it. */
  readonly #report: ReportDoubt = ({ subject, reason }) => {
    if (this.#reported.has(reason)) return;
    this.#reported.add(reason);
    this.#warn(`${this.#placeOf(this.#current)()}: ${subject} ${reason}`);
  };

  #reach(depth: number): void {
    checkNesting(depth);
    this.#deepest = Math.max(this.#deepest, depth);
  }

  #spend(steps: number): void {
    if ((this.#workLeft -= steps) >= 0) return;
    throw new SplineError(
      "the drawing's <use> copies and style rules multiply past the limit for a file of its " +
        "size; unlink the copies, or export it with inline styles.",
    );
  }

  #placeOf(element: XmlElement): () => string {
    return () => {
      const { id } = element.attributes;
      return `${this.#tree.lineOf(element)}, <${element.name}${id ? ` id=${show(id)}` : ""}>`;
    };
  }
}
