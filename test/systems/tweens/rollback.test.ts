import { entityExists, getAllEntities, hasComponent, query, removeEntity } from "bitecs";
import { describe, expect, it } from "vitest";
import { type Stage, createStage } from "./stage.ts";

const EIGHT = { to: { x: 8 }, duration: 1, name: "slide" };

/** The recipe in the guide to saving. */
function checkpoint({ world, components: { Tween }, save, load }: Stage) {
  const isLasting = (id: number) => !hasComponent(world, id, Tween);
  const [snapshot, ids] = [save(), new Set(getAllEntities(world).filter(isLasting))];
  return () => {
    for (const id of getAllEntities(world))
      if (!ids.has(id) || !isLasting(id)) removeEntity(world, id);
    load(snapshot, new Map([...ids].filter((id) => entityExists(world, id)).map((id) => [id, id])));
  };
}

describe("a rollback by the guide's recipe", () => {
  it.each([
    ["has since ended", 1, false, []],
    ["has ended and left its id to another", 1, true, ["cancel newer"]],
    ["is still running", 0.25, false, ["cancel slide"]],
  ])("brings back a tween that %s, again and again", (_, later, startsAnother, cancels) => {
    const stage = createStage();
    const { tween, step, events, trace, entityCount } = stage;
    const handle = tween(EIGHT);
    step(0.25);
    const rollBack = checkpoint(stage);
    for (let round = 0; round < 3; round++) {
      step(later);
      if (startsAnother) tween({ to: { x: -8 }, duration: 1, name: "newer" });
      rollBack();
      expect([events(0), handle.active, entityCount()]).toEqual([cancels, false, 2]);
      expect(trace(0.25)).toEqual([4]);
    }
    expect(events(0.5)).toEqual(["finish slide"]);
  });
});

describe("a load over a tween's own entity", () => {
  const SAME_IDS = () => new Map([1, 2].map((id) => [id, id]));

  it("fires cancel for the old handle once time moves on", async () => {
    const { tween, step, save, load } = createStage();
    const handle = tween(EIGHT);
    const snapshot = save();
    step(0.5);
    load(snapshot, SAME_IDS());
    expect(step(0.25).map(({ type, tween }) => [type, tween === handle])).toEqual([
      ["cancel", true],
    ]);
    expect([await handle.done, step(0.25)]).toEqual([false, []]);
  });

  it("fires cancel at once for another tween that had taken the id", () => {
    const { world, components, tween, step, events, trace, save, load } = createStage();
    tween(EIGHT);
    const snapshot = save();
    step(1);
    tween({ to: { x: -8 }, duration: 1, name: "newer" });
    expect([...query(world, [components.Tween])]).toEqual([2]);
    load(snapshot, SAME_IDS());
    expect([events(0), trace(0.5)]).toEqual([["cancel newer"], [4]]);
  });
});
