/* What the overlay draws of the plugins' components, in a world that has them. */
import { query } from "bitecs";
import type { PathStopComponent } from "../../../components/path-stop.ts";
import type { PathZoneComponent } from "../../../components/path-zone.ts";
import type { WorldSetup } from "../../../components/world-setup.ts";
import { add } from "../../../src/core/vector-algebra.ts";
import { vec3 } from "../../../src/core/vector.ts";
import type { Spline } from "../../../src/spline/spline.ts";
import { clampDistance } from "../../splines/spline-cache.ts";
import type { PixelLayer } from "./pixel-layer.ts";
import type { Sketch } from "./sketch.ts";

/** By entity, the splines to draw on, or `undefined` to draw nothing. */
type Shown = ReadonlyMap<number, Spline> | undefined;

const ZONE_COLOR = 0xb07cff;
const STOP_COLOR = 0xff922b;
// In pixels on screen.
const ZONE_MARGIN = 5;
const STOP_REACH = 11;

export function showZones(
  sketch: Sketch,
  setup: WorldSetup,
  shown: Shown,
  lineWidth: number,
): void {
  const { PathZone } = setup.components as { PathZone?: PathZoneComponent };
  const width = lineWidth + 2 * ZONE_MARGIN;
  const zones: [Spline, number, number, number][] = [];
  for (const entity of PathZone ? query(setup.world, [PathZone]) : []) {
    const { spline, from, to } = PathZone!;
    const shape = shown?.get(spline[entity]);
    if (!shape) continue;
    const [start, end] = [from, to].map((column) => clampDistance(column[entity], shape.length));
    if (start <= end) zones.push([shape, start, end, width]);
    else if (shape.isClosed)
      zones.push([shape, start, shape.length, width], [shape, 0, end, width]);
  }
  sketch.show(zones.flat(), (pen) => {
    for (const [shape, from, to] of zones) {
      if (from < to) pen.curve(shape.slice(from, to), ZONE_COLOR, width);
      else pen.dots([shape.evaluateAtDistance(from)], ZONE_COLOR, width / 2);
    }
  });
}

/** A stop is a bar across the path, which is thin while it lets everything through. */
export function showStops(
  sketch: Sketch,
  setup: WorldSetup,
  shown: Shown,
  layer: PixelLayer,
): void {
  const { PathStop } = setup.components as { PathStop?: PathStopComponent };
  const stops: [Spline, number, boolean][] = [];
  for (const entity of PathStop ? query(setup.world, [PathStop]) : []) {
    const { spline, distance, wait } = PathStop!;
    const shape = shown?.get(spline[entity]);
    if (shape) stops.push([shape, distance[entity], wait[entity] > 0]);
  }
  sketch.show(stops.flat(), (pen) => {
    for (const [shape, distance, holds] of stops) {
      const parameter = shape.parameterAtDistance(distance);
      const [centre, { x, y }] = [shape.evaluate(parameter), shape.tangent(parameter)];
      const reach = STOP_REACH / layer.pixelsPerUnit / (Math.hypot(x, y) || 1);
      const across = vec3(-y, x);
      pen.lines(
        [[add(centre, across, -reach), add(centre, across, reach)]],
        STOP_COLOR,
        holds ? 5 : 2,
      );
    }
  });
}
