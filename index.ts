export * from "./src/index.ts";
export { FollowMode } from "./components/layout.ts";
export { setupSplines, splineComponents, type SetupOptions } from "./components/setup.ts";
export type { SplineComponents } from "./components/world-state.ts";
export * from "./systems/tweens/index.ts";
