import type { WorldSetup } from "../../components/world-setup.ts";
import { grown } from "../../src/core/typed-arrays.ts";
import { linkIndexOf } from "../junctions/link-index.ts";
import { networkGraphOf } from "../junctions/network-graph.ts";

/** Returns a function that says whether a way may have opened since it was last called. */
export function watchForOpenings(setup: WorldSetup): () => boolean {
  const graph = networkGraphOf(setup);
  const { store } = linkIndexOf(setup);
  let wasOpen = new Uint8Array(0);
  let hasChanged = true;
  graph.changed.listen(() => (hasChanged = true));

  function readWeights(): void {
    const links = store.entities();
    const { weight } = store.columns;
    if (wasOpen.length < weight.length) wasOpen = grown(wasOpen, weight.length);
    for (let index = 0; index < links.length; index++) {
      const isOpen = +(weight[links[index]] > 0);
      if (isOpen > wasOpen[links[index]]) hasChanged = true;
      wasOpen[links[index]] = isOpen;
    }
  }

  return () => {
    graph.update();
    readWeights();
    const changed = hasChanged;
    hasChanged = false;
    return changed;
  };
}
