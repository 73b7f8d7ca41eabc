/*
 * Shortens the internal property names in dist, which a game's own minifier must leave alone.
 * Only the names in internal-names.txt change, each keeps its full name in a comment, and
 * `npm run test:dist` tests the result.
 */
import assert from "node:assert/strict";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { type Node, Visitor, parseSync } from "oxc-parser";

/** The letters that minified code uses most come first, since gzip stores those in the fewest bits. */
const LETTERS = "etnrisoaclhudfpmgbvywxk".split("");

/** The modules that use other libraries' properties. */
const USES_LIBRARIES = /pixi|formats|bitecs-internals/;

interface PropertyUse {
  readonly name: string;
  readonly start: number;
  /** Whether it is also a variable's name there, as in `{ row }`. */
  readonly shorthand: boolean;
}

const read = (file: string): string => readFileSync(file, "utf8");

function propertyUses(file: string, text: string): PropertyUse[] {
  const uses: PropertyUse[] = [];
  const add = (
    key: Node,
    { computed, shorthand = false }: { computed: boolean; shorthand?: boolean },
  ): void => {
    if (!computed && key.type === "Identifier")
      uses.push({ name: key.name, start: key.start, shorthand });
  };
  new Visitor({
    MemberExpression: (node) => add(node.property, node),
    Property: (node) => add(node.key, node),
    PropertyDefinition: (node) => add(node.key, node),
    MethodDefinition: (node) => add(node.key, node),
  }).visit(parseSync(file, text).program);
  return uses;
}

const modules = readdirSync("dist", { recursive: true, encoding: "utf8" })
  .filter((name) => name.endsWith(".js"))
  .map((name) => ({ file: `dist/${name}`, text: read(`dist/${name}`) }))
  .map(({ file, text }) => ({ file, text, uses: propertyUses(file, text) }));
const counts = new Map<string, number>();
for (const { name } of modules.flatMap(({ uses }) => uses))
  counts.set(name, (counts.get(name) ?? 0) + 1);

const names = read("scripts/internal-names.txt").trim().split(/\s+/);
const publicWords = new Set(read("api-report.txt").match(/\w+/g));
const isQuoted = (name: string): boolean => modules.some(({ text }) => text.includes(`"${name}"`));
const mayBeForeign = new Set(
  modules
    .filter(({ file }) => USES_LIBRARIES.test(file))
    .flatMap(({ uses }) => uses.map(({ name }) => name)),
);
assert.deepEqual(
  names.filter(
    (name) =>
      !counts.has(name) || publicWords.has(name) || isQuoted(name) || mayBeForeign.has(name),
  ),
  [],
  "These names are unused, public, quoted or perhaps another library's; take them out of scripts/internal-names.txt.",
);

const rarity = ([first, second]: string): number =>
  LETTERS.indexOf(first) + LETTERS.indexOf(second);
const pairs = LETTERS.flatMap((first) => LETTERS.map((second) => first + second));
pairs.sort((a, b) => rarity(a) - rarity(b));
const free = [...LETTERS, ...pairs].filter((name) => !counts.has(name));
names.sort((a, b) => counts.get(b)! - counts.get(a)!);
const shortNames = new Map(names.map((name, index) => [name, free[index]]));

for (const { file, text, uses } of modules) {
  let result = text;
  for (const { name, start, shorthand } of uses.sort((a, b) => b.start - a.start)) {
    if (!shortNames.has(name)) continue;
    const replacement = `${shortNames.get(name)}/*${name}*/${shorthand ? `: ${name}` : ""}`;
    result = result.slice(0, start) + replacement + result.slice(start + name.length);
  }
  writeFileSync(file, result);
}
