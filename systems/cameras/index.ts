export type { VirtualCameraComponent } from "../../components/virtual-camera.ts";
export { type VirtualCameraOptions, addVirtualCamera } from "./add-virtual-camera.ts";
export { cameraPlugin } from "./camera-plugin.ts";
export { type CameraView, cameraSystem } from "./camera-system.ts";
