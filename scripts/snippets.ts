import { readFileSync } from "node:fs";

export interface Snippet {
  readonly code: string;
  /** Whether its fence says `ts screen`: it is compiled, but needs a browser to run. */
  readonly needsScreen: boolean;
}

export function readSnippets(file: string): Snippet[] {
  const fences = readFileSync(file, "utf8").matchAll(/^```ts( screen)?\n([^]*?)^```$/gm);
  return Array.from(fences, ([, screen, code]) => ({ code, needsScreen: Boolean(screen) }));
}
