import type { NumberArray, PositionObjects } from "../../components/outputs.ts";
import type { RowColumns } from "./row-columns.ts";

type Round = ((value: number) => number) | undefined;

export interface KernelInputs extends RowColumns {
  /** Whether it moves a batch of followers, or only writes one pose. */
  readonly advances: boolean;
  readonly stride: number;
  readonly spatial: boolean;
  /** The z of `up` in a planar world: 1 or −1. */
  readonly upZ: number;
  readonly order: Int32Array;
  readonly row: Int32Array;
  readonly indexedSpline: Int32Array;
  readonly spline: Int32Array;
  readonly speed: Float64Array;
  readonly distance: Float64Array;
  readonly direction: Int8Array;
  readonly offset: Float64Array;
  readonly height: Float64Array;
  readonly mode: Uint8Array;
  readonly flags: Uint8Array;
  /** The `mode` and the `flags` of a follower that has ended, and has no other flags. */
  readonly once: number;
  readonly resting: number;
  readonly deadEndRows: Int32Array;
  /** One placement: distance, direction, offset and height. Then the step's `dt`. */
  readonly pose: Float64Array;
  readonly misses: Int32Array;
  /** For each output that is an integer array, a function that rounds and clamps a value to fit it. */
  readonly roundX: Round;
  readonly roundY: Round;
  readonly roundZ: Round;
  readonly roundAngle: Round;
  /** Gives an entity a new position object. */
  readonly createObject: (entity: number) => PositionObjects[number];
  readonly onError: (entity: number, error: unknown) => void;
  readonly objects: PositionObjects | undefined;
  readonly xs: NumberArray;
  readonly ys: NumberArray;
  readonly zs: NumberArray | undefined;
  readonly angles: NumberArray | undefined;
  readonly qx: NumberArray | undefined;
  readonly qy: NumberArray;
  readonly qz: NumberArray;
  readonly qw: NumberArray;
}

/**
 * With `advances`, it moves and writes the followers at `from..to` of `order`, which is never empty.
 * It returns how many it put in `misses`: by id those that need the slow path, and by `~id` those
 * that moved but whose row has no fit.
 * Without, it writes `pose`, found in `poseRow`, to the entity `from`. It returns 1 if that row has no fit.
 */
export type Kernel = (from: number, to: number, poseRow: number) => number;

/**
 * The hot loop, and the one place that writes to the user's arrays, so every way there gives the same
 * bits. Each world runs its own copy, in which the inputs are constants and unused branches vanish.
 * That is why it calls nothing outside itself. `r` is a row, and `u` the distance past its start.
 */
export function createKernel(given: KernelInputs): Kernel {
  return (from, to, poseRow) => {
    const inputs = given;
    const dt = inputs.pose[4];
    let missed = 0;
    const end = to & 0x3fffffff;
    let index = from & 0x3fffffff;
    do {
      // Read inside the loop, the inputs are constants even in code that V8 compiles in mid-loop.
      const { stride, spatial, upZ, advances, order, row, indexedSpline, pose, misses } = inputs;
      const { starts, ends } = inputs;
      const { x0, x1, x2, x3, x4, y0, y1, y2, y3, y4, h0, h1, h2, h3, h4 } = inputs;
      const { spline, speed, distance, direction, offset, height } = inputs;
      const { roundX, roundY, roundZ, roundAngle } = inputs;
      const { objects, xs, ys, zs, angles, qx, qy, qz, qw } = inputs;
      let entity: number;
      let r: number;
      let u: number;
      let facing: number;
      let right: number;
      let lift = 0;
      if (advances) {
        entity = order[index];
        // The mask changes no row, but spares the compiler its checks of sign and overflow.
        r = row[entity] & 0x3fffffff;
        facing = (direction[entity] >> 31) | 1;
        const before = distance[entity];
        let after = before + speed[entity] * dt * facing;
        let low = starts[r];
        let high = ends[r];
        // The old distance is checked too, or a jump could carry it past a marker unseen.
        if (before >= low && before <= high && spline[entity] === indexedSpline[entity]) {
          if (!(after > low && after < high) && !(after === low && after === before)) {
            const hop = after > before ? stride : -stride;
            let hops = 0;
            do {
              r = (r + hop) & 0x3fffffff;
              low = starts[r];
              high = ends[r];
            } while (!(after > low && after < high) && high > low && ++hops < 16);
            if (!(after > low && after < high)) {
              misses[missed++] = entity;
              continue;
            }
            row[entity] = r;
          }
          u = after - low;
        } else {
          // Whole crowds wait in waves and rest at dead ends, and nothing happens to them there.
          const { mode, once, flags, resting, deadEndRows } = inputs;
          const stayed = spline[entity] === indexedSpline[entity];
          let idle = before < 0 && after < 0 && after > -1e300 && low === 0 && high > 0;
          if (flags[entity] === resting && after >= before && stayed) {
            r = deadEndRows[spline[entity]] & 0x3fffffff;
            idle = r !== 0 && before === starts[r];
            after = before;
          }
          if (!(idle && stayed && mode[entity] === once)) {
            misses[missed++] = entity;
            continue;
          }
          u = 0;
        }
        distance[entity] = after;
        right = offset[entity];
        if (spatial) lift = height[entity];
      } else {
        entity = index;
        r = poseRow & 0x3fffffff;
        u = pose[0] - starts[r];
        facing = pose[1] | 0;
        right = pose[2];
        lift = pose[3];
      }

      // Each sum is in the order of `quarticAt`, and each slope in that of `slopeAt`.
      const uu = u * u;
      if (angles !== undefined) {
        let angle = h0[r] + h1[r] * u + uu * (h2[r] + h3[r] * u + h4[r] * uu);
        if (facing < 0) angle += angle > 0 ? -Math.PI : Math.PI;
        if (!(Math.abs(angle) <= Math.PI)) {
          if (angle !== angle) {
            misses[missed++] = ~entity;
            continue;
          }
          angle += angle > 0 ? -2 * Math.PI : 2 * Math.PI;
        }
        angles[entity] = roundAngle === undefined ? angle : roundAngle(angle);
      }
      let x = x0[r] + x1[r] * u + uu * (x2[r] + x3[r] * u + x4[r] * uu);
      let y = y0[r] + y1[r] * u + uu * (y2[r] + y3[r] * u + y4[r] * uu);
      let z = 0;

      // A number less itself is 0 only if it is finite.
      if (spatial) {
        const { z0, z1, z2, z3, z4 } = inputs;
        z = z0[r] + z1[r] * u + uu * (z2[r] + z3[r] * u + z4[r] * uu);
        if (qx !== undefined || right !== 0 || lift !== 0) {
          const { i0, i1, i2, i3, i4, j0, j1, j2, j3, j4, k0, k1, k2, k3, k4, w0, w1, w2, w3, w4 } =
            inputs;
          const i = i0[r] + i1[r] * u + uu * (i2[r] + i3[r] * u + i4[r] * uu);
          const j = j0[r] + j1[r] * u + uu * (j2[r] + j3[r] * u + j4[r] * uu);
          const k = k0[r] + k1[r] * u + uu * (k2[r] + k3[r] * u + k4[r] * uu);
          const w = w0[r] + w1[r] * u + uu * (w2[r] + w3[r] * u + w4[r] * uu);
          const norm = i * i + j * j + k * k + w * w;
          if (norm !== norm) {
            misses[missed++] = ~entity;
            continue;
          }
          if (right !== 0 && right - right === 0) {
            x += ((w * w + i * i - (j * j + k * k)) / norm) * right;
            y += ((2 * (i * j + w * k)) / norm) * right;
            z += ((2 * (i * k - w * j)) / norm) * right;
          }
          if (lift !== 0 && lift - lift === 0) {
            x += ((2 * (i * j - w * k)) / norm) * lift;
            y += ((w * w + j * j - (i * i + k * k)) / norm) * lift;
            z += ((2 * (j * k + w * i)) / norm) * lift;
          }
          if (qx !== undefined) {
            // Facing back is a half turn about the normal.
            const scale = 1 / Math.sqrt(norm);
            qx[entity] = (facing < 0 ? -k : i) * scale;
            qy[entity] = (facing < 0 ? w : j) * scale;
            qz[entity] = (facing < 0 ? i : k) * scale;
            qw[entity] = (facing < 0 ? -j : w) * scale;
          }
        }
      } else if (right !== 0 && right - right === 0) {
        const tx = x1[r] + 2 * x2[r] * u + uu * (3 * x3[r] + 4 * x4[r] * u);
        const ty = y1[r] + 2 * y2[r] * u + uu * (3 * y3[r] + 4 * y4[r] * u);
        // The slope is within 0.1% of unit length, so one Newton step stands in for the square root.
        const reach = right * (upZ * (1.5 - 0.5 * (tx * tx + ty * ty)));
        x += ty * reach;
        y -= tx * reach;
      }

      if (objects === undefined) {
        xs[entity] = roundX === undefined ? x : roundX(x);
        ys[entity] = roundY === undefined ? y : roundY(y);
        if (zs !== undefined) zs[entity] = roundZ === undefined ? z : roundZ(z);
      } else {
        let object = objects[entity];
        // bitecs's snapshot serializer loads an object as NaN.
        if (typeof object === "number") object = inputs.createObject(entity);
        if (!object) continue;
        try {
          object.x = x;
          object.y = y;
          if (spatial && object.z !== undefined) object.z = z;
        } catch (error) {
          inputs.onError(entity, error);
        }
      }
    } while (++index < end);
    return missed;
  };
}
