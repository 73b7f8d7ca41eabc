import { STATELESS_CODEC, readStored } from "../../components/codec.ts";
import { DOLLY } from "../../components/dolly.ts";
import { type WorldSetup, storeOf } from "../../components/world-setup.ts";
import type { Feature } from "../runtime/feature.ts";

/** Dollies have no cache and a system of their own, so a load has only to check them. */
export function dollyLoaderOf(setup: WorldSetup): Feature {
  const store = storeOf(setup, DOLLY);
  return { store, load: (entity) => readStored(STATELESS_CODEC, store.columns, entity) };
}
