export type { TerrainGrid } from "./grid.ts";
export { placeAlong, type Placement, type PlacementOptions } from "./place-along.ts";
export type { RoadProfile } from "./profile.ts";
export { carveTerrain, paintTerrain, type Road } from "./terrain.ts";
