/* Cuts a style sheet into rules, and notes what each lies inside. */
import { MAX_NESTING } from "../../core/limits.ts";
import { Reason } from "./doubts.ts";

/** What holds for the declarations directly inside a pair of braces. */
export interface Block {
  /** Absent outside any rule. */
  readonly selectors?: string;
  /** The name of the `@keyframes` that it is part of. */
  readonly keyframes?: string;
  readonly isApplied: boolean;
  /** Why a browser may differ about it. */
  readonly reason?: string;
}

export interface BlockVisitor {
  readonly onBlock: (block: Block, declarations: string) => void;
  readonly onImport: (statement: string) => void;
}

const COMMENT = /\/\*[^]*?(?:\*\/|$)|<!--|-->/g;
const PUNCTUATION = /"[^"\n]*"|'[^'\n]*'|[{};]/g;
const ANY_SCREEN = /^@media\s(?:.*,)?\s*(?:only\s+)?(?:all|screen)\s*(?:,|$)/is;
/** At-rules that style no element on a screen. */
const NO_SCREEN =
  /^@(?:media\s+(?:only\s+)?(?:print|speech)\b[^,]*$|font-|page|property|counter-style|color-profile|starting-style|view-transition)/i;
const TOP: Block = { isApplied: true };

export function withoutComments(css: string): string {
  return css.replace(COMMENT, " ");
}

/** Visits each block as it closes. `media` is the query that the whole sheet is under. */
export function forEachBlock(source: string, media: string, visitor: BlockVisitor): void {
  const css = withoutComments(source);
  const top = media ? blockInside(TOP, `@media ${media}`) : TOP;
  if (!top) return;
  // `body` has a block's own text so far, and `from` is where the next piece of it starts.
  const open = [{ block: top, body: "", from: 0 }];
  const close = (end: number): void => {
    const { block, body, from } = open.pop()!;
    visitor.onBlock(block, body + css.slice(from, end));
    open[open.length - 1].from = end + 1;
  };
  let [start, skippedDepth] = [0, 0];
  for (const { 0: mark, index } of `${css};`.matchAll(PUNCTUATION)) {
    if (mark.length > 1) continue;
    const inner = open[open.length - 1];
    if (skippedDepth > 0) {
      skippedDepth += mark === "{" ? 1 : mark === "}" ? -1 : 0;
      inner.from = index + 1;
    } else if (mark === "{") {
      const prelude = css.slice(start, index).trim();
      const block = open.length > MAX_NESTING ? undefined : blockInside(inner.block, prelude);
      inner.body += css.slice(inner.from, start);
      if (block) open.push({ block, body: "", from: index + 1 });
      else skippedDepth = 1;
    } else if (open.length === 1) {
      const statement = css.slice(start, index).trim();
      if (/^@import\b/i.test(statement)) visitor.onImport(statement);
    } else if (mark === "}") {
      close(index);
    }
    start = index + 1;
  }
  while (open.length > 1) close(css.length);
}

/** `undefined` for a block that can't matter. */
function blockInside(outer: Block, prelude: string): Block | undefined {
  if (outer.keyframes !== undefined) return outer;
  const unapplied = (reason: string): Block => ({ ...outer, isApplied: false, reason });
  if (!prelude.startsWith("@")) {
    if (outer.selectors === undefined) return { ...outer, selectors: prelude };
    // It only decides on a warning, so the outer selector may stand for any element.
    const selectors = prelude === "&" ? outer.selectors : prelude.replaceAll("&", "*");
    return { ...unapplied(Reason.nesting), selectors };
  }
  const head = prelude.slice(0, 200);
  const keyframes = /^@(?:-\w+-)?keyframes\s+["']?([^\s"']+)/i.exec(head)?.[1];
  if (keyframes !== undefined) return { isApplied: false, keyframes };
  if (NO_SCREEN.test(head)) return undefined;
  if (outer.selectors !== undefined) return unapplied(Reason.nesting);
  if (ANY_SCREEN.test(head)) return outer;
  if (/^@layer\b/i.test(head)) return { reason: Reason.layer, ...outer };
  if (/^@supports\s+\(/i.test(head)) return { reason: Reason.supports, ...outer };
  return unapplied(Reason.condition);
}
