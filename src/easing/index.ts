export { easing, type EasingFunction, type EasingSpec } from "./easing.ts";
