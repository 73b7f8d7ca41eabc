import Papa from "papaparse";

const SAMPLED_BYTES = 20_000;
const MOST_LETTERS = 24;

/** A label for each column of a table: its number, and its header or else its first value. */
export function columnLabels(bytes: Uint8Array): string[] {
  const lines = new TextDecoder().decode(bytes.subarray(0, SAMPLED_BYTES)).split(/[\r\n]+/);
  if (bytes.length > SAMPLED_BYTES) lines.pop();
  const filled = lines.map((line) => line.replace(/^#+ */, "")).filter((line) => line.trim());
  // Titles and totals are at the ends.
  const typical = filled[filled.length >> 1] ?? "";
  const delimiter = ["\t", ";", "|", ","].find((each) => typical.includes(each));
  const cellsOf = (line: string): string[] =>
    delimiter ? Papa.parse<string[]>(line, { delimiter }).data[0] : line.trim().split(/\s+/);
  const width = cellsOf(typical).length;
  const first = filled.map(cellsOf).find((cells) => cells.length === width) ?? [];
  return first.map((cell, index) => `${index + 1}: ${cell.trim().slice(0, MOST_LETTERS)}`);
}
