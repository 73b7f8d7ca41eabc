import type { World } from "bitecs";
import { checkEntity } from "../../components/world-setup.ts";
import { checkNonNegative, checkObject } from "../../src/core/checks.ts";
import { type OptionNames, checkNames } from "../../src/core/option-names.ts";
import { IS_DEVELOPMENT } from "../../src/core/warnings.ts";
import { extensions } from "../follow/extensions.ts";
import { loadedSetup } from "../runtime/load-sync.ts";
import { checkDistance } from "../splines/event-points.ts";
import { splineIndexOf } from "../splines/spline-index.ts";
import { linkIndexOf } from "./link-index.ts";
import { prefetchLinks } from "./prefetch.ts";

extensions.prefetchLinks = prefetchLinks;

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

const OPTION_NAMES: OptionNames = {
  call: "addLink",
  names: "from to fromDistance toDistance weight",
  synonyms: {
    probability: "weight",
  },
};

/** Makes an entity a one-way join, which `"once"` and `"loop"` followers may take going forward. */
export function addLink(world: World, entity: number, options: LinkOptions): void {
  const setup = loadedSetup(world);
  const splines = splineIndexOf(setup);
  checkEntity(world, entity);
  if (IS_DEVELOPMENT) checkNames(options, OPTION_NAMES);
  const { fromDistance = Infinity, toDistance = 0, weight = 1 } = checkObject(options, "options");
  const from = splines.check(options.from, "from");
  const to = splines.check(options.to, "to");
  checkDistance(fromDistance, "fromDistance");
  checkDistance(toDistance, "toDistance");
  checkNonNegative(weight, "weight");

  const links = linkIndexOf(setup);
  const { store } = links;
  store.makeRoom(entity);
  store.columns.from[entity] = from.entity;
  store.columns.to[entity] = to.entity;
  store.columns.fromDistance[entity] = Math.max(fromDistance, 0);
  store.columns.toDistance[entity] = Math.max(toDistance, 0);
  store.columns.weight[entity] = weight;
  links.addLast(entity);
  store.add(entity);
}
