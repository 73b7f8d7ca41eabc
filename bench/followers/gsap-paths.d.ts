declare module "gsap/utils/paths.js" {
  type MeasuredPath = number[][] & { totalLength: number };
  export function cacheRawPathMeasurements(path: number[][], resolution: number): MeasuredPath;
  export function getPositionOnPath(
    path: MeasuredPath,
    progress: number,
    includeAngle: boolean,
    out: { x: number; y: number; angle: number },
  ): void;
}
