/* The `transform` attribute and the CSS property look alike, but neither takes all that the other does. */

const NUMBER = String.raw`[+-]?(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][+-]?\d+)?`;
const ZERO = String.raw`[+-]?(?:0+(?:\.0+)?|\.0+)`;
/** A length or an angle. Which units fit where is checked as it is measured. */
const MEASURE = `(?:${NUMBER}(?:[a-df-z][a-z]*|e[mx]|%)|${ZERO})`;
const FACTOR = `${NUMBER}%?`;
const BLANKS = String.raw`[ \t\n\r\f]*`;

const listOf = (item: string, gap: string): string => `${item}(?:${gap}${item}){0,5}`;
const called = (name: string, list: string): string => `${name}\\(${BLANKS}${list}${BLANKS}\\)`;
const COMMA = `${BLANKS},${BLANKS}`;

/** Numbers need no gap where a sign or a point keeps them apart. */
const ATTRIBUTE_FUNCTION = /* @__PURE__ */ new RegExp(
  called(
    `(?:matrix|translate|scale|rotate|skew[XY])${BLANKS}`,
    listOf(`${NUMBER}(?!\\d)`, `${BLANKS}(?:,${BLANKS})?`),
  ) + `${BLANKS}(?:,${BLANKS}(?=\\w))?`,
  "y",
);
const CSS_FUNCTION = /* @__PURE__ */ new RegExp(
  `(?:${[
    called("matrix", listOf(NUMBER, COMMA)),
    called("(?:translate(?:[xyz]|3d)?|skew[xy]?)", listOf(MEASURE, COMMA)),
    called("scale(?:[xy]|3d)?", listOf(FACTOR, COMMA)),
    called("rotate[xyz]?", MEASURE),
  ].join("|")})${BLANKS}`,
  "iy",
);
const CSS_VALUES: Readonly<Record<string, RegExp>> = {
  translate: /* @__PURE__ */ new RegExp(`^${listOf(MEASURE, "\\s+")}$`, "i"),
  scale: /* @__PURE__ */ new RegExp(`^${listOf(FACTOR, "\\s+")}$`, "i"),
  rotate: /* @__PURE__ */ new RegExp(`^${MEASURE}$`, "i"),
};

/** For a list whose functions are known to have the right number of arguments. */
export function fitsAttributeGrammar(list: string): boolean {
  return isRunOf(ATTRIBUTE_FUNCTION, list.trim());
}

/** `name` is `transform`, `translate`, `rotate` or `scale`. */
export function fitsCssGrammar(name: string, value: string): boolean {
  return name === "transform" ? isRunOf(CSS_FUNCTION, value) : CSS_VALUES[name].test(value);
}

function isRunOf(item: RegExp, text: string): boolean {
  item.lastIndex = 0;
  while (item.lastIndex < text.length) if (!item.test(text)) return false;
  return true;
}
