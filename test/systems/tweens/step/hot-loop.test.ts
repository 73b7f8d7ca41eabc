import { addEntity, createWorld } from "bitecs";
import { expect, it } from "vitest";
import { easing, setupSplines, startTween, stopTweens, tweenSystem } from "../../../../index.ts";

const COUNT = 1500;

it("gives a crowd the same bits before and after its loops are copied, as tweens come and go", () => {
  const world = createWorld();
  const entities = Array.from({ length: COUNT }, () => addEntity(world));
  const position = Array.from({ length: COUNT + 1 }, () => ({ x: 0, y: 0 }));
  const single = new Float32Array(COUNT + 1);
  const whole = new Int16Array(COUNT + 1);
  const tint = new Uint32Array(COUNT + 1);
  const objects = entities.map(() => ({ glow: 0 }));
  setupSplines(world, { position, channels: { single, whole, tint } });

  const eases = ["ease", "ease", "easeOutBounce"];
  const timingOf = (index: number) => ({ duration: 1 + (index % 7), ease: eases[index % 3] });
  entities.forEach((target, index) => {
    const to = { x: index, single: index, whole: -index, tint: 0xff00ff };
    startTween(world, { target, to, blend: { tint: "color" }, ...timingOf(index) });
    startTween(world, { target: objects[index], to: { glow: index }, ...timingOf(index) });
  });

  const stopped = (index: number) => index % 5 === 0;
  for (let time = 0.25; time <= 7; time += 0.25) {
    tweenSystem(world, 0.25);
    const wrong = entities.filter((entity, index) => {
      const { duration, ease } = timingOf(index);
      const share = easing(ease)((stopped(index) ? Math.min(time, 2.5) : time) / duration);
      const value = index * share;
      return (
        position[entity].x !== value ||
        objects[index].glow !== value ||
        single[entity] !== Math.fround(value) ||
        whole[entity] !== Math.round(-value) ||
        tint[entity] !== Math.round(255 * share) * 0x010001
      );
    });
    expect(wrong).toEqual([]);
    if (time === 2.5) {
      for (const all of [entities, objects])
        stopTweens(
          world,
          all.filter((_, at) => stopped(at)),
        );
    }
  }
});
