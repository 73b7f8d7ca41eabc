import { show } from "./checks.ts";

/** More letters than any real name has. It bounds the work on a huge string. */
const LONGEST = 64;

/** The question that ends the message for an unknown name, or "" when no names are known. */
export function suggestName(name: string, known: Iterable<string>): string {
  const wanted = simplify(name);
  let nearest: string | undefined;
  let least = Infinity;
  for (const candidate of known) {
    const edits = editsBetween(wanted, simplify(candidate));
    if (edits < least) [nearest, least] = [candidate, edits];
  }
  return nearest === undefined ? "" : ` Did you mean ${show(nearest)}?`;
}

export function simplify(name: string): string {
  return name.slice(0, LONGEST).toLowerCase().replace(/[-_ ]/g, "");
}

/** The fewest letters to insert, delete, replace or swap with a neighbour, to turn `a` into `b`. */
export function editsBetween(a: string, b: string): number {
  let twoBack: number[] = [];
  let previous = Array.from({ length: b.length + 1 }, (_, length) => length);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const replace = previous[j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1);
      const swapped = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      const swap = swapped ? twoBack[j - 2] + 1 : Infinity;
      row.push(Math.min(previous[j] + 1, row[j - 1] + 1, replace, swap));
    }
    [twoBack, previous] = [previous, row];
  }
  return previous[b.length];
}
