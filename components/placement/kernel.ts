import type { NumberArray, PositionObjects } from "../outputs.ts";
import type { RowColumns } from "./row-columns.ts";

export interface KernelInputs {
  readonly sweeps: boolean;
  readonly columns: RowColumns;
  readonly stride: number;
  readonly spatial: boolean;
  /** The z of `up` in a planar world: 1 or −1. */
  readonly upZ: number;
  readonly order: Int32Array;
  readonly row: Int32Array;
  readonly home: Uint32Array;
  readonly spline: Uint32Array;
  readonly speed: Float64Array;
  readonly distance: Float64Array;
  readonly direction: Int8Array;
  readonly offset: Float64Array;
  readonly height: Float64Array;
  /** One placement: distance, direction, offset and height. Then the step's `dt`. */
  readonly pose: Float64Array;
  readonly misses: Int32Array;
  /** Whether positions go into integer arrays. */
  readonly whole: boolean;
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
 * One that sweeps moves and writes the followers at `from..to` of `order`, and returns how many it
 * put in `misses`: by id those that it could not move, and by `~id` those moved but not written.
 * The other kind writes `pose`, found in `poseRow`, to the entity `from`, and returns 1 if it could not.
 */
export type Kernel = (from: number, to: number, poseRow: number) => number;

/**
 * The hot loop, and the one place that writes to the user's arrays, so every way there gives the same
 * bits. Each world runs its own copy, in which the inputs are constants and unused branches vanish.
 * That is why it calls nothing outside itself. `r` is a row, and `u` the distance past its start.
 */
export function createKernel(inputs: KernelInputs): Kernel {
  // V8 inlines this and so learns the constants, even when it compiles the loop in mid-run.
  // Captured directly, they are then unknown, and the loop stays at less than half the speed.
  const given = (): KernelInputs => inputs;
  return (from, to, poseRow) => {
    let missed = 0;
    for (let index = from & 0x3fffffff, end = to & 0x3fffffff; index < end; index++) {
      const { stride, spatial, upZ, sweeps, order, row, home, pose, misses } = given();
      const { starts, ends, xOf, yOf, zOf, headingOf, iOf, jOf, kOf, wOf } = given().columns;
      const { spline, speed, distance, direction, offset, height } = given();
      const { whole, objects, xs, ys, zs, angles, qx, qy, qz, qw } = given();
      let entity: number;
      let r: number;
      let u: number;
      let facing: number;
      let right: number;
      let lift = 0;
      if (sweeps) {
        entity = order[index];
        // The mask changes no row, but spares the compiler its checks of sign and overflow.
        r = row[entity] & 0x3fffffff;
        facing = direction[entity];
        const before = distance[entity];
        const after = before + speed[entity] * facing * pose[4];
        let low = starts[r];
        let high = ends[r];
        // The old distance is checked too, or a jump could carry it past a marker unseen.
        if (!(before >= low && before <= high && spline[entity] === home[entity])) {
          misses[missed++] = entity;
          continue;
        }
        if (!(after > low && after < high)) {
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
        distance[entity] = after;
        u = after - low;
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

      // Horner's rule, with its steps kept for the slope.
      const x3 = xOf.c4[r] * u + xOf.c3[r];
      const y3 = yOf.c4[r] * u + yOf.c3[r];
      const x2 = x3 * u + xOf.c2[r];
      const y2 = y3 * u + yOf.c2[r];
      const x1 = x2 * u + xOf.c1[r];
      const y1 = y2 * u + yOf.c1[r];
      let x = x1 * u + xOf.c0[r];
      let y = y1 * u + yOf.c0[r];
      let z = 0;

      // A number less itself is 0 only if it is finite.
      if (spatial) {
        z = (((zOf.c4[r] * u + zOf.c3[r]) * u + zOf.c2[r]) * u + zOf.c1[r]) * u + zOf.c0[r];
        if (qx !== undefined || right !== 0 || lift !== 0) {
          const i = (((iOf.c4[r] * u + iOf.c3[r]) * u + iOf.c2[r]) * u + iOf.c1[r]) * u + iOf.c0[r];
          const j = (((jOf.c4[r] * u + jOf.c3[r]) * u + jOf.c2[r]) * u + jOf.c1[r]) * u + jOf.c0[r];
          const k = (((kOf.c4[r] * u + kOf.c3[r]) * u + kOf.c2[r]) * u + kOf.c1[r]) * u + kOf.c0[r];
          const w = (((wOf.c4[r] * u + wOf.c3[r]) * u + wOf.c2[r]) * u + wOf.c1[r]) * u + wOf.c0[r];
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
        const tx = ((xOf.c4[r] * u + x3) * u + x2) * u + x1;
        const ty = ((yOf.c4[r] * u + y3) * u + y2) * u + y1;
        // The slope is within 0.1% of unit length, so one Newton step stands in for the square root.
        const reach = right * (upZ * (1.5 - 0.5 * (tx * tx + ty * ty)));
        x += ty * reach;
        y -= tx * reach;
      }

      if (angles !== undefined) {
        let angle =
          (((headingOf.c4[r] * u + headingOf.c3[r]) * u + headingOf.c2[r]) * u + headingOf.c1[r]) *
            u +
          headingOf.c0[r];
        if (facing < 0) angle += angle > 0 ? -Math.PI : Math.PI;
        if (!(Math.abs(angle) <= Math.PI)) {
          if (angle !== angle) {
            misses[missed++] = ~entity;
            continue;
          }
          angle += angle > 0 ? -2 * Math.PI : 2 * Math.PI;
        }
        angles[entity] = angle;
      }
      if (objects === undefined) {
        xs[entity] = whole ? Math.round(x) : x;
        ys[entity] = whole ? Math.round(y) : y;
        if (zs !== undefined) zs[entity] = whole ? Math.round(z) : z;
      } else {
        const object = objects[entity];
        if (object) {
          object.x = x;
          object.y = y;
          if (spatial && object.z !== undefined) object.z = z;
        }
      }
    }
    return missed;
  };
}
