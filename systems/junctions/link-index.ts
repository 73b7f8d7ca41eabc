import { PATH_LINK, PATH_LINK_CODEC, type PathLinkComponent } from "../../components/path-link.ts";
import { type WorldSetup, perWorld, storeOf } from "../../components/world-setup.ts";
import { AttachmentIndex } from "../splines/attachment-index.ts";
import type { Link } from "../splines/event-points.ts";
import type { SplineCache } from "../splines/spline-cache.ts";

/** A world's links, by the spline that they leave. Weights are never cached. */
export class LinkIndex extends AttachmentIndex<PathLinkComponent> {
  leaving(spline: SplineCache): ReadonlySet<Link> {
    return this.bySpline.get(spline.entity) as ReadonlySet<Link>;
  }

  isOpen(link: Link): boolean {
    return this.store.columns.weight[link.entity] > 0;
  }
}

export const linkIndexOf: (setup: WorldSetup) => LinkIndex = /* @__PURE__ */ perWorld(
  (setup) =>
    new LinkIndex(setup, storeOf(setup, PATH_LINK), {
      codec: PATH_LINK_CODEC,
      placesOf: ({ from, fromDistance, to, toDistance }) => [from, fromDistance, to, toDistance],
      addTo: (point, link) => point.links.push(link as Link),
    }),
);
