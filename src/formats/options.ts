import { refuse } from "../core/checks.ts";
import { checkFlag } from "../core/arguments.ts";

export function checkOptions(options: unknown, name = "options"): void {
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    refuse(name, options, "an object");
  }
}

export function optionalFlag(value: unknown, name: string): boolean | undefined {
  return value === undefined ? undefined : checkFlag(value, name);
}
