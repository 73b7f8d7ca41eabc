import type { XmlElement } from "../xml/xml-tree.ts";

/** `scope` is the top of the tree that the element is drawn in: a copy cannot see past its top. */
type Test = (element: XmlElement, scope: XmlElement) => boolean;

/** Accounts for work that a small file could otherwise ask for without end. */
export type Spend = (steps: number) => void;

export interface Selector {
  readonly matches: Test;
  readonly specificity: number;
  /** `#id`, `.class` or a tag that every matching element has, or else `*`. */
  readonly key: string;
}

/** A combinator, blanks, a name with its # or dot, *, an attribute, or a pseudo-class. */
const TOKEN =
  /\s*([>+~])\s*|(\s+)|([#.]?)((?:[\w\u0080-\uffff-]|\\[\da-f]{1,6} ?|\\.)+)|\*|\[([^\]]*)\]|(::?[\w-]+)(?:\(([^()]*)\))?/giy;
const ATTRIBUTE =
  /^(?:\w+\|)?([\w-]+)\s*(?:([~|^$*]?)=\s*(["']?)(.*?)\3(?:(?<=["'\s])\s*([iIsS]))?)?$/;
/** States that a drawing at rest is never in, and parts that are not elements. */
const NEVER = /^(?:::.*|:(?:hover|active|focus.*|target|visited|checked|before|after|host))$/;
/** What one test costs, in characters read. */
const STEP = 4;
const LONGEST_SELECTOR = 1000;
const Weight = { id: 1e6, class: 1e3, tag: 1 } as const;

/** Compiles one CSS selector, or gives `undefined` for one that is broken or unsupported. */
export function parseSelector(text: string, spend: Spend): Selector | undefined {
  const source = text.trim();
  if (source === "" || source.length > LONGEST_SELECTOR) return undefined;
  let tests: Test[] = [];
  let [specificity, consumed] = [0, 0];
  let key = "*";
  const compound = (own: readonly Test[]): Test => {
    return (element, scope) => {
      spend(STEP * (1 + own.length));
      return own.every((test) => test(element, scope));
    };
  };
  for (const match of source.matchAll(TOKEN)) {
    const [token, combinator, blank, sigil, escapedName, attribute, pseudo, argument] = match;
    consumed += token.length;
    if (combinator || blank) {
      tests = [related(combinator ?? " ", compound(tests), spend)];
      key = "*";
    } else if (escapedName) {
      const name = unescaped(escapedName);
      tests.unshift(namedTest(sigil, name, spend));
      specificity += sigil === "#" ? Weight.id : sigil === "." ? Weight.class : Weight.tag;
      key = sigil + name;
    } else if (pseudo === ":not") {
      const inner = parseSelector(argument ?? "", spend);
      if (!inner) return undefined;
      tests.unshift((element, scope) => !inner.matches(element, scope));
      specificity += inner.specificity;
    } else if (token !== "*") {
      const test = pseudo ? pseudoTest(pseudo, argument, spend) : attributeTest(attribute, spend);
      if (!test) return undefined;
      tests.unshift(test);
      specificity += Weight.class;
    }
  }
  return consumed === source.length ? { matches: compound(tests), specificity, key } : undefined;
}

export function classesOf(element: XmlElement): string[] {
  return element.attributes.class?.match(/\S+/g) ?? [];
}

function unescaped(name: string): string {
  return name.replace(
    /\\([\da-f]{1,6}) ?|\\(.)/gi,
    (_, hex?: string, char?: string) =>
      char ?? String.fromCodePoint(Math.min(parseInt(hex!, 16), 0x10ffff)),
  );
}

function namedTest(sigil: string, name: string, spend: Spend): Test {
  if (sigil === "#") return (element) => element.attributes.id === name;
  if (sigil === "") return (element) => element.name === name;
  return (element) => {
    spend(element.attributes.class?.length ?? 0);
    return classesOf(element).includes(name);
  };
}

/** Whether `test` holds for an ancestor or an earlier sibling, as the combinator says. */
function related(combinator: string, test: Test, spend: Spend): Test {
  const step = (element: XmlElement): XmlElement | undefined =>
    "+~".includes(combinator) ? element.parent?.children[element.index - 1] : element.parent;
  return (element, scope) => {
    let other: XmlElement | undefined = element;
    while (other !== scope && (other = step(other))) {
      spend(STEP);
      if (test(other, scope)) return true;
      if (">+".includes(combinator)) break;
    }
    return false;
  };
}

function attributeTest(text: string, spend: Spend): Test | undefined {
  const match = ATTRIBUTE.exec(text.trim());
  if (!match) return undefined;
  const [, name, operator, quote, written = "", flag] = match;
  const folded = (value: string): string => (/i/i.test(flag ?? "") ? value.toLowerCase() : value);
  const wanted = folded(quote ? written : written.trim());
  return ({ attributes }) => {
    const value = attributes[name] && folded(attributes[name]);
    if (value === undefined || operator === undefined) return value !== undefined;
    spend(value.length);
    if (operator === "^") return value.startsWith(wanted);
    if (operator === "$") return value.endsWith(wanted);
    if (operator === "*") return value.includes(wanted);
    if (operator === "~") return value.split(/\s+/).includes(wanted);
    return value === wanted || (operator === "|" && value.startsWith(`${wanted}-`));
  };
}

function pseudoTest(name: string, argument: string | undefined, spend: Spend): Test | undefined {
  if (NEVER.test(name)) return () => false;
  if (name === ":root") return (element) => !element.parent;
  const [, place, kind] = /^:(first|last|nth|nth-last)-(child|of-type)$/.exec(name) ?? [];
  const formula = (argument ?? "1").replace(/\s/g, "").replace("odd", "2n+1").replace("even", "2n");
  const terms = /^(?:([+-]?)(\d*)(n))?([+-]?\d+)?$/.exec(formula);
  if (!place || !terms) return undefined;
  const period = terms[3] ? Number(terms[1] + (terms[2] || "1")) : 0;
  const first = Number(terms[4] ?? 0);
  return (element) => {
    let siblings = element.parent?.children ?? [element];
    let { index } = element;
    if (kind === "of-type") {
      spend(siblings.length);
      siblings = siblings.filter((sibling) => sibling.name === element.name);
      index = siblings.indexOf(element);
    }
    const past = (place.endsWith("last") ? siblings.length - index : index + 1) - first;
    return period === 0 ? past === 0 : past % period === 0 && past / period >= 0;
  };
}
