import type { NumberArray, PositionObjects } from "../../components/outputs.ts";

type Round = ((value: number) => number) | undefined;

/** What the kernel needs of a crowd. All but `order` and `weight` are by entity. */
export interface CrowdInputs {
  readonly order: Int32Array;
  /** `~row` for a timed follower or a trailer, which has been moved and needs only to be placed. */
  readonly row: Int32Array;
  readonly indexedSpline: Int32Array;
  readonly spline: Int32Array;
  readonly distance: Float64Array;
  /** Given for trailers, which have been moved already, and are posed like the follower named here. */
  readonly heads?: Int32Array;
  /** Values from follow/rests.ts. Only followers have these, and the weights of links. */
  readonly rests?: Int8Array;
  readonly weight?: Float64Array;
  readonly speed: Float64Array;
  readonly lastDistance: Float64Array;
  readonly direction: Int8Array;
  readonly offset: Float64Array;
  readonly height: Float64Array;
  readonly mode: Uint8Array;
}

export interface KernelInputs extends Partial<CrowdInputs> {
  readonly cells: Float64Array;
  readonly allocations: Int32Array;
  /** The size of every row, or 0 if that differs by spline. */
  readonly stride: number;
  /** The z of `up` in a planar world: 1 or −1. */
  readonly upZ: number;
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
 * Given a crowd, it moves and writes those at `from..to` of `order`. It returns how many it put in
 * `misses`: by id those that need the slow path, and by `~id` those that moved but whose row has no fit.
 * Given none, it writes `pose` to the entity `from`, and returns 1 if its row has no fit.
 */
export type Kernel = (from: number, to: number) => number;

/**
 * The hot loop, and the one place that writes to the user's arrays, so every way there gives the same
 * bits. Each world runs its own copy, in which the inputs are constants and unused branches vanish.
 * So it can import nothing, and these layouts are written as numbers:
 *
 * - A row, `r`: 0 from, 1 to, 2 origin, then quartics in `u`, the distance past the origin: 3 x, 8 y,
 *   13 heading, and if the row is longer than 18 cells, 18 z and 23 to 38 the quaternion.
 * - A spline's allocation: 0 its start's row, 1 its end's row, 2 its stride, 3 its size.
 * - The pose: 0 distance, 1 direction, 2 offset, 3 height, 4 `dt`, 5 row, 6 stride.
 */
export function createKernel(given: KernelInputs): Kernel {
  // The sum is in the order of `quarticAt`, and the slope in that of `slopeAt`.
  const quartic = (cells: Float64Array, at: number, u: number): number =>
    cells[at] +
    cells[at + 1] * u +
    u * u * (cells[at + 2] + cells[at + 3] * u + cells[at + 4] * (u * u));
  const slope = (cells: Float64Array, at: number, u: number): number =>
    cells[at + 1] + 2 * cells[at + 2] * u + u * u * (3 * cells[at + 3] + 4 * cells[at + 4] * u);

  return (from, to) => {
    const inputs = given as Required<KernelInputs>;
    const dt = inputs.pose[4];
    let missed = 0;
    const end = to & 0x3fffffff;
    let index = from & 0x3fffffff;
    do {
      // V8 takes the inputs for constants only if they are read in a loop. Other engines want them outside one.
      const { cells, allocations, stride, upZ, pose, misses, order, row, indexedSpline } = inputs;
      const { heads, rests, spline, speed, distance, direction, offset, height } = inputs;
      const { roundX, roundY, roundZ, roundAngle } = inputs;
      const { objects, xs, ys, zs, angles, qx, qy, qz, qw } = inputs;
      const pause = Math.min(end, index + 256);
      do {
        let entity: number;
        let size: number;
        let r: number;
        let u: number;
        let facing: number;
        let right: number;
        let lift = 0;
        if (order === undefined) {
          entity = index;
          size = pose[6] | 0;
          r = pose[5] & 0x3fffffff;
          u = pose[0] - cells[r + 2];
          facing = pose[1] | 0;
          right = pose[2];
          lift = pose[3];
          if (cells[r + 3] !== cells[r + 3]) return 1;
        } else {
          entity = order[index];
          const id = indexedSpline[entity];
          const source = heads === undefined ? entity : heads[entity];
          const cached = row[entity];
          size = stride || allocations[4 * id + 2];
          // The mask changes no row, but spares the compiler its checks of sign and overflow.
          r = (cached ^ (cached >> 31)) & 0x3fffffff;
          facing = (direction[source] >> 31) | 1;
          const step = cached < 0 ? 0 : speed[entity] * dt * facing;
          const before = distance[entity];
          let after = before + step;
          let low = cells[r];
          let high = cells[r + 1];
          // The old distance is checked too, or a jump could carry it past a marker unseen.
          if (
            before >= low &&
            before <= high &&
            after > low &&
            after < high &&
            spline[entity] === id
          ) {
            u = after - cells[r + 2];
          } else {
            const rest = heads === undefined ? rests[entity] : 4;
            const isMoved = rest === 4;
            if (isMoved) after = before;
            let isClear = isMoved ? high > low : before >= low && before <= high;
            if (isClear && !(after === low && after === before)) {
              let hops = 0;
              do {
                r = (after > low ? r + size : r - size) & 0x3fffffff;
                low = cells[r];
                high = cells[r + 1];
                isClear = after > low && after < high;
              } while (!isClear && high > low && ++hops < 16);
              if (isClear) row[entity] = r ^ (cached >> 31);
            }
            u = isClear ? after - cells[r + 2] : 0;
            // Whole crowds stand at the ends of splines, and nothing happens to them there.
            if (!isClear && rest !== 0 && allocations[4 * id + 1] > 0) {
              const isOnce = inputs.mode[entity] === 0;
              r = allocations[4 * id + ((isMoved ? before : rest) > 0 ? 1 : 0)] & 0x3fffffff;
              if (before !== cells[r]) {
                isClear =
                  before < 0 && (isMoved || (rest === -2 && isOnce && after < 0 && after > -1e300));
              } else {
                after = cells[r];
                isClear =
                  isMoved ||
                  (rest < 2
                    ? step === 0 || (rest < 0 && isOnce && step < 0)
                    : isOnce && step >= 0 && before === inputs.lastDistance[entity]);
                // The links at an end are listed after its row.
                for (let gate = r + size; rest === 2 && isClear && cells[gate] > 0; gate++) {
                  isClear = !(inputs.weight[cells[gate] | 0] > 0);
                }
              }
            }
            if (!isClear || spline[entity] !== id) {
              misses[missed++] = isMoved ? ~entity : entity;
              continue;
            }
          }
          distance[entity] = after;
          right = offset[source];
          if (size > 18) lift = height[source];
        }

        if (angles !== undefined) {
          let angle = quartic(cells, r + 13, u);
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
        let x = quartic(cells, r + 3, u);
        let y = quartic(cells, r + 8, u);
        let z = 0;

        // A number less itself is 0 only if it is finite.
        if (size > 18) {
          z = quartic(cells, r + 18, u);
          if (qx !== undefined || right !== 0 || lift !== 0) {
            const i = quartic(cells, r + 23, u);
            const j = quartic(cells, r + 28, u);
            const k = quartic(cells, r + 33, u);
            const w = quartic(cells, r + 38, u);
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
          const tx = slope(cells, r + 3, u);
          const ty = slope(cells, r + 8, u);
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
            if (size > 18 && object.z !== undefined) object.z = z;
          } catch (error) {
            inputs.onError(entity, error);
          }
        }
      } while (++index < pause);
    } while (index < end);
    return missed;
  };
}
