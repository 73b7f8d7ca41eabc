import { type World, addComponent } from "bitecs";
import { checkNonNegative, checkObject } from "../../src/core/checks.ts";
import { growColumns } from "../../components/columns.ts";
import { checkDistance } from "../markers/add-marker.ts";
import { checkTrack, synced } from "../runtime/sync.ts";
import { Link } from "./link-index.ts";
import { checkEntity } from "../../components/world-setup.ts";

export interface LinkOptions {
  /** The spline that it leaves. */
  readonly from: number;
  /** The spline that it joins, which may be the same one. */
  readonly to: number;
  /** Where it leaves. It clamps, and by default is the end, wherever an edit moves that. */
  readonly fromDistance?: number;
  /** Where it joins. It clamps, and by default is the start. */
  readonly toDistance?: number;
  /** Its share of the picks, 1 by default. Where the spline goes on, staying counts as 1. 0 closes it. */
  readonly weight?: number;
}

/** Makes an entity a one-way join, which `"once"` and `"loop"` followers may take going forward. */
export function addLink(world: World, entity: number, options: LinkOptions): void {
  const setup = synced(world);
  const { fittings, components } = setup.paths;
  const { PathLink } = components;
  checkEntity(world, entity);
  const { fromDistance = Infinity, toDistance = 0, weight = 1 } = checkObject(options, "options");
  const from = checkTrack(setup, options.from, "from");
  const to = checkTrack(setup, options.to, "to");
  checkDistance(fromDistance, "fromDistance");
  checkDistance(toDistance, "toDistance");
  checkNonNegative(weight, "weight");

  growColumns(PathLink, entity);
  PathLink.from[entity] = from.entity;
  PathLink.to[entity] = to.entity;
  PathLink.fromDistance[entity] = Math.max(fromDistance, 0);
  PathLink.toDistance[entity] = Math.max(toDistance, 0);
  PathLink.weight[entity] = weight;
  PathLink.order[entity] = fittings.nextOrder;
  const { links } = fittings;
  fittings.readLink(links.get(entity) ?? links.add(entity, new Link(entity)));
  addComponent(world, entity, PathLink);
}
