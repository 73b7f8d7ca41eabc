/* The lead over GSAP away from plain Node. It needs chromium on the PATH, and uses Firefox if that is. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { findProgram } from "../../scripts/find-program.ts";
import { type Opener, inChromium, inFirefox, runInPage } from "../browsers.ts";
import { LEAD_HEADER } from "../followers/leads.ts";
import { lockstepHash } from "../followers/lockstep.ts";
import { printTable } from "../report.ts";

type Rows = (string | number)[][];

const module = new URL("../followers/leads.js", import.meta.url);

function report(where: string, rows: Rows): void {
  printTable(`The lead over GSAP with 100,000 followers, in ${where}`, LEAD_HEADER, rows);
}

async function reportBrowser(name: string, open: Opener): Promise<void> {
  report(name, await runInPage(open, { module, call: "measureLeads()" }));
  const forbidden = { module, call: "measureFreshLeads()", forbidsCompiling: true };
  report(`${name}, with compiling forbidden`, await runInPage(open, forbidden));
  const lockstep = { module: new URL("lockstep.js", module), call: "lockstepHash()" };
  assert.equal(
    await runInPage(open, lockstep),
    lockstepHash(),
    `${name} is out of lockstep with Node.`,
  );
  console.log(`\n${name} gives the same bits as Node.`);
}

const script = `import("${module.href}").then((leads) => console.log(JSON.stringify(leads.measureFreshLeads())))`;
const flags = ["--disallow-code-generation-from-strings", "--eval", script];
const printed = execFileSync(process.execPath, flags, { encoding: "utf8" });
report("Node, with compiling forbidden", JSON.parse(printed) as Rows);

await reportBrowser("Chromium", inChromium);
const firefox = findProgram(["firefox-esr", "firefox"]);
if (firefox) await reportBrowser("Firefox", inFirefox(firefox));
else console.log("\nFirefox is not on the PATH, so it is left out.");
