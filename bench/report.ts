/** Three significant digits, with no exponent for everyday sizes. */
export function figure(value: number): string {
  if (value !== 0 && Math.abs(value) < 0.01) return value.toExponential(1);
  return Number(value.toPrecision(3)).toLocaleString("en", { maximumFractionDigits: 4 });
}

export function ratio(value: number): string {
  return `${figure(value)}×`;
}

/** Prints a Markdown table, ready for the docs. Numbers go through `figure`. */
export function printTable(
  title: string,
  header: readonly string[],
  rows: readonly (readonly (string | number)[])[],
): void {
  const cells = [header, ...rows].map((row) =>
    row.map((cell) => (typeof cell === "number" ? figure(cell) : cell)),
  );
  const widths = header.map((_, column) => Math.max(...cells.map((row) => row[column].length)));
  const rule = widths.map((width) => "-".repeat(width));
  const lines = [cells[0], rule, ...cells.slice(1)].map(
    (row) => `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |`,
  );
  console.log(`\n${title}\n\n${lines.join("\n")}`);
}
