/* The reader is no browser. Where it may draw a shape otherwise than one does, it says so. */

export interface Doubt {
  /** What the file says, such as `transform: "scale(2 3)"`. */
  readonly subject: string;
  /** The rest of the sentence, with the fix. A file gets one warning for each. */
  readonly reason: string;
}

export type ReportDoubt = (doubt: Doubt) => void;

export const Reason = {
  notAttributeSyntax:
    "is ignored, as in a browser; the attribute takes plain numbers, as in translate(10 20) rotate(30).",
  notCssSyntax:
    "is ignored, as in a browser; CSS needs units and commas, as in translate(10px, 20px) rotate(30deg).",
  notValid: "is ignored, as in a browser; correct it.",
  onlyHere: "is applied here, but a browser may ignore it; correct it, and give a length its unit.",
  variable:
    "uses a variable, which is not looked up, so a browser may differ; write the value itself.",
  property: "is not applied, so a browser may differ; place and size the shape by its attributes.",
  approximate: "is only approximated, so a browser may differ; write it as a 2D matrix.",
  fontSize: "is not applied, and a length depends on its size; set font-size in px.",
  fontUnit: "is measured without the font, so a browser may differ; use px.",
  rootFont: "is taken as 16px, though the root sets another font size; use px.",
  animation: "moves, sizes or hides shapes, which are read at rest; remove it if that is right.",
  layer:
    "is applied as if @layer were not there, so a browser may differ; take it out of the layer.",
  supports: "is applied without testing its @supports condition; take it out of that block.",
  condition: "is not applied, as it is under @media or another at-rule; take it out of that block.",
  nesting: "is not applied, as its rule is nested; write the rule at the top level.",
  selector: "is not applied, as its selector is not supported; use a class.",
  external:
    "names a style sheet in another file, which is never opened; put its rules in a <style>.",
  tooMany:
    "has too many rules that are not applied to check them all; export it with inline styles.",
} as const;
