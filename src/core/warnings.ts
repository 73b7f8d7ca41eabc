/* A released call can't start to throw, so a likely mistake gets a warning. */

const warned = /* @__PURE__ */ new Set<string>();

export function warnOnce(message: string): void {
  if (!warned.has(message)) console.warn(`bitecs-splines: ${message}`);
  warned.add(message);
}
