/* Bundles small games with Vite, and holds each to its budget and to the code that it needs. */
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { type Rolldown, build } from "vite";
import { readSnippets } from "./snippets.ts";

interface Game {
  readonly name: string;
  readonly code: string;
  /** Bytes, gzipped and without bitecs. */
  readonly budget: number;
  /** A module that it must hold, which shows that the pattern below could match. */
  readonly needs: string;
  readonly unwanted: RegExp;
}

const OPTIONAL = "systems/pixi|src/(terrain|formats|editing)|papaparse|svgpath|parse-xml";

const GAMES: readonly Game[] = [
  {
    name: "The README's example",
    code: readSnippets("README.md")[0].code,
    budget: 35_000,
    needs: "systems/runtime/follow-system",
    unwanted: new RegExp(`systems/tweens|${OPTIONAL}`),
  },
  {
    name: "A game with only tweens",
    code: `
      import { createWorld } from "bitecs";
      import { setupSplines, startTimeline, startTween, stopTweens, tweenSystem } from "bitecs-splines";
      const world = createWorld();
      const target = { x: 0, y: 0 };
      setupSplines(world);
      startTween(world, { target, to: { x: 1 }, duration: 1, ease: "ease" });
      startTimeline(world, [{ target, to: { y: 1 }, duration: 1 }]);
      tweenSystem(world, 1);
      stopTweens(world, target);`,
    budget: 20_000,
    needs: "systems/tweens/tween-system",
    unwanted: new RegExp(`systems/(?!tweens)|src/(spline|builders|pieces)|${OPTIONAL}`),
  },
  {
    name: "Set-up alone",
    code: `
      import { createWorld } from "bitecs";
      import { setupSplines } from "bitecs-splines";
      setupSplines(createWorld());`,
    budget: 5000,
    needs: "components/setup",
    unwanted: /systems\/|src\/(spline|easing)/,
  },
];

/** `project` is a folder in which the package is installed. */
export async function checkBundles(project: string): Promise<void> {
  for (const { name, code, budget, needs, unwanted } of GAMES) {
    const input = join(project, "game.js");
    writeFileSync(input, code);
    const built = await build({
      root: project,
      configFile: false,
      logLevel: "error",
      build: { write: false, rolldownOptions: { input, external: ["bitecs"] } },
    });
    const [{ code: bundle, modules }] = (built as Rolldown.RolldownOutput).output;
    const shipped = Object.keys(modules).filter((id) => modules[id].renderedLength > 0);
    const size = gzipSync(bundle).length;
    console.log(`${name} bundles to ${size} bytes gzipped, of ${budget} allowed.`);
    assert(
      shipped.some((id) => id.includes(needs)),
      `${name} lacks ${needs}.`,
    );
    assert.deepEqual(
      shipped.filter((id) => unwanted.test(id)),
      [],
    );
    assert(size <= budget, `${name} is over its budget.`);
  }
}
