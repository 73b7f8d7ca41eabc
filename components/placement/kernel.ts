import type { NumberArray, PositionObjects } from "../outputs.ts";

export interface KernelInputs {
  readonly sweeps: boolean;
  readonly rows: Float64Array;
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
 * That is why it calls nothing and spells out a row's cells:
 *
 *   0 from, 1 to, then five coefficients each for 2 x, 7 y, 12 heading, 17 z, and 22, 27, 32 the normal.
 */
export function createKernel(inputs: KernelInputs): Kernel {
  // V8 inlines this and so learns the constants, even when it compiles the loop in mid-run.
  // Captured directly, they are then unknown, and the loop stays at less than half the speed.
  const given = (): KernelInputs => inputs;
  return (from, to, poseRow) => {
    const dt = inputs.pose[4];
    let missed = 0;
    for (let index = from; index < to; index++) {
      const { rows, stride, spatial, upZ, sweeps, order, row, home, pose, misses } = given();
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
        // The mask changes no row, but tells the compiler that adding to it can't overflow.
        r = row[entity] & 0x3fffffff;
        facing = direction[entity];
        const before = distance[entity];
        const after = before + speed[entity] * facing * dt;
        let low = rows[r];
        let high = rows[r + 1];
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
            low = rows[r];
            high = rows[r + 1];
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
        u = pose[0] - rows[r];
        facing = pose[1] | 0;
        right = pose[2];
        lift = pose[3];
      }

      const x4 = rows[r + 6];
      const y4 = rows[r + 11];
      const x3 = x4 * u + rows[r + 5];
      const y3 = y4 * u + rows[r + 10];
      const x2 = x3 * u + rows[r + 4];
      const y2 = y3 * u + rows[r + 9];
      const x1 = x2 * u + rows[r + 3];
      const y1 = y2 * u + rows[r + 8];
      let x = x1 * u + rows[r + 2];
      let y = y1 * u + rows[r + 7];
      let z = 0;

      if (spatial) {
        const z4 = rows[r + 21];
        const z3 = z4 * u + rows[r + 20];
        const z2 = z3 * u + rows[r + 19];
        const z1 = z2 * u + rows[r + 18];
        z = z1 * u + rows[r + 17];
        if (qx !== undefined || right !== 0 || lift !== 0) {
          let nx = ((rows[r + 26] * u + rows[r + 25]) * u + rows[r + 24]) * u + rows[r + 23];
          let ny = ((rows[r + 31] * u + rows[r + 30]) * u + rows[r + 29]) * u + rows[r + 28];
          let nz = ((rows[r + 36] * u + rows[r + 35]) * u + rows[r + 34]) * u + rows[r + 33];
          nx = nx * u + rows[r + 22];
          ny = ny * u + rows[r + 27];
          nz = nz * u + rows[r + 32];
          if (nx !== nx) {
            misses[missed++] = ~entity;
            continue;
          }
          let tx = ((x4 * u + x3) * u + x2) * u + x1;
          let ty = ((y4 * u + y3) * u + y2) * u + y1;
          let tz = ((z4 * u + z3) * u + z2) * u + z1;
          let bx = ty * nz - tz * ny;
          let by = tz * nx - tx * nz;
          let bz = tx * ny - ty * nx;
          const tangentScale = 1 / Math.sqrt(tx * tx + ty * ty + tz * tz);
          const binormalScale = 1 / Math.sqrt(bx * bx + by * by + bz * bz);
          tx *= tangentScale;
          ty *= tangentScale;
          tz *= tangentScale;
          bx *= binormalScale;
          by *= binormalScale;
          bz *= binormalScale;
          nx = by * tz - bz * ty;
          ny = bz * tx - bx * tz;
          nz = bx * ty - by * tx;
          // A number less itself is 0 only if it is finite.
          if (right !== 0 && right - right === 0) {
            x += bx * right;
            y += by * right;
            z += bz * right;
          }
          if (lift !== 0 && lift - lift === 0) {
            x += nx * lift;
            y += ny * lift;
            z += nz * lift;
          }
          if (qx !== undefined) {
            // The rotation's columns are the binormal, the normal and the tangent reversed.
            const ahead = facing < 0 ? -1 : 1;
            bx *= ahead;
            by *= ahead;
            bz *= ahead;
            tx *= -ahead;
            ty *= -ahead;
            tz *= -ahead;
            // Each case is the quaternion times one of its own parts, which is known to be large.
            let i: number;
            let j: number;
            let k: number;
            let w: number;
            if (tz < 0 && bx > ny) {
              i = 1 + bx - ny - tz;
              j = by + nx;
              k = tx + bz;
              w = nz - ty;
            } else if (tz < 0) {
              i = by + nx;
              j = 1 - bx + ny - tz;
              k = nz + ty;
              w = tx - bz;
            } else if (bx < -ny) {
              i = tx + bz;
              j = nz + ty;
              k = 1 - bx - ny + tz;
              w = by - nx;
            } else {
              i = nz - ty;
              j = tx - bz;
              k = by - nx;
              w = 1 + bx + ny + tz;
            }
            const scale = 1 / Math.sqrt(i * i + j * j + k * k + w * w);
            qx[entity] = i * scale;
            qy[entity] = j * scale;
            qz[entity] = k * scale;
            qw[entity] = w * scale;
          }
        }
      } else if (right !== 0 && right - right === 0) {
        const tx = ((x4 * u + x3) * u + x2) * u + x1;
        const ty = ((y4 * u + y3) * u + y2) * u + y1;
        // The slope is within 0.1% of unit length, so one Newton step stands in for the square root.
        const reach = right * upZ * (1.5 - 0.5 * (tx * tx + ty * ty));
        x += ty * reach;
        y -= tx * reach;
      }

      if (angles !== undefined) {
        let angle =
          (((rows[r + 16] * u + rows[r + 15]) * u + rows[r + 14]) * u + rows[r + 13]) * u +
          rows[r + 12];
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
