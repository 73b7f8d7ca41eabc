import { DOLLY } from "../../components/dolly.ts";
import { PATH_FOLLOWER } from "../../components/path-follower.ts";
import { PATH_TRAILER } from "../../components/path-trailer.ts";
import { type WorldSetup, storeOf } from "../../components/world-setup.ts";
import { scale, scratchVector } from "../../src/core/vector-algebra.ts";
import { newFrame } from "../../src/queries/frames.ts";
import { onSpline } from "../splines/spline-cache.ts";
import { splineIndexOf } from "../splines/spline-index.ts";
import { trailerGraphOf } from "../trailers/trailer-graph.ts";
import { type CameraPose, deriveAngle } from "./pose.ts";
import { lookRotation, normalizeRotation } from "./rotation.ts";

const forward = /* @__PURE__ */ scratchVector();
const frame = /* @__PURE__ */ newFrame();

/** Turns a pose the way that an entity faces. It returns false if nothing tells which way that is. */
export type OwnFacing = (entity: number, out: CameraPose) => boolean;

export function createOwnFacing(setup: WorldSetup): OwnFacing {
  const { angle, quaternion, up } = setup.outputs;
  const splines = splineIndexOf(setup);
  const followers = storeOf(setup, PATH_FOLLOWER);
  const trailers = storeOf(setup, PATH_TRAILER);
  const trains = trailerGraphOf(setup);
  const dollies = storeOf(setup, DOLLY);

  const byQuaternion: OwnFacing = (entity, out) => {
    if (!quaternion) return false;
    out.quaternion.x = +quaternion.x[entity];
    out.quaternion.y = +quaternion.y[entity];
    out.quaternion.z = +quaternion.z[entity];
    out.quaternion.w = +quaternion.w[entity];
    if (!normalizeRotation(out.quaternion)) return false;
    deriveAngle(out);
    return true;
  };

  const byAngle: OwnFacing = (entity, out) => {
    if (!angle || !Number.isFinite(angle[entity])) return false;
    const given = angle[entity];
    forward.x = Math.cos(given);
    forward.y = Math.sin(given);
    forward.z = 0;
    lookRotation(forward, up, out.quaternion);
    out.angle = Math.abs(given) <= Math.PI ? given : Math.atan2(forward.y, forward.x);
    return true;
  };

  const byPath: OwnFacing = (entity, out) => {
    const isFollower = followers.has(entity);
    const isTrailer = trailers.has(entity);
    if (!isFollower && !isTrailer && !dollies.has(entity)) return false;
    const { columns } = isFollower ? followers : isTrailer ? trailers : dollies;
    const spline = splines.get(columns.spline[entity]);
    if (!spline) return false;
    const { shape } = spline;
    const parameter = shape.parameterAtDistance(onSpline(spline, columns.distance[entity]));
    if (spline.carried) shape.carriedFrameAt(parameter, up, frame);
    else shape.frameAt(parameter, up, frame);
    const head = isFollower ? entity : isTrailer ? trains.heads[entity] : 0;
    scale(frame.tangent, head > 0 && followers.columns.direction[head] < 0 ? -1 : 1, forward);
    lookRotation(forward, frame.normal, out.quaternion);
    out.angle = Math.atan2(forward.y, forward.x);
    return true;
  };

  // An angle is a heading in the XY plane, so it tells all only where that plane is the ground.
  return up.x === 0 && up.y === 0
    ? (entity, out) => byQuaternion(entity, out) || byAngle(entity, out) || byPath(entity, out)
    : (entity, out) =>
        byQuaternion(entity, out) || byPath(entity, out) || (!quaternion && byAngle(entity, out));
}
