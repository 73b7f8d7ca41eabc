import { SplineError } from "./spline-error.ts";

/** A short, safe rendering of a user's value, for an error message. */
export function show(value: unknown): string {
  if (typeof value === "string") {
    return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value);
  }
  if (typeof value === "function") return "a function";
  if (Array.isArray(value)) return `an array of ${value.length}`;
  if (typeof value === "object" && value !== null) return "an object";
  return String(value);
}

/** Throws "`name` is `value`; it must be `rule`." */
export function refuse(name: string, value: unknown, rule: string): never {
  throw new SplineError(`${name} is ${show(value)}; it must be ${rule}.`);
}

export function checkFinite(value: unknown, name: string): number {
  return Number.isFinite(value) ? (value as number) : refuse(name, value, "a finite number");
}

export function checkNonNegative(value: unknown, name: string): number {
  return Number.isFinite(value) && (value as number) >= 0
    ? (value as number)
    : refuse(name, value, "a finite number, 0 or more");
}

/** A length, a time or a speed for which `Infinity` means no limit. */
export function checkAmount(value: unknown, name: string): number {
  return typeof value === "number" && value >= 0
    ? value
    : refuse(name, value, "a number, 0 or more");
}

export function checkPositive(value: unknown, name: string): number {
  return Number.isFinite(value) && (value as number) > 0
    ? (value as number)
    : refuse(name, value, "a finite number above 0");
}

export function checkInteger(value: unknown, name: string, least: number, most: number): number {
  return Number.isInteger(value) && (value as number) >= least && (value as number) <= most
    ? (value as number)
    : refuse(name, value, `a whole number from ${least} to ${most}`);
}

export function checkChoice<T>(value: unknown, name: string, choices: readonly T[]): T {
  return choices.includes(value as T)
    ? (value as T)
    : refuse(name, value, `one of ${choices.map(show).join(", ")}`);
}

export function checkObject<T>(value: T, name: string): T & object {
  return typeof value === "object" && value !== null ? value : refuse(name, value, "an object");
}

export function checkFunction<T>(value: T, name: string): T {
  return typeof value === "function" ? value : refuse(name, value, "a function");
}
