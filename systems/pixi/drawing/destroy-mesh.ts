import type { Geometry, Mesh, Shader } from "pixi.js";

/** Frees a mesh with its geometry. `destroyBase` calls Pixi's own `destroy`, which leaves some things behind. */
export function destroyMesh(
  mesh: Mesh<Geometry, Shader>,
  geometry: Geometry,
  destroyBase: () => void,
): void {
  // This listener on a dynamic texture would keep the mesh alive.
  // oxlint-disable-next-line typescript/unbound-method
  mesh.texture.off("update", (mesh as unknown as { onViewUpdate(): void }).onViewUpdate, mesh);
  destroyBase();
  // Some releases of Pixi hold on to a geometry that was not unloaded, and older ones lack the call.
  (geometry as { unload?(): void }).unload?.();
  geometry.destroy(true);
}
