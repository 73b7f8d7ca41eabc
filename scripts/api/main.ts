/* Writes the API report and the reference. With --check, fails if either is out of date. */
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { type Item, readSurface } from "./surface.ts";

const manifest = JSON.parse(readFileSync("package.json", "utf8")) as {
  name: string;
  exports: Record<string, { types: string }>;
};
// The root comes after the maths, so that each name is described under the smallest entry with it.
const entries = ["./math", ".", "./formats", "./pixi"].map((path) => ({
  name: manifest.name + path.slice(1),
  ...readSurface(resolve(manifest.exports[path].types)),
}));
const described = new Set<Item>();
const sections = entries.map(({ name, exported }) => ({ name, items: notYetDescribed(exported) }));
sections.push({
  name: "Types that are used but not exported",
  items: notYetDescribed(entries.flatMap(({ mentioned }) => mentioned)),
});

function notYetDescribed(items: readonly Item[]): Item[] {
  return items.filter((item) => !described.has(item) && described.add(item));
}

function report(): string {
  const lists = entries.map(
    ({ name, exported }) =>
      `${name} exports:\n${[...new Set(exported.map((item) => `  ${item.name}`))].join("\n")}`,
  );
  const signatures = sections.flatMap(({ items }) => items.map(({ signature }) => signature));
  const title =
    "The public API, written by `npm run api`. What is released here may only be added to.";
  return `${[title, ...lists, ...signatures].join("\n\n")}\n`;
}

function describe({ name, signature, doc, head, members }: Item): string {
  const oneLine = (text: string): string => text.replace(/\s+/g, " ").replace(/;$/, "");
  const lines = members.map((member) => {
    const note = member.doc && `\\\n${member.doc}`.replace(/\n/g, "\n  ");
    return `- \`${oneLine(member.signature)}\`${note}`;
  });
  const parts = [
    `### ${name}`,
    `\`\`\`typescript\n${head ?? signature}\n\`\`\``,
    doc,
    lines.join("\n"),
  ];
  return parts.filter(Boolean).join("\n\n");
}

function reference(): string {
  const parts = sections.flatMap(({ name, items }) => [
    `## ${name}`,
    [...new Set(items.map((item) => `[${item.name}](#${item.name.toLowerCase()})`))].join(" · "),
    ...items.map(describe),
  ]);
  const intro = `Written from the doc comments by \`npm run api\`. The root entry also exports all of \`${entries[0].name}\`.`;
  return `${["# API reference", intro, ...parts].join("\n\n")}\n`;
}

const undocumented = entries
  .flatMap(({ exported }) => exported)
  .filter(({ signature, doc }) => /^(function|class|const)/.test(signature) && !doc);
for (const { name } of undocumented) {
  console.error(`${name} is public, and has no doc comment.`);
  process.exitCode = 1;
}

for (const [file, text] of [
  ["api-report.txt", report()],
  ["docs/api.md", reference()],
]) {
  if (!process.argv.includes("--check")) {
    writeFileSync(file, text);
  } else if (!existsSync(file) || readFileSync(file, "utf8") !== text) {
    console.error(`${file} does not match the source. If the change is meant, run: npm run api`);
    process.exitCode = 1;
  }
}
