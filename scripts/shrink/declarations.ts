import { Visitor, parseSync } from "oxc-parser";
import { type Edit, applyEdits } from "./edits.ts";

/** A bundler writes a constant's number in its place only if it is exported. */
export function exportNumbers(text: string): string {
  return text.replace(/^const [A-Z_]+ = -?[\d.e_-]+;/gm, "export $&");
}

/** Arrow functions minify further. They go first, since declarations are hoisted. */
export function useArrows(text: string): string {
  const edits: Edit[] = [];
  let arrows = "";
  for (const statement of parseSync("module.js", text).program.body) {
    const node = statement.type === "ExportNamedDeclaration" ? statement.declaration : statement;
    if (node?.type !== "FunctionDeclaration" || node.generator || node.async) continue;
    const [id, body] = [node.id!, node.body!];
    arrows += `${node === statement ? "" : "export "}const ${id.name} = `;
    arrows += `${text.slice(id.end, body.start)}=> ${text.slice(body.start, body.end)};\n`;
    edits.push({ start: statement.start, end: statement.end, text: "" });
  }
  return arrows + applyEdits(text, edits);
}

/** Drops the bare declaration of each plain field that the constructor always sets. */
export function dropDeclarations(text: string): string {
  const edits: Edit[] = [];
  new Visitor({
    ClassBody({ body: members }) {
      const constructor = members.find(
        (member) => "kind" in member && member.kind === "constructor",
      );
      const source = text.slice(constructor?.start ?? 0, constructor?.end ?? 0);
      for (const member of members) {
        if (member.type !== "PropertyDefinition" || member.value) continue;
        const name = text.slice(member.start, member.end - 1);
        if (name.startsWith("#") || !source.includes(`\n        this.${name} = `)) continue;
        edits.push({ start: member.start, end: member.end, text: "" });
      }
    },
  }).visit(parseSync("module.js", text).program);
  return applyEdits(text, edits);
}
