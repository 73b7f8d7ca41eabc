import { Spline } from "../../index.ts";
import { seededRandom } from "../../src/core/random.ts";

export const DT: number = 1 / 60;

/** The same tracks and starting grid for every contestant. */
export interface Crowd {
  readonly corners: readonly (readonly [number, number, number][])[];
  readonly splines: readonly Spline[];
  readonly size: number;
  readonly track: Uint32Array;
  /** The share of its lap at which each follower starts. */
  readonly start: Float64Array;
  readonly speed: Float64Array;
}

/** One library's followers, moving. */
export interface Runner {
  readonly name: string;
  readonly run: () => void;
  /** Where it put a follower, and how far along its track it takes that to be, as a share. */
  readonly read: (follower: number) => { x: number; y: number; heading: number; share: number };
}

export interface CrowdOptions {
  readonly tracks: number;
  readonly points?: number;
  readonly size?: number;
  /** How far the tracks rise and fall. */
  readonly hills?: number;
}

/** Closed Catmull-Rom tracks whose points lie 400 to 550 from the centre, and speeds of 50 to 150. */
export function makeCrowd({ tracks, points = 32, size = 100_000, hills = 0 }: CrowdOptions): Crowd {
  const random = seededRandom(1);
  const corners = Array.from({ length: tracks }, () =>
    Array.from({ length: points }, (_, index): [number, number, number] => {
      const angle = (index / points) * 2 * Math.PI;
      const radius = 400 + 150 * random();
      return [radius * Math.cos(angle), radius * Math.sin(angle), hills * random()];
    }),
  );
  return {
    corners,
    splines: corners.map((positions) => Spline.through(positions, { closed: true, alpha: 0 })),
    size,
    track: Uint32Array.from({ length: size }, () => random() * tracks),
    start: Float64Array.from({ length: size }, random),
    speed: Float64Array.from({ length: size }, () => 50 + 100 * random()),
  };
}

/** The worst errors of a sample of followers against the exact curve: in units, and in radians. */
export function worstErrors(crowd: Crowd, runner: Runner): [position: number, heading: number] {
  let worstPosition = 0;
  let worstHeading = 0;
  for (let follower = 0; follower < crowd.size; follower += 5) {
    const { x, y, heading, share } = runner.read(follower);
    const spline = crowd.splines[crowd.track[follower]];
    const parameter = spline.parameterAtDistance(share * spline.length);
    const exact = spline.evaluate(parameter);
    const tangent = spline.tangent(parameter);
    const turn = heading - Math.atan2(tangent.y, tangent.x);
    worstPosition = Math.max(worstPosition, Math.hypot(x - exact.x, y - exact.y));
    worstHeading = Math.max(worstHeading, Math.abs(Math.atan2(Math.sin(turn), Math.cos(turn))));
  }
  return [worstPosition, worstHeading];
}
