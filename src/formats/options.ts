import { refuse, show } from "../core/checks.ts";
import { type OptionNames, checkNames } from "../core/option-names.ts";
import { warnOnce } from "../core/warnings.ts";
import { checkFlag } from "../core/arguments.ts";

export type Warn = (message: string) => void;

/** One call of a reader: its name, for messages, and where its warnings go. */
export interface ReaderCall {
  readonly call: string;
  readonly warn: Warn;
}

/** Checks a reader's options, and warns of any that look mistaken. */
export function checkReaderOptions(
  options: { readonly onWarning?: Warn },
  names: OptionNames,
): ReaderCall {
  checkOptions(options);
  const { call } = names;
  const { onWarning = warnOnce } = options;
  const warn = typeof onWarning === "function" ? onWarning : warnOnce;
  if (warn !== onWarning) warnIgnored({ call, warn }, "onWarning", onWarning, "a function");
  checkNames(options, names, warn);
  return { call, warn };
}

/** `files.flatMap(reader)` passes an index in place of the options. */
export function withoutIndex<T extends object>(options: T | undefined): Partial<T> {
  return options === undefined || typeof options === "number" ? {} : options;
}

/** A released reader can't start to throw, so a new option of the wrong type is only warned of. */
export function warnIgnored(
  { call, warn }: ReaderCall,
  name: string,
  value: unknown,
  wanted: string,
): void {
  warn(`${call} ignores ${name}, as it is ${show(value)}; give it ${wanted}.`);
}

export function lenientFlag(reader: ReaderCall, name: string, value: unknown): boolean {
  if (value !== undefined && typeof value !== "boolean") {
    warnIgnored(reader, name, value, "true or false");
  }
  return value === true;
}

export function checkOptions(options: unknown, name = "options"): void {
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    refuse(name, options, "an object");
  }
}

export function optionalFlag(value: unknown, name: string): boolean | undefined {
  return value === undefined ? undefined : checkFlag(value, name);
}
