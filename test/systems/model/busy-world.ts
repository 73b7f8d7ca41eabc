import {
  Spline,
  addDolly,
  addFollower,
  addLink,
  addMarker,
  addSpline,
  addTrailer,
  setRoute,
  startTween,
} from "../../../index.ts";
import type { Game } from "./game.ts";

/** A ring road with a pit lane and a corkscrew, and some of everything on it. */
export function fillBusyWorld(game: Game, tweened = true): void {
  const { world } = game;
  const create = (kind: string) => game.create({ kind });
  const spline = (shape: Spline, frame: "up" | "carried" = "up") => {
    const id = create("path");
    addSpline(world, id, shape, { frame });
    return id;
  };
  const lap = (count: number, radius: number) =>
    Array.from({ length: count }, (_, at) => {
      const turn = (2 * Math.PI * at) / count;
      return [radius * Math.cos(turn), radius * Math.sin(turn) * 0.7, 9 * Math.sin(3 * turn)];
    });
  const ring = spline(Spline.through(lap(9, 90), { closed: true }));
  const pit = spline(Spline.polyline(lap(4, 40), { cornerRadius: 8 }));
  const banked = Spline.through(lap(6, 60)).points.map((point, at) => ({ ...point, roll: at }));
  const corkscrew = spline(new Spline(banked), "carried");
  const splines = [ring, pit, corkscrew];
  for (const link of [
    { from: ring, to: pit, fromDistance: 77, weight: 0.5 },
    { from: ring, to: corkscrew },
    { from: pit, to: ring, toDistance: 190, weight: 3 },
    { from: pit, to: corkscrew },
    { from: corkscrew, to: ring },
  ]) {
    addLink(world, create("link"), link);
  }
  for (let index = 0; index < 9; index++) {
    addMarker(world, create("marker"), { spline: splines[index % 3], distance: 23 * index });
  }

  const followers = Array.from({ length: 18 }, (_, index) => {
    const id = create("follower");
    const pace =
      index % 7 === 6
        ? { duration: index / 3, ease: "easeOutBounce" }
        : { speed: 31 + 3.3 * index };
    addFollower(world, id, {
      spline: splines[index % 3],
      mode: (["once", "loop", "once", "pingPong", "loop"] as const)[index % 5],
      distance: 50 * (index - 12),
      offset: index % 4,
      height: index % 2,
      ...pace,
    });
    return id;
  });
  setRoute(world, followers[0], [ring, pit, corkscrew, ring, pit, ring, corkscrew, ring]);
  for (let leader = followers[15], count = 0; count < 4; count++) {
    const id = create("trailer");
    addTrailer(world, id, { leader, gap: 70 });
    leader = id;
  }
  addDolly(world, create("dolly"), { spline: ring, target: followers[1], damping: 0.4 });
  addDolly(world, create("dolly"), { spline: pit, target: create("prop"), lookAhead: 5 });
  const swing = { duration: 2.3, ease: "ease", repeat: Infinity, yoyo: true };
  if (tweened) startTween(world, { target: followers[2], to: { speed: 5, offset: -3 }, ...swing });
}
