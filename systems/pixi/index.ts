export { FollowerCrowd, type FollowerCrowdOptions } from "./drawing/crowd/follower-crowd.ts";
export { FollowerParticles, type FollowerParticlesOptions } from "./drawing/follower-particles.ts";
export { SplineEditor, type SplineEditorOptions } from "./editor/spline-editor.ts";
export { SplineOverlay, type SplineOverlayOptions } from "./drawing/spline-overlay.ts";
export { SplineRibbon, type SplineRibbonOptions } from "./drawing/spline-ribbon.ts";
