/*
 * Makes the changes to dist that shrink a game's bundle, and that its own minifier won't make.
 * The code stays readable, and `npm run test:dist` tests the result.
 */
import { existsSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { dropDeclarations, exportNumbers, useArrows } from "./declarations.ts";
import { shortenNames } from "./short-names.ts";

const modules = readdirSync("dist", { recursive: true, encoding: "utf8" })
  .filter((name) => name.endsWith(".js"))
  .sort()
  .map((name) => ({ file: `dist/${name}`, text: readFileSync(`dist/${name}`, "utf8") }));

const exampleModules = readFileSync("scripts/shrink/module-order.txt", "utf8").split(/\s+/);

shortenNames(modules, exampleModules).forEach((text, index) => {
  writeFileSync(modules[index].file, useArrows(exportNumbers(dropDeclarations(text))));
});

// A bundle has modules in the order that they load. find-order.ts writes the list.
const order = exampleModules
  .filter((name) => existsSync(`dist/${name}.js`))
  .map((name) => `export {} from "./${name}.js";\n`);
writeFileSync("dist/index.js", order.join("") + readFileSync("dist/index.js", "utf8"));
