/* A whole feature, written as the architecture page describes: gates that charge the followers near them. */
import type { World } from "bitecs";
import { type Codec, STATELESS_CODEC, readStored } from "../../components/codec.ts";
import { idColumn, listColumn, numberColumn } from "../../components/columns.ts";
import type { ComponentDefinition } from "../../components/definition.ts";
import { PATH_FOLLOWER } from "../../components/path-follower.ts";
import { checkEntity, checkPlugin, perWorld, storeOf } from "../../components/world-setup.ts";
import type { Feature, PathPlugin } from "../../systems/runtime/feature.ts";
import { loadedSetup } from "../../systems/runtime/load-sync.ts";
import { splineIndexOf } from "../../systems/splines/spline-index.ts";

export interface TollComponent {
  spline: Uint32Array;
  takings: Float64Array;
  stored: (number[] | undefined)[];
}

/** Version 1 has a rate for each follower and second. Version 2 adds a charge for each unit of distance. */
const TOLL_CODEC: Codec<TollComponent, { rate: number; perUnit: number }> = {
  readers: [
    ({ stored }, entity) => stored[entity] && { rate: stored[entity][1], perUnit: 0 },
    ({ stored }, entity) => ({ rate: stored[entity]![1], perUnit: stored[entity]![2] }),
  ],
  write({ stored }, entity, { rate, perUnit }) {
    stored[entity] = perUnit === 0 ? [1, rate] : [2, rate, perUnit];
  },
};

const TOLL: ComponentDefinition<TollComponent> = {
  name: "Toll",
  createColumns: () => ({ spline: idColumn(), takings: numberColumn(), stored: listColumn("f64") }),
  references: [{ field: "spline", to: ["SplinePath"], required: true }],
};

const LEDGER: ComponentDefinition<{ stored: (number[] | undefined)[] }> = {
  name: "Ledger",
  hidden: true,
  createColumns: () => ({ stored: listColumn("f64") }),
};

const tollsOf = perWorld((setup): Feature => {
  const store = storeOf(setup, TOLL);
  const followers = storeOf(setup, PATH_FOLLOWER);
  return {
    store,
    load: (entity) => readStored(TOLL_CODEC, store.columns, entity),
    afterMove(dt) {
      const { spline, distance } = followers.columns;
      for (const toll of store.entities()) {
        const { rate, perUnit } = readStored(TOLL_CODEC, store.columns, toll);
        for (const follower of followers.entities()) {
          if (spline[follower] !== store.columns.spline[toll]) continue;
          store.columns.takings[toll] += rate * dt + perUnit * distance[follower];
        }
      }
    },
  };
});

export const tollPlugin: PathPlugin<{ Toll: TollComponent }> = {
  name: "tollPlugin",
  order: 100,
  definitions: [TOLL, LEDGER],
  features: [tollsOf],
};

export function addToll(world: World, entity: number, { spline, rate, perUnit = 0 }): void {
  const setup = loadedSetup(world);
  checkPlugin(setup, tollPlugin);
  checkEntity(world, entity);
  splineIndexOf(setup).check(spline, "spline");
  const store = storeOf(setup, TOLL);
  store.makeRoom(entity);
  store.columns.spline[entity] = spline;
  store.columns.takings[entity] = 0;
  TOLL_CODEC.write(store.columns, entity, { rate, perUnit });
  store.add(entity);
}

/** A second plugin, which lists the phases as they run. */
export function loggingPlugin(log: string[]): PathPlugin<{ Log: object }> {
  const LOG = { name: "Log", createColumns: () => ({ stored: listColumn("f64") }) };
  const phases = ["sync", "beforeMove", "move", "afterMove"];
  const feature = (setup): Feature => ({
    store: storeOf(setup, LOG),
    load: (entity) => readStored(STATELESS_CODEC, storeOf(setup, LOG).columns, entity),
    ...Object.fromEntries(
      phases.map((phase) => [
        phase,
        () =>
          log.push(`${phase} at ${Math.max(...storeOf(setup, PATH_FOLLOWER).columns.distance)}`),
      ]),
    ),
  });
  return { name: "loggingPlugin", order: 200, definitions: [LOG], features: [feature] };
}
