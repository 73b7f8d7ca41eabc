/* Shortens the property names in internal-names.txt, which a game's own minifier must leave alone. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { type Node, Visitor, parseSync } from "oxc-parser";
import { applyEdits } from "./edits.ts";

/** The letters that minified code uses most come first, since gzip stores those in the fewest bits. */
const LETTERS = "etnrisoaclhudfpmgbvywxk".split("");

/** The modules that use other libraries' properties. */
const USES_LIBRARIES = /pixi|formats|bitecs-internals/;

export interface Module {
  readonly file: string;
  readonly text: string;
}

interface PropertyUse {
  readonly name: string;
  readonly start: number;
  /** Whether it is also a variable's name there, as in `{ row }`. */
  readonly shorthand: boolean;
}

type ReadModule = Module & { readonly uses: readonly PropertyUse[] };

/** Returns each module's new text. A short name keeps its full one in a comment. */
export function shortenNames(
  given: readonly Module[],
  exampleModules: readonly string[],
): string[] {
  const modules = given.map((module) => ({ ...module, uses: propertyUses(module.text) }));
  const names = readFileSync("scripts/shrink/internal-names.txt", "utf8").trim().split(/\s+/);
  checkInternal(names, modules);
  const allUses = modules.flatMap(({ uses }) => uses);
  const candidates = candidatesBeside(new Set(allUses.map(({ name }) => name)));
  const shortNames = new Map(
    byFrequency(names, usesInExample(modules, exampleModules)).map((name, at) => [
      name,
      candidates[at],
    ]),
  );
  return modules.map(({ text, uses }) => {
    const edits = uses
      .filter(({ name }) => shortNames.has(name))
      .map(({ name, start, shorthand }) => ({
        start,
        end: start + name.length,
        text: `${shortNames.get(name)}/*${name}*/${shorthand ? `: ${name}` : ""}`,
      }));
    return applyEdits(text, edits);
  });
}

/** The modules of the README's example get the cheapest names. */
function usesInExample(modules: readonly ReadModule[], listed: readonly string[]): PropertyUse[] {
  const files = new Set(listed.map((name) => `dist/${name}.js`));
  return modules.filter(({ file }) => files.has(file)).flatMap(({ uses }) => uses);
}

function propertyUses(text: string): PropertyUse[] {
  const uses: PropertyUse[] = [];
  const add = (
    key: Node,
    { computed, shorthand = false }: { computed: boolean; shorthand?: boolean },
  ): void => {
    if (computed || key.type !== "Identifier") return;
    uses.push({ name: key.name, start: key.start, shorthand });
  };
  new Visitor({
    MemberExpression: (node) => add(node.property, node),
    Property: (node) => add(node.key, node),
    PropertyDefinition: (node) => add(node.key, node),
    MethodDefinition: (node) => add(node.key, node),
  }).visit(parseSync("module.js", text).program);
  return uses;
}

function checkInternal(names: readonly string[], modules: readonly ReadModule[]): void {
  const publicWords = new Set(readFileSync("api-report.txt", "utf8").match(/\w+/g));
  const isInternal = (name: string): boolean => {
    const users = modules.filter(({ uses }) => uses.some((use) => use.name === name));
    return (
      users.length > 0 &&
      !publicWords.has(name) &&
      !users.some(({ file }) => USES_LIBRARIES.test(file)) &&
      !modules.some(
        ({ text }) => text.includes(`"${name}"`) || text.includes(`export const ${name} `),
      )
    );
  };
  assert.deepEqual(
    names.filter((name) => !isInternal(name)),
    [],
    "These names are unused, public, quoted, exported or perhaps another library's; take them out of internal-names.txt.",
  );
}

/** Short names that no property has, the cheapest first. */
function candidatesBeside(inUse: ReadonlySet<string>): string[] {
  const rarity = ([first, second]: string): number =>
    LETTERS.indexOf(first) + LETTERS.indexOf(second);
  const pairs = LETTERS.flatMap((first) => LETTERS.map((second) => first + second));
  pairs.sort((a, b) => rarity(a) - rarity(b));
  return [...LETTERS, ...pairs].filter((name) => !inUse.has(name));
}

function byFrequency(names: readonly string[], uses: readonly PropertyUse[]): string[] {
  const counts = new Map<string, number>();
  for (const { name } of uses) counts.set(name, (counts.get(name) ?? 0) + 1);
  return names.toSorted((a, b) => (counts.get(b) ?? 0) - (counts.get(a) ?? 0));
}
