import type { World } from "bitecs";
import type { SplinePlugin } from "../../components/plugin.ts";
import { VIRTUAL_CAMERA, type VirtualCameraComponent } from "../../components/virtual-camera.ts";
import { type WorldSetup, checkPlugin } from "../../components/world-setup.ts";
import type { PathPlugin } from "../runtime/feature.ts";
import { loadedSetup } from "../runtime/load-sync.ts";
import { cameraIndexOf } from "./camera-index.ts";

const PLUGIN: PathPlugin<{ VirtualCamera: VirtualCameraComponent }> = {
  name: "cameraPlugin",
  order: 5,
  definitions: [VIRTUAL_CAMERA],
  features: [cameraIndexOf],
};

/** Give this to `setupSplines` to use `addVirtualCamera` and `cameraSystem`. */
export const cameraPlugin: SplinePlugin<{ VirtualCamera: VirtualCameraComponent }> = PLUGIN;

/** A world's set-up, with every load read. It refuses a world without the plugin. */
export function cameraSetup(world: World): WorldSetup {
  const setup = loadedSetup(world);
  checkPlugin(setup, cameraPlugin);
  return setup;
}
