import { show } from "../../core/checks.ts";
import { SplineError } from "../../core/spline-error.ts";
import type { XmlElement } from "../xml/xml-tree.ts";
import { type Block, forEachBlock, withoutComments } from "./css-blocks.ts";
import { type Declaration, describe, parseDeclarations } from "./declarations.ts";
import { Reason, type ReportDoubt } from "./doubts.ts";
import type { Style } from "./elements.ts";
import { classesOf, parseSelector, type Selector, type Spend } from "./selectors.ts";

/** The CSS of an element that bears on its geometry. */
export interface Styling {
  readonly style: Style;
  /** The declarations that a browser may treat otherwise, and that nothing surely overrides. */
  readonly doubtful: readonly Declaration[];
}

interface Rule {
  readonly selector: Selector;
  readonly declarations: readonly Declaration[];
  /** Whether its place in the cascade is unsure, so that a later declaration may not override it. */
  readonly isUnranked: boolean;
  readonly order: number;
}

/** Rules by their selectors' keys. */
type RuleIndex = Map<string, Rule[]>;

const SELECTOR = /(?:[^,([]|\([^()]{0,999}\)|\[[^[\]]{0,999}\]|[([]){1,2000}/g;
const PSEUDO_CLASS = /:[\w-]+(?:\((?:[^()]|\([^()]*\))*\))?/g;
/** What keeping a rule costs, in characters read. */
const WORK_OF_WATCHED_RULE = 500;
const UNSTYLED: Styling = { style: /* @__PURE__ */ new Map(), doubtful: [] };

/** Stops the search for warnings, which must never get a drawing refused. */
class OutOfWork extends Error {}

/** The rules of a drawing's `style` elements, with the cascade that picks among them. */
export class StyleSheet {
  readonly #applied: RuleIndex = new Map();
  /** Rules that can only give warnings. */
  readonly #watched: RuleIndex = new Map();
  /** The names of the `@keyframes` that change geometry. */
  readonly #movingKeyframes = new Set<string>();
  readonly #spend: Spend;
  readonly #report: ReportDoubt;
  #watchingLeft: number;
  #count = 0;

  /** `watchingWork` is how much may go on rules that are not applied, in the units of `spend`. */
  constructor(spend: Spend, watchingWork: number, report: ReportDoubt) {
    this.#spend = spend;
    this.#watchingLeft = watchingWork;
    this.#report = report;
  }

  add({ attributes: { type, media = "" }, text }: XmlElement): void {
    if (type && type !== "text/css") return;
    forEachBlock(text, media, {
      onBlock: (block, body) => {
        if (block.isApplied || this.#watchingLeft >= 0)
          this.#addBlock(block, parseDeclarations(body, false));
      },
      onImport: (statement) => this.addExternal(statement),
    });
  }

  /** Exporters link to sheets of web fonts, which hold nothing else. */
  addExternal(reference: string): void {
    if (!/font|typekit/i.test(reference))
      this.#report({ subject: show(reference), reason: Reason.external });
  }

  styleOf(element: XmlElement, scope: XmlElement): Styling {
    const { style: inline } = element.attributes;
    const own = inline === undefined ? [] : parseDeclarations(withoutComments(inline), true);
    if (own.length === 0 && this.#count === 0) return UNSTYLED;
    const applied = matching(this.#applied, element, scope);
    for (const { declarations } of [...applied, { declarations: own }]) {
      for (const { value, isApplied } of declarations)
        this.#spend(isApplied ? 1 + value.length : 1);
    }
    const rules = [...applied, ...this.#watchedFor(element, scope)].sort(
      (a, b) => a.selector.specificity - b.selector.specificity || a.order - b.order,
    );
    const declarations = rules
      .flatMap((rule) => rule.declarations)
      .concat(own)
      .sort((a, b) => Number(a.isImportant) - Number(b.isImportant));
    const style = new Map(
      declarations.filter((each) => each.isApplied).map(({ name, value }) => [name, value]),
    );
    const winners = new Map(declarations.map((each) => [each.name, each]));
    const unranked = rules.flatMap((rule) => (rule.isUnranked ? rule.declarations : []));
    const doubtful = [...winners.values(), ...unranked].filter(
      (each) => each.doubt && this.#mayChange(each, style),
    );
    return { style, doubtful };
  }

  #mayChange({ name, value, isApplied }: Declaration, style: Style): boolean {
    const head = value.slice(0, 1000);
    if (name === "animation-name") {
      const isVariable = /var\(/i.test(head) && this.#movingKeyframes.size > 0;
      return isVariable || head.split(/[\s,"']+/).some((word) => this.#movingKeyframes.has(word));
    }
    if (name === "offset-path") return /\(|-box|inherit/i.test(head);
    if (name === "content-visibility") return /hidden|\(/i.test(head);
    return isApplied || value !== style.get(name);
  }

  #watchedFor(element: XmlElement, scope: XmlElement): Rule[] {
    try {
      const rules = matching(this.#watched, element, scope);
      for (const { declarations } of rules) {
        for (const { value } of declarations) this.#spendWatching(1 + value.length);
      }
      return rules;
    } catch (error) {
      if (!(error instanceof OutOfWork)) throw error;
      this.#stopWatching();
      return [];
    }
  }

  #stopWatching(): void {
    this.#watched.clear();
    this.#report({ subject: "the drawing", reason: Reason.tooMany });
  }

  readonly #spendWatching: Spend = (steps) => {
    if ((this.#watchingLeft -= steps) < 0) throw new OutOfWork();
  };

  #addBlock({ selectors, keyframes, isApplied, reason }: Block, given: Declaration[]): void {
    if (given.length === 0) return;
    if (keyframes !== undefined && given.some(({ name }) => !/^(?:animation|font)/.test(name))) {
      this.#movingKeyframes.add(keyframes);
    }
    const declarations = reason === undefined ? given : doubted(given, isApplied, reason);
    const applies = declarations.some((each) => each.isApplied);
    let unsupported: Declaration[] | undefined;
    for (const text of selectors?.match(SELECTOR) ?? []) {
      const selector = parseSelector(text, applies ? this.#spend : this.#spendWatching);
      if (selector) {
        this.#addRule(
          applies ? this.#applied : this.#watched,
          selector,
          declarations,
          Boolean(reason),
        );
      } else if (declarations.some(hidesOrMoves)) {
        throw new SplineError(
          `the selector ${show(text.trim())} hides or moves shapes, and is not supported; ` +
            "use a class, or export the drawing with inline styles.",
        );
      } else if (text.trim() !== "") {
        unsupported ??= doubted(given, false, reason && !isApplied ? reason : Reason.selector);
        this.#addRule(this.#watched, this.#wider(text), unsupported, true);
      }
    }
  }

  /** A selector that matches at least what an unsupported one does. */
  #wider(text: string): Selector {
    return (
      parseSelector(text.replace(PSEUDO_CLASS, "*"), this.#spendWatching) ??
      parseSelector("*", this.#spendWatching)!
    );
  }

  #addRule(
    index: RuleIndex,
    selector: Selector,
    declarations: readonly Declaration[],
    isUnranked: boolean,
  ): void {
    if (index === this.#watched && (this.#watchingLeft -= WORK_OF_WATCHED_RULE) < 0) {
      return this.#stopWatching();
    }
    if (!index.has(selector.key)) index.set(selector.key, []);
    index.get(selector.key)!.push({ selector, declarations, isUnranked, order: this.#count++ });
  }
}

function matching(index: RuleIndex, element: XmlElement, scope: XmlElement): Rule[] {
  if (index.size === 0) return [];
  const classes = classesOf(element).map((name) => `.${name}`);
  return [...new Set(["*", element.name, `#${element.attributes.id}`, ...classes])]
    .flatMap((key) => index.get(key) ?? [])
    .filter(({ selector }) => selector.matches(element, scope));
}

function doubted(given: readonly Declaration[], isApplied: boolean, reason: string): Declaration[] {
  return given.map((each) => ({
    ...each,
    isApplied: isApplied && each.isApplied,
    doubt: { subject: each.doubt?.subject ?? describe(each.name, each.value), reason },
  }));
}

function hidesOrMoves({ name, value, isApplied }: Declaration): boolean {
  return (
    isApplied && (name === "transform" || (name === "display" && value.toLowerCase() === "none"))
  );
}
