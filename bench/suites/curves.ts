import bezierEasing from "bezier-easing";
import { Bezier } from "bezier-js";
import { CubicSegment, Spline, type Vec3, bezier } from "../../src/index.ts";
import { seededRandom } from "../../src/core/random.ts";
import { garbagePerCall } from "../garbage.ts";
import { race } from "../race.ts";
import { printTable, ratio } from "../report.ts";

const random = seededRandom(7);
/** Results land here, so that the compiler cannot drop the work. */
const sink = new Float64Array(1);

/** A closed, wavy track. More points give the same shape in finer segments. */
function trackPoints(count: number): number[][] {
  return Array.from({ length: count }, (_, index) => {
    const angle = (2 * Math.PI * index) / count;
    const radius = 475 + 45 * Math.sin(5 * angle) + 30 * Math.cos(9 * angle);
    return [radius * Math.cos(angle), radius * Math.sin(angle)];
  });
}

/** The sum of binomials and powers. Its binomials are worked out once for each curve. */
function textbookBezier(foci: number[][], sharpness: number): number[][] {
  const degree = foci.length - 1;
  const binomials = [1];
  for (let index = 0; index < degree; index++)
    binomials.push((binomials[index] * (degree - index)) / (index + 1));
  const points = [];
  for (let step = 0; step <= sharpness; step++) {
    const t = step / sharpness;
    let x = 0;
    let y = 0;
    for (let index = 0; index <= degree; index++) {
      const weight = binomials[index] * Math.pow(1 - t, degree - index) * Math.pow(t, index);
      x += weight * foci[index][0];
      y += weight * foci[index][1];
    }
    points.push([x, y]);
  }
  return points;
}

function raceBezier(): void {
  const sharpness = 1000;
  const rows = [3, 10, 100].map((degree) => {
    const foci = Array.from({ length: degree + 1 }, () => [random() * 800, random() * 600]);
    const [ours, textbook] = race(
      [bezier, textbookBezier].map((plot) => ({
        name: plot.name,
        run: () => (sink[0] += plot(foci, sharpness)[1][0]),
      })),
      { items: sharpness + 1, rounds: 41, warmUp: degree === 3 ? 200 : 10 },
    );
    return [degree, ours, textbook, ratio(textbook / ours)];
  });
  printTable("bezier, ns a point", ["Degree", "Ours", "Textbook sum", "Lead"], rows);
}

function raceEase(): void {
  const times = Float64Array.from({ length: 50_000 }, random);
  const curves: [string, number, number, number, number][] = [
    ["ease", 0.25, 0.1, 0.25, 1],
    ["ease-in", 0.42, 0, 1, 1],
    ["ease-out", 0, 0, 0.58, 1],
    ["ease-in-out", 0.42, 0, 0.58, 1],
    ["overshoot", 0.34, 1.56, 0.64, 1],
    ["vertical (1, 0, 0, 1)", 1, 0, 0, 1],
  ];
  const sumOurs = (segment: CubicSegment, times: Float64Array): void => {
    let sum = 0;
    for (let index = 0; index < times.length; index++) sum += segment.ease(times[index]);
    sink[0] = sum;
  };
  const sumTheirs = (ease: (time: number) => number, times: Float64Array): void => {
    let sum = 0;
    for (let index = 0; index < times.length; index++) sum += ease(times[index]);
    sink[0] = sum;
  };
  const rows = curves.map(([name, x1, y1, x2, y2]) => {
    const segment = CubicSegment.newBezier([x1, y1], [x2, y2]);
    const peer = bezierEasing(x1, y1, x2, y2);
    const [ours, theirs] = race(
      [
        { name: "ours", run: () => sumOurs(segment, times) },
        { name: "bezier-easing", run: () => sumTheirs(peer, times) },
      ],
      { items: times.length },
    );
    const difference = times.reduce(
      (worst, time) => Math.max(worst, Math.abs(segment.ease(time) - peer(time))),
      0,
    );
    return [name, ours, theirs, ratio(theirs / ours), difference];
  });
  printTable(
    "CubicSegment.ease, ns a call",
    ["Curve", "Ours", "bezier-easing", "Lead", "Largest difference"],
    rows,
  );
}

function raceNearest(): void {
  const targets = Array.from({ length: 200 }, () => ({
    x: random() * 1400 - 700,
    y: random() * 1400 - 700,
  }));
  const tracks = [32, 320, 3200].map((count) =>
    Spline.through(trackPoints(count), { closed: true }),
  );
  const cubics = tracks[0].points.map(({ position: a, tangentOut }, index, points) => {
    const { position: b, tangentIn } = points[(index + 1) % points.length];
    const handle = (point: Vec3, tangent: Vec3): number[] => [
      point.x + tangent.x / 3,
      point.y + tangent.y / 3,
    ];
    return new Bezier([a.x, a.y, ...handle(a, tangentOut), ...handle(b, tangentIn), b.x, b.y]);
  });
  const out = tracks[0].nearest(targets[0]);
  const times = race(
    [
      ...tracks.map((track) => ({
        name: "ours",
        run: () => targets.forEach((target) => (sink[0] += track.nearest(target, out).separation)),
      })),
      {
        name: "bezier-js",
        run: () =>
          targets.forEach(
            (target) =>
              (sink[0] += cubics.reduce(
                (least, cubic) => Math.min(least, cubic.project(target).d!),
                Infinity,
              )),
          ),
      },
    ],
    { items: targets.length, rounds: 11, warmUp: 10 },
  );
  const names = [
    ...tracks.map((track) => `Ours, ${track.segmentCount} segments`),
    "bezier-js project, 32 segments",
  ];
  printTable(
    "nearest",
    ["", "ns a query", "Against the first row"],
    names.map((name, row) => [name, times[row], ratio(times[row] / times[0])]),
  );
}

function raceBuilding(): void {
  const rows = [2500, 25_000, 250_000].map((count) => {
    const positions = Array.from({ length: count }, (_, index) => [index * 10, random() * 20]);
    const run = (): number => (sink[0] += Spline.through(positions).length);
    const [time] = race([{ name: "ours", run }], { items: count, rounds: 3, warmUp: 1 });
    globalThis.gc?.();
    const held = (): number => process.memoryUsage().heapUsed + process.memoryUsage().arrayBuffers;
    const before = held();
    const spline = Spline.through(positions);
    sink[0] += spline.length;
    globalThis.gc?.();
    return [count, time, (held() - before) / spline.segmentCount];
  });
  printTable("Building and measuring a spline", ["Points", "ns a point", "Bytes a point"], rows);
}

function measureQueries(): void {
  const calls = 2000;
  const track = Spline.through(
    trackPoints(32).map(([x, y]) => [x, y, random() * 100]),
    { closed: true },
  );
  const up = [0, 0, 1];
  const point = track.evaluate(0);
  const frame = track.frameAt(0, up);
  const nearest = track.nearest(up);
  const target = [0.5, 0.5];
  const queries: Record<string, (step: number) => unknown> = {
    evaluate: (step) => track.evaluate(step / 63, point),
    tangent: (step) => track.tangent(step / 63, point),
    evaluateAtDistance: (step) => track.evaluateAtDistance(step * 1.7, point),
    frameAt: (step) => track.frameAt(step / 63, up, frame),
    carriedFrameAt: (step) => track.carriedFrameAt(step / 63, up, frame),
    nearest: (step) => {
      target[0] = step * 0.3;
      return track.nearest(target, nearest);
    },
  };
  const rows = Object.entries(queries).map(([name, query]) => {
    const run = (): void => {
      for (let step = 0; step < calls; step++) query(step);
    };
    const [time] = race([{ name, run }], { items: calls, warmUp: 100 });
    return [name, time, Math.round(garbagePerCall(run) / calls)];
  });
  printTable("Queries that fill `out`", ["Method", "ns a call", "Bytes of garbage"], rows);
}

raceBezier();
raceEase();
raceNearest();
measureQueries();
raceBuilding();
