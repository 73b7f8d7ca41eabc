/** The syntax that a file's first characters show. Comments may stand before JSON or a table. */
export function syntaxOf(text: string): "xml" | "json" | "path" | "table" {
  const head = text.trimStart().slice(0, 10_000);
  if (/^<(?:[?!]|[\w:.-]+(?:\s|\/?>(?![ \t]*[,;\t])))/.test(head)) return "xml";
  const uncommented = head.replace(/^(?:\s|\/\/.*|\/\*[^]*?\*\/)+/, "");
  // A bracket may also open a table's title or its first name, as in [x];[y].
  if (/^(?:\{\s*(?:["'}/]|\w+\s*:|$)|\[\s*(?:[[{"\]\d-]|$))/.test(uncommented)) return "json";
  // A title such as "M25 survey" starts like path data, but has letters that are no commands.
  return /^m\s*[-+.\d][-+.,\d\sacehlmqstvz]*$/i.test(head) &&
    /^m[^\n]*?\d[-+.,\s]+\.?\d/i.test(head)
    ? "path"
    : "table";
}
