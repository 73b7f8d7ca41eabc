/* What drawing a crowd costs the processor. It runs in a page. */
import { removeEntity } from "bitecs";
import { type Container, Texture, WebGLRenderer } from "pixi.js";
import { FollowerCrowd, FollowerParticles } from "../../systems/pixi/index.ts";
import { makeCrowd } from "../followers/crowd.ts";
import { Game } from "../followers/ours.ts";
import { race } from "../race.ts";
import { ratio } from "../report.ts";

export async function measureDrawing(): Promise<(string | number)[][]> {
  const renderer = new WebGLRenderer();
  await renderer.init({ width: 64, height: 64 });
  const { gl } = renderer;
  // Without a graphics card, the draw calls would be all that is measured.
  gl.drawElements = gl.drawElementsInstanced = (): void => {};
  const rows: (string | number)[][] = [];
  for (const size of [100_000, 1_000_000]) {
    const game = new Game(makeCrowd({ tracks: 8, size }));
    const { world, followers } = game;
    let oldest = 0;
    const replaceSome = (): void => {
      for (let count = 0; count < 100; count++) removeEntity(world, followers[oldest + count]);
      for (let count = 0; count < 100; count++) game.spawn(oldest++);
    };
    const tints = new Uint32Array(size + 100).fill(0xff8800);
    const scenes = {
      "Positions and headings": {},
      "With tints": { tints },
      "With tints, as 100 come and go in each frame": { tints, change: replaceSome },
    };
    for (const [name, { tints, change }] of Object.entries<{
      tints?: Uint32Array;
      change?: () => void;
    }>(scenes)) {
      const views: (Container & { update(): void })[] = [
        new FollowerCrowd(world, { textures: [Texture.WHITE], tints }),
        new FollowerParticles(world, { texture: Texture.WHITE, tints }),
      ];
      const contestants = views.map((view) => ({
        name,
        prepare: (): void => {
          change?.();
          game.run();
          // Waits for the last frame's uploads.
          gl.getError();
        },
        run: (): void => {
          view.update();
          renderer.render(view);
        },
      }));
      const [crowd, particles] = race(contestants, { items: 1e6, rounds: 31, warmUp: 10 });
      rows.push([name, size, crowd, particles, ratio(particles / crowd)]);
      for (const view of views) view.destroy();
    }
  }
  return rows;
}
