export * from "./src/index.ts";
export * from "./systems/tweens/index.ts";
