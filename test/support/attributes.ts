import fc from "fast-check";
import { Spline } from "../../index.ts";
import { anySpline } from "./shapes.ts";

const someValue = fc.option(fc.integer({ min: -50, max: 50 }), { nil: undefined, freq: 2 });

/** Every point has a `speed`, and some have a `width`. No segment is without length. */
export const splineWithAttributes: fc.Arbitrary<Spline> = fc
  .tuple(anySpline, fc.array(someValue, { minLength: 6, maxLength: 6 }), fc.nat(5))
  .filter(([spline]) =>
    Array.from({ length: spline.segmentCount }).every(
      (_, at) => spline.distanceAtParameter(at + 1) - spline.distanceAtParameter(at) > 1,
    ),
  )
  .map(([{ points, isClosed }, widths, sure]) => {
    const given = points.map((point, index) => {
      const width = widths[index] ?? (index === sure % points.length ? 7 : undefined);
      const speed = (index * 37) % 11;
      return { ...point, attributes: width === undefined ? { speed } : { speed, width } };
    });
    return new Spline(given, isClosed);
  });

export const valuesAt = (spline: Spline, parameter: number): number[] =>
  ["speed", "width"].map((name) => spline.attribute(name, parameter));

/** The spline of the version 2 fixtures. */
export const FIXTURE_POINTS = [
  { position: [0, 0], attributes: { width: 4, 'höhe "🚧"': -0.5 } },
  { position: [30, 0] },
  { position: [120, 0], attributes: { width: 12 } },
];
