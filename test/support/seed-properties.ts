import fc from "fast-check";

// Set SEED to explore other inputs; the default keeps every run the same.
fc.configureGlobal({ seed: Number(process.env.SEED ?? 20_261_225), numRuns: 100 });
