export { FollowerParticles, type FollowerParticlesOptions } from "./follower-particles.ts";
export { SplineEditor, type SplineEditorOptions } from "./spline-editor.ts";
export { SplineOverlay, type SplineOverlayOptions } from "./spline-overlay.ts";
export { SplineRibbon, type SplineRibbonOptions } from "./spline-ribbon.ts";
