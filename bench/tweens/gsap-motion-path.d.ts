declare module "gsap/MotionPathPlugin.js" {
  export const MotionPathPlugin: object;
}
