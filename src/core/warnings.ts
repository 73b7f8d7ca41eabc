/* A released call can't start to throw, so a likely mistake gets a warning. */

const warned = /* @__PURE__ */ new Set<string>();

export function warnOnce(message: string): void {
  if (!warned.has(message)) console.warn(`bitecs-splines: ${message}`);
  warned.add(message);
}

/** False in a production build, from which a bundler can then drop the hints about misspelt names. */
export const IS_DEVELOPMENT: boolean =
  (globalThis as { process?: { env: { NODE_ENV?: string } } }).process?.env.NODE_ENV !==
  "production";
