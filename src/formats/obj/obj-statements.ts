/* The syntax of a Wavefront OBJ file: a keyword and its fields on each line. */

/** Every keyword of the standard, and `vc`, which some exporters add. */
const KEYWORD =
  /^(?:v[tnpc]?|[plfgso]|fo|cstype|deg|bmat|step|curv2?|surf|parm|trim|hole|scrv|sp|end|con|mg|bevel|[cd]_interp|lod|(?:map|mtl)lib|use(?:map|mtl)|(?:shadow|trace)_obj|[cs]tech|call|csh)$/;
/** Blanks, and perhaps a backslash that continues the line. */
const GAP = /[^\S\n]*(?:\\[^\S\n]*(?:\n|$))?/y;
const FIELD = /[^\s#\\]+/y;
const VERTEX = /^[ \t]*v[\s\\]+[-+.\d]/m;
const ELEMENT = /^[ \t]*(?:[lfp]|curv)[\s\\]+[-+.\d]/m;

export function isKeyword(word: string): boolean {
  return KEYWORD.test(word);
}

/** Whether it opens with a statement and has a vertex. A table's labels could pass for those. */
export function mayBeObj(text: string): boolean {
  return isKeyword(new Statements(text).nextKeyword() ?? "") && VERTEX.test(text);
}

export function isObj(text: string): boolean {
  return mayBeObj(text) && ELEMENT.test(text);
}

/** A cursor over the statements. It holds one field at a time, as a line may have millions. */
export class Statements {
  /** Where the present statement starts. */
  start = -1;
  readonly #text: string;
  #at = 0;

  constructor(text: string) {
    this.#text = text;
  }

  /** Moves on to the next statement, or gives `undefined` at the end of the file. */
  nextKeyword(): string | undefined {
    if (this.start >= 0) this.#skipStatement();
    for (; this.#at < this.#text.length; this.#skipStatement()) {
      this.start = this.#at;
      const keyword = this.nextField();
      if (keyword !== undefined) return keyword;
    }
    return undefined;
  }

  /** Goes back to a statement that was met before, just past its keyword. */
  revisit(start: number): void {
    this.#at = this.start = start;
    this.nextField();
  }

  /** Gives `undefined` at a comment, and at the end of the statement. */
  nextField(): string | undefined {
    const text = this.#text;
    do {
      GAP.lastIndex = this.#at;
      GAP.test(text);
      if (GAP.lastIndex === this.#at) break;
      this.#at = GAP.lastIndex;
    } while (text[this.#at - 1] === "\n");
    const from = (FIELD.lastIndex = this.#at);
    // A backslash in mid-line is no continuation, and stands as a field of its own.
    if (FIELD.test(text)) this.#at = FIELD.lastIndex;
    else if (text[from] === "\\") this.#at++;
    return this.#at > from ? text.slice(from, this.#at) : undefined;
  }

  /** The rest of the statement as a name, which may hold blanks and a `#`. */
  name(): string {
    const from = this.#at;
    this.#skipStatement();
    const [uncommented] = this.#text.slice(from, --this.#at).split(/\s#(?:\s|$)/, 1);
    return uncommented
      .replace(/\\[^\S\n]*\n/g, " ")
      .trim()
      .replace(/\s+/g, " ");
  }

  /** A backslash continues a line, unless it ends a comment, as a Windows folder's name may. */
  #skipStatement(): void {
    const text = this.#text;
    for (let goesOn = true; goesOn && this.#at <= text.length;) {
      const newline = text.indexOf("\n", this.#at);
      const end = newline < 0 ? text.length : newline;
      const rest = text.slice(this.#at, end).trimEnd();
      goesOn = rest.endsWith("\\") && !rest.includes("#");
      this.#at = end + 1;
    }
  }
}
