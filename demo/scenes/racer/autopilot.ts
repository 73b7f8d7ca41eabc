import { type Car, GRIP, type Pedals } from "./car.ts";
import { TRACK, frameAt, headingOf, onLap, shortTurn } from "./circuit.ts";

/** The share of the tyres' grip that it dares to use. */
const NERVE = 0.8;
/** In seconds of travel: the places ahead where it looks for a bend. */
const GLANCES = [0.1, 0.4, 0.7];

/** Drives the middle of the road, between the rivals' two lanes. */
export function autopilot(car: Car): Pedals {
  const { distance, speed } = car;
  const reach = 8 + 0.3 * Math.abs(speed);
  const from = frameAt(distance, car.offset).position;
  const to = frameAt(distance + reach).position;
  const bearing = headingOf({ x: to.x - from.x, y: 0, z: to.z - from.z });
  // Pure pursuit: the rate of turn that puts it on an arc through that point.
  const rate = (2 * speed * Math.sin(shortTurn(bearing - car.heading))) / reach;
  const bends = GLANCES.map((time) =>
    TRACK.curvature(TRACK.parameterAtDistance(onLap(distance + speed * time))),
  );
  return {
    steer: Math.max(-1, Math.min(rate / (car.turnRate || 1), 1)),
    throttle: speed * speed * Math.max(...bends) > NERVE * GRIP ? -1 : 1,
  };
}
