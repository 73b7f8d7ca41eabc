/* Reads the public API out of the built declaration files. */
import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { type Comment, type Node, parseSync } from "oxc-parser";

export interface Item {
  readonly name: string;
  /** The declaration, with no comments. */
  readonly signature: string;
  readonly doc: string;
  /** The declaration's first line, if it has members. */
  readonly head?: string;
  readonly members: readonly { signature: string; doc: string }[];
}

interface Module {
  /** A name's declarations. An overloaded function has several. */
  readonly declared: Map<string, Item[]>;
  /** The file that each imported or re-exported name comes from. */
  readonly origins: Map<string, string>;
  readonly exported: string[];
}

const modules = new Map<string, Module>();

/** What an entry exports, and then the types that those mention but that it does not export. */
export function readSurface(entry: string): { exported: Item[]; mentioned: Item[] } {
  const found = new Map<Item, string>();
  const reach = (file: string, name: string): void => {
    const { declared, origins } = readModule(file);
    const origin = origins.get(name);
    if (origin) reach(origin, name);
    for (const item of declared.get(name) ?? []) if (!found.has(item)) found.set(item, file);
  };
  for (const name of readModule(entry).exported) reach(entry, name);
  const count = found.size;
  for (const [item, file] of found) {
    // A name that is followed by a colon is a parameter's or a field's, and not a type's.
    for (const [name] of item.signature.matchAll(/\b[A-Za-z_]\w*\b(?!\??[:(])/g)) reach(file, name);
  }
  const items = [...found.keys()];
  const byName = (a: Item, b: Item): number => a.name.localeCompare(b.name, "en");
  return {
    exported: items.slice(0, count).sort(byName),
    mentioned: items.slice(count).sort(byName),
  };
}

function readModule(file: string): Module {
  const known = modules.get(file);
  if (known) return known;
  const text = readFileSync(file, "utf8");
  const { program, comments } = parseSync(file, text);
  const module: Module = { declared: new Map(), origins: new Map(), exported: [] };
  modules.set(file, module);
  for (const statement of program.body) {
    const path = "source" in statement ? statement.source?.value : undefined;
    if (path === undefined) {
      const item = readItem(statement, text, comments);
      if (item) module.declared.set(item.name, [...(module.declared.get(item.name) ?? []), item]);
    } else if (path.startsWith(".")) {
      const origin = resolve(dirname(file), path.replace(/\.ts$/, ".d.ts"));
      const names =
        "specifiers" in statement
          ? statement.specifiers.map(({ local }) => text.slice(local.start, local.end))
          : readModule(origin).exported;
      for (const name of names) module.origins.set(name, origin);
      if (statement.type !== "ImportDeclaration") module.exported.push(...names);
    }
  }
  return module;
}

function readItem(statement: Node, text: string, comments: readonly Comment[]): Item | undefined {
  const node = statement.type === "ExportNamedDeclaration" ? statement.declaration : statement;
  const id =
    node?.type === "VariableDeclaration"
      ? node.declarations[0].id
      : node && "id" in node && node.id;
  if (!node || !id || !("name" in id)) return undefined;
  const code = (start: number, end: number): string =>
    text
      .slice(start, end)
      .replace(/\s*\/\*\*[^]*?\*\/|\s*#private;|^declare /g, "")
      .trim();
  const docBefore = ({ start }: Node): string => {
    const comment = comments.find(({ end }) => end <= start && !text.slice(end, start).trim());
    return comment?.value.replace(/^\s*\* ?/gm, "").trim() ?? "";
  };
  const body =
    node.type === "ClassDeclaration" || node.type === "TSInterfaceDeclaration"
      ? node.body
      : undefined;
  return {
    name: String(id.name),
    signature: code(node.start, node.end),
    doc: docBefore(statement),
    head: body && code(node.start, body.start),
    members: (body?.body ?? [])
      .map((member) => ({ signature: code(member.start, member.end), doc: docBefore(member) }))
      .filter(({ signature }) => signature !== ""),
  };
}
