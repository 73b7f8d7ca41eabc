import {
  FORWARD,
  PARAMETER,
  RIGHT,
  SIDE,
  type Section,
  UP,
  WIDTH,
  dotOf,
  newSection,
} from "./section.ts";
import type { Sweep } from "./sweep.ts";

/** A normal leans along the spline by no more than this slope, which a frame's flip would make infinite. */
const STEEPEST = 2;
/** An edge of no width still faces the way that a narrow one would. */
const NARROWEST = 1e-9;

/** The normals of the true surface, so they lean where the profile widens or twists. */
export class RingNormals {
  readonly #sweep: Sweep;
  /** The unit direction of each edge of the profile, on the ring in hand. */
  readonly #edges: Float64Array;
  /** How a point moves along the spline: forward, right and up in turn, each as a + b × right + c × up. */
  readonly #motion = new Float64Array(9);
  readonly #rates = newSection();

  constructor(sweep: Sweep) {
    this.#sweep = sweep;
    this.#edges = new Float64Array(3 * sweep.profile.edgeCount);
  }

  /** Writes those of a ring, from the index `at`. Unless it `leans`, the surface is taken to run straight ahead. */
  write(
    points: Float64Array,
    section: Section,
    leans: boolean,
    normals: Float32Array,
    at: number,
  ): void {
    const { columns, facing } = this.#sweep.profile;
    const edges = this.#edges;
    const motion = this.#motion;
    this.#findEdges(points, section);
    motion.fill(0);
    if (leans) this.#findMotion(section);
    for (const { point, edgeBefore, edgeAfter } of columns) {
      const right = points[2 * point];
      const up = points[2 * point + 1];
      const across = motion[3] + right * motion[4] + up * motion[5];
      const rise = motion[6] + right * motion[7] + up * motion[8];
      const ahead =
        Math.max(
          Math.abs(motion[0] + right * motion[1] + up * motion[2]),
          (Math.abs(across) + Math.abs(rise)) / STEEPEST,
        ) || 1;
      const byRight = across / ahead;
      const byUp = rise / ahead;
      const dx = section[FORWARD] + byRight * section[RIGHT] + byUp * section[UP];
      const dy = section[FORWARD + 1] + byRight * section[RIGHT + 1] + byUp * section[UP + 1];
      const dz = section[FORWARD + 2] + byRight * section[RIGHT + 2] + byUp * section[UP + 2];
      // Where the profile doubles back its two edges cancel, so one counts for slightly more.
      const ex = edges[3 * edgeBefore] + edges[3 * edgeAfter] * (1 + 1e-9);
      const ey = edges[3 * edgeBefore + 1] + edges[3 * edgeAfter + 1] * (1 + 1e-9);
      const ez = edges[3 * edgeBefore + 2] + edges[3 * edgeAfter + 2] * (1 + 1e-9);
      const x = ey * dz - ez * dy;
      const y = ez * dx - ex * dz;
      const z = ex * dy - ey * dx;
      const unit = facing / (Math.sqrt(x * x + y * y + z * z) || 1);
      normals[at++] = x * unit + 0;
      normals[at++] = y * unit + 0;
      normals[at++] = z * unit + 0;
    }
  }

  #findEdges(points: Float64Array, section: Section): void {
    const { edgeCount } = this.#sweep.profile;
    const width = section[WIDTH] || NARROWEST;
    for (let edge = 0; edge < edgeCount; edge++) {
      const next = 2 * edge + 2 < points.length ? 2 * edge + 2 : 0;
      const across = (points[next] - points[2 * edge]) * width;
      const rise = points[next + 1] - points[2 * edge + 1];
      const unit = 1 / (Math.sqrt(across * across + rise * rise) || 1);
      for (let axis = 0; axis < 3; axis++) {
        this.#edges[3 * edge + axis] =
          (across * section[RIGHT + axis] + rise * section[UP + axis]) * unit;
      }
    }
  }

  #findMotion(section: Section): void {
    const motion = this.#motion;
    const rates = this.#rates;
    const width = section[WIDTH];
    motion[0] = this.#sweep.fit.ratesAt(section[PARAMETER], section[SIDE], rates);
    motion[1] = dotOf(rates, RIGHT, section, FORWARD) * width;
    motion[2] = dotOf(rates, UP, section, FORWARD);
    motion[4] = rates[WIDTH];
    motion[5] = dotOf(rates, UP, section, RIGHT);
    motion[7] = -motion[5] * width;
  }
}
