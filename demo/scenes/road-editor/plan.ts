import { Spline, SplineAsset } from "bitecs-splines";
import { readSplines, writeSplines } from "bitecs-splines/formats";

export const PATH_NAMES = ["road", "river"] as const;
export type PathName = (typeof PATH_NAMES)[number];
/** The user's work. */
export type Plan = Record<PathName, Spline>;

const STORAGE_KEY = "bitecs-splines road editor";

export function startingPlan(): Plan {
  // prettier-ignore
  const road = [[90, 740], [330, 770], [420, 560], [200, 380], [330, 160], [690, 250], [800, 600], [1050, 620], [1100, 180]];
  // prettier-ignore
  const river = [[900, 0], [900, 200], [720, 430], [590, 660], [590, 898]];
  return { road: Spline.through(road), river: Spline.through(river) };
}

export function assetsOf(plan: Plan): SplineAsset[] {
  return PATH_NAMES.map((name) => Object.assign(SplineAsset.from(plan[name]), { name }));
}

/** The plan in a file's paths, if they have its names. */
export function planIn(assets: readonly SplineAsset[]): Plan | undefined {
  const [road, river] = PATH_NAMES.map((name) => assets.find((asset) => asset.name === name));
  return road && river && { road: road.build(), river: river.build() };
}

/** It throws when the browser bars storage, or what is there cannot be read. */
export function loadPlan(): Plan | undefined {
  const text = localStorage.getItem(STORAGE_KEY);
  return text === null ? undefined : planIn(readSplines(text));
}

export function savePlan(plan: Plan): void {
  localStorage.setItem(STORAGE_KEY, writeSplines(assetsOf(plan)));
}

export function download(fileName: string, type: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}
