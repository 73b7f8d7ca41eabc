import { readFileSync } from "node:fs";
import { expect } from "vitest";
import type { SplineAsset } from "../../../src/index.ts";

/** x and y of each control point. */
export function corners(asset: SplineAsset): number[][] {
  return asset.points.map(({ position }) => [position.x, position.y]);
}

/** x, y and z of each control point. */
export function positions(asset: SplineAsset): number[][] {
  return asset.points.map(({ position: { x, y, z } }) => [x, y, z]);
}

export function totalLength(assets: readonly SplineAsset[]): number {
  return assets.reduce((sum, asset) => sum + asset.build().length, 0);
}

/** `[minX, minY, maxX, maxY]` around all the curves. */
export function boundsOf(assets: readonly SplineAsset[]): number[] {
  const boxes = assets.map((asset) => asset.build().bounds());
  return [
    Math.min(...boxes.map(({ min }) => min.x)),
    Math.min(...boxes.map(({ min }) => min.y)),
    Math.max(...boxes.map(({ max }) => max.x)),
    Math.max(...boxes.map(({ max }) => max.y)),
  ];
}

export function expectNear(
  actual: readonly number[],
  expected: readonly number[],
  tolerance = 1e-9,
) {
  const snapped = actual.map((value, index) =>
    Math.abs(value - expected[index]) <= tolerance ? expected[index] : value,
  );
  expect(snapped).toEqual(expected);
}

export function svg(body: string, attributes = 'viewBox="0 0 200 100"'): string {
  const namespaces =
    'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"';
  return `<svg ${namespaces} ${attributes}>${body}</svg>`;
}

export function fixture(name: string): string {
  return readFileSync(new URL(`../../fixtures/formats/${name}`, import.meta.url), "utf8");
}

/** What a reader gives, and what it tells `onWarning`. */
export function withWarnings(
  read: (text: any, options: any) => SplineAsset[],
  text: string | Uint8Array,
  options: object = {},
) {
  const warnings: string[] = [];
  const assets = read(text, { ...options, onWarning: (message: string) => warnings.push(message) });
  return { assets, warnings };
}
