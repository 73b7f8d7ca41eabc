/* A line such as `console.log(total); // 130, by the north` promises what it prints. */

const PROMISE = /console\.log\((.*)\); \/\/ (.*)$/gm;

/** Tags what each promising line prints, so that `brokenPromises` can find it in the output. */
export function tagPromises(code: string): string {
  let index = 0;
  return code.replace(PROMISE, (_, values: string) => `console.log("#${index++}", ${values});`);
}

/** The comment may explain after a colon or a comma, or cut a number short with an ellipsis. */
function isKept(promise: string, printed: string): boolean {
  if (promise.endsWith("…")) return printed.startsWith(promise.slice(0, -1));
  return promise.startsWith(printed) && /^($|[:,] )/.test(promise.slice(printed.length));
}

export const countPromises = (code: string): number => code.match(PROMISE)?.length ?? 0;

/** Describes each line of `code` that printed something else in `output`, or never ran. */
export function brokenPromises(code: string, output: string): string[] {
  return Array.from(code.matchAll(PROMISE)).flatMap(([line, , promise], index) => {
    const printed = Array.from(output.matchAll(new RegExp(`^#${index} (.*)$`, "gm")), ([, text]) =>
      // Node pads the brackets of arrays.
      text.replaceAll("[ ", "[").replaceAll(" ]", "]"),
    );
    const holds = printed.length > 0 && printed.every((text) => isKept(promise, text));
    return holds ? [] : [`${line}\n  printed: ${printed.join(" | ") || "nothing"}`];
  });
}
