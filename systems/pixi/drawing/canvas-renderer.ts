import type { Mesh, Renderer } from "pixi.js";
import { warnOnce } from "../../../src/core/warnings.ts";

/**
 * Call it as a renderer collects a mesh. Pixi's canvas renderer has no meshes, and throws as soon as one
 * moves or changes, so there the mesh is handed to the pipe for custom drawing, and draws nothing.
 */
export function chooseRenderPipe(
  mesh: Pick<Mesh, "renderPipeId">,
  renderer: Renderer,
  warning: string,
): void {
  const canDraw = renderer.renderPipes.mesh !== undefined;
  if (!canDraw) warnOnce(warning);
  Object.assign(
    mesh,
    canDraw ? { renderPipeId: "mesh" } : { renderPipeId: "customRender", render() {} },
  );
}
