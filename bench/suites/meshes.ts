import { CatmullRomCurve3, ExtrudeGeometry, Shape, Triangle, Vector2, Vector3 } from "three";
import { type ExtrudeOptions, Spline, SplineError, extrudeSpline } from "../../src/index.ts";
import { race } from "../race.ts";
import { printTable, ratio } from "../report.ts";

const UP = [0, 1, 0];
const TOLERANCE = 0.02;
/** For each segment: the places at which error is measured, and the sectors that triangles are sorted into. */
const SAMPLES = 48;
const SECTORS = 8;

// prettier-ignore
const SLAB = [[-6, 0], [6, 0], [6, -0.5], [-6, -0.5]];
const PIPE = Array.from({ length: 16 }, (_, index) => [
  Math.cos((index * Math.PI) / 8),
  Math.sin((index * Math.PI) / 8),
]);

/** A winding lap over hills, with points about 50 apart. Both libraries make the same centripetal curve of it. */
function circuit(count: number): Vector3[] {
  return Array.from({ length: count }, (_, index) => {
    const angle = (2 * Math.PI * index) / count;
    const wave = (period: number): number => Math.sin((2 * Math.PI * index) / period);
    const radius = 7 * count + 40 * wave(12.5) + 8 * wave(5);
    return new Vector3(radius * Math.cos(angle), 6 * wave(10), radius * Math.sin(angle));
  });
}

function theirPath(points: Vector3[]): CatmullRomCurve3 {
  const path = new CatmullRomCurve3(points, true);
  // The default of 200 would space a long path's rings unevenly, and so need more of them.
  path.arcLengthDivisions = 8 * points.length;
  return path;
}

/** The profile in the axes that three.js starts with, so that both sweep one surface. */
function theirShape(profile: number[][], spline: Spline, path: CatmullRomCurve3): Shape {
  const { normals, binormals } = path.computeFrenetFrames(1, false);
  const { binormal, normal } = spline.carriedFrameAt(0, UP);
  return new Shape(
    profile.map(([right, up]) => {
      const point = new Vector3()
        .addScaledVector(binormal as Vector3, right)
        .addScaledVector(normal as Vector3, up);
      return new Vector2(point.dot(normals[0]), point.dot(binormals[0]));
    }),
  );
}

/** The furthest from the triangles that the true surface is, at the profile's points and the middles of its edges. */
function errorOf(
  spline: Spline,
  profile: number[][],
  positions: ArrayLike<number>,
  indices?: ArrayLike<number>,
): number {
  const count = SECTORS * spline.segmentCount;
  const sectorOf = ({ x, z }: Vector3): number =>
    Math.floor((Math.atan2(z, x) / (2 * Math.PI) + 1) * count) % count;
  const sectors = Array.from({ length: count }, (): Triangle[] => []);
  for (let at = 0; at < (indices?.length ?? positions.length / 3); at += 3) {
    const corners = [at, at + 1, at + 2].map((index) =>
      new Vector3().fromArray(positions, 3 * (indices?.[index] ?? index)),
    );
    const face = new Triangle(...corners);
    const [first, ...others] = corners.map(sectorOf);
    const shifts = others.map((sector) => ((sector - first + 1.5 * count) % count) - count / 2);
    for (let shift = Math.min(0, ...shifts); shift <= Math.max(0, ...shifts); shift++) {
      sectors[(first + shift + count) % count].push(face);
    }
  }
  const probes = profile.flatMap(([right, up], index) => {
    const [nextRight, nextUp] = profile[(index + 1) % profile.length];
    return [
      [right, up],
      [(right + nextRight) / 2, (up + nextUp) / 2],
    ];
  });
  const point = new Vector3();
  const foot = new Vector3();
  let worst = 0;
  for (let sample = 0.5; sample < SAMPLES * spline.segmentCount; sample++) {
    const { position, binormal, normal } = spline.carriedFrameAt(sample / SAMPLES, UP);
    for (const [right, up] of probes) {
      point
        .copy(position)
        .addScaledVector(binormal as Vector3, right)
        .addScaledVector(normal as Vector3, up);
      const sector = sectorOf(point);
      let least = Infinity;
      for (const shift of [0, 1, count - 1]) {
        for (const face of sectors[(sector + shift) % count]) {
          if (least <= worst) break;
          least = Math.min(least, face.closestPointToPoint(point, foot).distanceTo(point));
        }
      }
      worst = Math.max(worst, least);
    }
  }
  return worst;
}

/** To within 2%, the fewest steps whose error is no more than `allowed`. */
function fewestSteps(errorAt: (steps: number) => number, guess: number, allowed: number): number {
  let [low, high] = [0, guess];
  while (errorAt(high) > allowed) [low, high] = [high, 2 * high];
  while (high - low > high / 50) {
    const middle = Math.round((low + high) / 2);
    if (errorAt(middle) > allowed) low = middle;
    else high = middle;
  }
  return high;
}

function compare(name: string, profile: number[][], count: number): (string | number)[] {
  const points = circuit(count);
  const ourPath = (): Spline => Spline.through(points, { closed: true });
  const spline = ourPath();
  const path = theirPath(points);
  const shape = theirShape(profile, spline, path);
  const options: ExtrudeOptions = {
    profile,
    up: UP,
    closedProfile: true,
    frame: "carried",
    tolerance: TOLERANCE,
  };
  const theirs = (steps: number, extrudePath = path): ArrayLike<number> =>
    new ExtrudeGeometry(shape, { steps, extrudePath }).attributes.position.array;

  const { positions, indices } = extrudeSpline(spline, options);
  const bands = indices.length / 6 / profile.length;
  const error = errorOf(spline, profile, positions, indices);
  const steps = fewestSteps((tried) => errorOf(spline, profile, theirs(tried)), bands, error);
  const [three, ours, threeNew, oursNew] = race(
    [
      { name: "three.js", run: () => theirs(steps) },
      { name: "ours", run: () => extrudeSpline(spline, options) },
      { name: "three.js, new path", run: () => theirs(steps, theirPath(points)) },
      { name: "ours, new path", run: () => extrudeSpline(ourPath(), options) },
    ],
    { rounds: 21, warmUp: 2500 / count },
  ).map((nanoseconds) => nanoseconds / 1e6);
  return [
    name,
    count,
    error,
    steps,
    bands,
    three,
    ours,
    ratio(three / ours),
    ratio(threeNew / oursNew),
  ];
}

printTable(
  "A closed circuit with carried frames, in ms. three.js gets the fewest steps that match our measured error.",
  [
    "Profile",
    "Points",
    "Error",
    "Its steps",
    "Our steps",
    "ExtrudeGeometry",
    "extrudeSpline",
    "Lead",
    "Lead, with a new path",
  ],
  Object.entries({ Slab: SLAB, Pipe: PIPE }).flatMap(([name, profile]) =>
    [50, 500].map((count) => compare(name, profile, count)),
  ),
);

function refuse(spline: Spline, tolerance: number): void {
  try {
    extrudeSpline(spline, { profile: PIPE, up: UP, closedProfile: true, tolerance });
  } catch (error) {
    if (error instanceof SplineError) return;
    throw error;
  }
  throw new Error("The mesh was not refused.");
}

printTable(
  "Refusing a pipe that is past the limit of 5,000,000 vertices, in ms.",
  ["Points", "About twice the limit", "About 1,000 times"],
  [50, 500, 5000].map((count) => {
    const spline = Spline.through(
      circuit(count).map((point) => point.setY(0)),
      { closed: true },
    );
    const { positions } = extrudeSpline(spline, {
      profile: PIPE,
      up: UP,
      closedProfile: true,
      tolerance: TOLERANCE,
    });
    // On level ground, vertices go as one over the root of the tolerance.
    const atLimit = TOLERANCE * (positions.length / 3 / 5e6) ** 2;
    const contestants = [2, 1000].map((times) => ({
      name: `${times}`,
      run: () => refuse(spline, atLimit / times ** 2),
    }));
    return [
      count,
      ...race(contestants, { rounds: 5, warmUp: 2 }).map((nanoseconds) => nanoseconds / 1e6),
    ];
  }),
);
