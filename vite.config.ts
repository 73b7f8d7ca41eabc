import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const source = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig({
  root: source("demo"),
  base: "./",
  // The demo imports the package by name, as a user would, and gets the source.
  resolve: {
    alias: [
      { find: /^bitecs-splines$/, replacement: source("index.ts") },
      { find: "bitecs-splines/math", replacement: source("src/index.ts") },
      { find: "bitecs-splines/formats", replacement: source("src/formats/index.ts") },
      { find: "bitecs-splines/pixi", replacement: source("systems/pixi/index.ts") },
    ],
  },
  build: { outDir: source("build/demo"), emptyOutDir: true, chunkSizeWarningLimit: 1000 },
  test: {
    root: source("."),
    maxWorkers: "100%",
    projects: [
      {
        extends: true,
        root: source("."),
        test: {
          name: "node",
          include: ["test/**/*.test.ts"],
          exclude: ["test/browser/**"],
          setupFiles: ["test/support/seed-properties.ts"],
          testTimeout: 120_000,
          pool: "threads",
          isolate: false,
        },
      },
      {
        extends: true,
        root: source("."),
        test: {
          name: "browser",
          include: ["test/browser/**/*.test.ts"],
          fileParallelism: false,
          testTimeout: 300_000,
          hookTimeout: 180_000,
        },
      },
    ],
  },
});
