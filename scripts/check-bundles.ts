/* Bundles small games with Vite, and holds each to its budget and to the code that it needs. */
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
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

const OPTIONAL =
  "systems/pixi|springs|src/(terrain|formats|editing|network|planar|mesh|shapes|ribbon)|papaparse|svgpath|saxes|jsonc";
const UNITS = "extended|zones|stops|destinations|trackers|queries|traffic|cameras";

const GAMES: readonly Game[] = [
  {
    name: "The README's example",
    code: readSnippets("README.md")[0].code,
    budget: 37_000,
    needs: "systems/runtime/follow-system",
    unwanted: new RegExp(`systems/(tweens|${UNITS})|${OPTIONAL}`),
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
    budget: 27_000,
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
    const { code: bundle, modules } = await bundled(project, code);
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
  await checkLoadedDestinations(project);
  await checkLoadedSprings(project);
}

/** Destinations sign in as their module loads, which only a real bundle can put to the test. */
async function checkLoadedDestinations(project: string): Promise<void> {
  const save = [...readFileSync("test/fixtures/units-1.bin")];
  const run = (more: string): Promise<string> =>
    outputOf(
      project,
      `import { createWorld } from "bitecs";
      import { createSnapshotDeserializer } from "bitecs/serialization";
      import * as splines from "bitecs-splines";
      const [world, position] = [createWorld(), { x: [], y: [] }];
      const plugins = [splines.zonePlugin, splines.stopPlugin, splines.trackerPlugin];
      const { saved } = splines.setupSplines(world, { position, plugins });
      createSnapshotDeserializer(world, [position, ...saved])(new Uint8Array([${save.join()}]).buffer);
      for (const { type } of splines.followSystem(world, 9)) console.log(type);
      ${more}`,
    );
  const sends = "globalThis.onclick = () => splines.setDestination(world, 1, null);";
  assert.equal(await run(sends), "end\nend\n");
  assert.match(await run(""), /can't be loaded: it has a destination/);
}

/** Springs do the same. */
async function checkLoadedSprings(project: string): Promise<void> {
  const save = [...readFileSync("test/fixtures/tweens-3.bin")];
  const run = (more: string): Promise<string> =>
    outputOf(
      project,
      `import { createWorld } from "bitecs";
      import { createSnapshotDeserializer } from "bitecs/serialization";
      import * as splines from "bitecs-splines";
      const [world, position] = [createWorld(), { x: [], y: [] }];
      const { Tween } = splines.setupSplines(world, { position });
      createSnapshotDeserializer(world, [position, Tween])(new Uint8Array([${save.join()}]).buffer);
      console.log([...splines.tweenSystem(world, 99)].some(({ tween }) => tween.name === "pull"));
      ${more}`,
    );
  assert.equal(await run("globalThis.onclick = splines.startSpring;"), "true\n");
  assert.match(await run(""), /never calls startSpring/);
}

/** What a program prints once it is bundled, its errors included. */
async function outputOf(project: string, program: string): Promise<string> {
  writeFileSync(join(project, "bundle.mjs"), (await bundled(project, program)).code);
  const { stdout, stderr } = spawnSync(process.execPath, ["bundle.mjs"], { cwd: project });
  return `${stdout.toString()}${stderr.toString()}`;
}

async function bundled(project: string, code: string): Promise<Rolldown.OutputChunk> {
  const input = join(project, "game.js");
  writeFileSync(input, code);
  const built = await build({
    root: project,
    configFile: false,
    logLevel: "error",
    build: { write: false, rolldownOptions: { input, external: [/^bitecs(\/|$)/] } },
  });
  return (built as Rolldown.RolldownOutput).output[0];
}
