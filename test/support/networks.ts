import { Spline, getSpline } from "../../index.ts";
import { seededRandom } from "../../src/core/random.ts";
import { fullStage } from "./stage.ts";

/** Curves in a square, some closed, with links from and to their ends and middles. Some links are closed. */
export function randomNetwork(seed: number, size = 14) {
  const random = seededRandom(seed);
  const pick = <Item>(items: readonly Item[]) => items[Math.floor(random() * items.length)];
  const game = fullStage();
  const splines: number[] = Array.from({ length: size }, () => {
    const [x, y] = [400 * random(), 400 * random()];
    const points = Array.from({ length: pick([3, 4, 7]) }, () => [
      x + 90 * random(),
      y + 90 * random(),
    ]);
    return game.spline(Spline[pick(["through", "polyline"])](points, { closed: random() < 0.3 }));
  });
  const shapeOf = (spline: number) => getSpline(game.world, spline)!;
  const along = (spline: number, end: number) =>
    shapeOf(spline).length * (random() < 0.5 ? end : random());
  const links = Array.from({ length: 2 * size }, () => {
    const [from, to] = [pick(splines), pick(splines)];
    const link = {
      from,
      to,
      fromDistance: along(from, 1),
      toDistance: along(to, 0),
      weight: pick([0, 1, 1, 1, 1]),
    };
    return { ...link, entity: game.link(from, to, link) };
  });
  const anyPlace = () => {
    const spline = pick(splines);
    return { spline, distance: along(spline, pick([0, 1])) };
  };

  /** A plain Dijkstra over the links. It gives a function for the way from `start` to any place. */
  function waysFrom(start, usable = links) {
    const direct = (from, spline: number, distance: number) => {
      if (from.spline !== spline) return Infinity;
      const { isClosed, length } = shapeOf(spline);
      const gap = distance - from.distance;
      return gap >= 0 ? gap : isClosed ? gap + length : Infinity;
    };
    const reached = [{ ...start, cost: 0 }];
    const costTo = ({ spline, distance }) =>
      Math.min(...reached.map((from) => from.cost + direct(from, spline, distance)));
    for (const left = new Set(usable); left.size > 0;) {
      const costs = [...left].map((link) => ({
        link,
        cost: costTo({ spline: link.from, distance: link.fromDistance }),
      }));
      const { link, cost } = costs.reduce((a, b) => (b.cost < a.cost ? b : a));
      reached.push({ spline: link.to, distance: link.toDistance, cost });
      left.delete(link);
    }
    return costTo;
  }

  return { ...game, random, pick, splines, links, shapeOf, anyPlace, waysFrom };
}

export function holds({ spline, from, to }, place): boolean {
  const { distance } = place;
  if (place.spline !== spline || distance < 0) return false;
  return from <= to ? distance >= from && distance <= to : distance >= from || distance <= to;
}
