/* Each peer moves the same crowd in the leanest way that its API allows, with no ECS around it. */
import { cacheRawPathMeasurements, getPositionOnPath } from "gsap/utils/paths.js";
import { CatmullRomCurve3, Matrix4, Quaternion, Vector3 } from "three";
import type { Spline } from "../../index.ts";
import { type Crowd, DT, type Runner } from "./crowd.ts";

interface Columns {
  readonly x: Float32Array;
  readonly y: Float32Array;
  readonly angle: Float32Array;
  readonly distance: Float64Array;
  readonly read: Runner["read"];
}

function columnsFor({ size, track, start }: Crowd, lengths: readonly number[]): Columns {
  const [x, y, angle] = [0, 1, 2].map(() => new Float32Array(size));
  const distance = start.map((share, follower) => share * lengths[track[follower]]);
  const read: Runner["read"] = (follower) => ({
    x: x[follower],
    y: y[follower],
    heading: angle[follower],
    share: distance[follower] / lengths[track[follower]],
  });
  return { x, y, angle, distance, read };
}

function rawPathOf({ points }: Spline): number[][] {
  const numbers = [points[0].position.x, points[0].position.y];
  points.forEach(({ position: from, tangentOut }, index) => {
    const { position: to, tangentIn } = points[(index + 1) % points.length];
    numbers.push(from.x + tangentOut.x / 3, from.y + tangentOut.y / 3);
    numbers.push(to.x + tangentIn.x / 3, to.y + tangentIn.y / 3, to.x, to.y);
  });
  return [numbers];
}

export function gsapRunner(crowd: Crowd): Runner {
  const { size, track, speed } = crowd;
  // 12 is the resolution that GSAP's MotionPathPlugin uses.
  const paths = crowd.splines.map((spline) => cacheRawPathMeasurements(rawPathOf(spline), 12));
  const lengths = paths.map(({ totalLength }) => totalLength);
  const { x, y, angle, distance, read } = columnsFor(crowd, lengths);
  const point = { x: 0, y: 0, angle: 0 };
  const run = (): void => {
    for (let follower = 0; follower < size; follower++) {
      const length = lengths[track[follower]];
      let at = distance[follower] + speed[follower] * DT;
      if (at > length) at -= length;
      distance[follower] = at;
      getPositionOnPath(paths[track[follower]], at / length, true, point);
      x[follower] = point.x;
      y[follower] = point.y;
      angle[follower] = point.angle * (Math.PI / 180);
    }
  };
  return { name: "GSAP", run, read };
}

export function threeRunner(crowd: Crowd, spatial = false): Runner {
  const { size, track, speed } = crowd;
  const curves = crowd.corners.map((corners) => {
    const points = corners.map((corner) => new Vector3(...corner));
    return new CatmullRomCurve3(points, true, "catmullrom", 0.5);
  });
  const lengths = curves.map((curve) => curve.getLength());
  const { x, y, angle, distance, read } = columnsFor(crowd, lengths);
  const z = new Float32Array(size);
  const rotations = new Float32Array(size * 4);
  const [point, tangent, origin, up] = [0, 0, 0, 1].map((height) => new Vector3(0, 0, height));
  const [matrix, quaternion] = [new Matrix4(), new Quaternion()];
  const run = (): void => {
    for (let follower = 0; follower < size; follower++) {
      const curve = curves[track[follower]];
      const length = lengths[track[follower]];
      distance[follower] = (distance[follower] + speed[follower] * DT) % length;
      curve.getPointAt(distance[follower] / length, point);
      curve.getTangentAt(distance[follower] / length, tangent);
      x[follower] = point.x;
      y[follower] = point.y;
      if (spatial) {
        z[follower] = point.z;
        quaternion.setFromRotationMatrix(matrix.lookAt(origin, tangent, up));
        quaternion.toArray(rotations, follower * 4);
      } else {
        angle[follower] = Math.atan2(tangent.y, tangent.x);
      }
    }
  };
  return { name: "three.js", run, read };
}

/** What any follower must cost: no curve at all. */
export function floorRunner(crowd: Crowd): Runner {
  const { size, speed, splines } = crowd;
  const { x, y, angle, distance, read } = columnsFor(
    crowd,
    splines.map(({ length }) => length),
  );
  const run = (): void => {
    for (let follower = 0; follower < size; follower++) {
      x[follower] = y[follower] = angle[follower] = distance[follower] += speed[follower] * DT;
    }
  };
  return { name: "Add and store", run, read };
}
