import { show } from "../../core/checks.ts";
import { SplineError } from "../../core/spline-error.ts";
import type { XmlElement } from "../xml/xml-tree.ts";
import { classesOf, parseSelector, type Selector, type Spend } from "./selectors.ts";

/** The CSS properties of an element that bear on its geometry. */
export type Style = ReadonlyMap<string, string>;

interface Declaration {
  readonly name: string;
  readonly value: string;
  readonly isImportant: boolean;
}

interface Rule {
  readonly selector: Selector;
  readonly declarations: readonly Declaration[];
  readonly order: number;
}

const DECLARATION =
  /(?:^|;)\s*(display|transform(?:-origin|-box)?|translate|rotate|scale|font-size|[xydr]|[cr][xy]|width|height)\s*:([^;]*)/gi;
const COMMENT = /\/\*[^]*?(?:\*\/|$)|<!--|-->/g;
const PUNCTUATION = /"[^"\n]*"|'[^'\n]*'|[{};]/g;
/** At-rules whose contents hold on any screen. */
const HOLDS_ALWAYS =
  /^@(?:layer\b|supports\s+\(|media\s(?:.*,)?\s*(?:only\s+)?(?:all|screen)\s*(?:,|$))/is;

/** The rules of a drawing's `style` elements, with the cascade that picks among them. */
export class StyleSheet {
  readonly #rules = new Map<string, Rule[]>();
  readonly #spend: Spend;
  readonly #unstyled: Style = new Map();
  #count = 0;

  constructor(spend: Spend) {
    this.#spend = spend;
  }

  add({ attributes: { type, media }, text }: XmlElement): void {
    if ((type && type !== "text/css") || (media && !holdsAlways(`@media ${media}`))) return;
    const css = text.replace(COMMENT, " ");
    let prelude = "";
    let [start, depth] = [0, 0];
    for (const { 0: mark, index } of `${css}}`.matchAll(PUNCTUATION)) {
      if (mark.length > 1) continue;
      if (depth === 0) {
        prelude = css.slice(start, index).trim();
        start = index + 1;
        if (mark === "{" && !holdsAlways(prelude)) depth = 1;
      } else if (mark === "{") {
        depth++;
      } else if (mark === "}" && --depth === 0) {
        if (!prelude.startsWith("@")) this.#addRule(prelude, css.slice(start, index));
        start = index + 1;
      }
    }
  }

  styleOf(element: XmlElement, scope: XmlElement): Style {
    const { style: inline, id } = element.attributes;
    const own = inline === undefined ? [] : parseDeclarations(inline.replace(COMMENT, " "));
    if (own.length === 0 && this.#count === 0) return this.#unstyled;
    const keys = ["*", element.name, `#${id}`, ...classesOf(element).map((name) => `.${name}`)];
    const declarations = [...new Set(keys)]
      .flatMap((key) => this.#rules.get(key) ?? [])
      .filter(({ selector }) => selector.matches(element, scope))
      .sort((a, b) => a.selector.specificity - b.selector.specificity || a.order - b.order)
      .flatMap((rule) => rule.declarations)
      .concat(own)
      .sort((a, b) => Number(a.isImportant) - Number(b.isImportant));
    for (const { value } of declarations) this.#spend(1 + value.length);
    return new Map(declarations.map(({ name, value }) => [name, value]));
  }

  #addRule(selectors: string, body: string): void {
    const declarations = parseDeclarations(body);
    if (declarations.length === 0) return;
    for (const text of selectors.match(
      /(?:[^,([]|\([^()]{0,999}\)|\[[^[\]]{0,999}\]|[([]){1,2000}/g,
    ) ?? []) {
      const selector = parseSelector(text, this.#spend);
      if (selector) {
        if (!this.#rules.has(selector.key)) this.#rules.set(selector.key, []);
        this.#rules.get(selector.key)!.push({ selector, declarations, order: this.#count++ });
      } else if (declarations.some(hidesOrMoves)) {
        throw new SplineError(
          `the selector ${show(text.trim())} hides or moves shapes, and is not supported; ` +
            "use a class, or export the drawing with inline styles.",
        );
      }
    }
  }
}

function holdsAlways(prelude: string): boolean {
  return HOLDS_ALWAYS.test(prelude.slice(0, 200));
}

function hidesOrMoves({ name, value }: Declaration): boolean {
  return name === "transform" || (name === "display" && value.toLowerCase() === "none");
}

function parseDeclarations(text: string): Declaration[] {
  return Array.from(text.matchAll(DECLARATION), ([, name, written]) => {
    const value = written.replace(/!\s*important\s*$/i, "");
    return { name: name.toLowerCase(), value: value.trim(), isImportant: value !== written };
  }).filter(({ value }) => value !== "");
}
