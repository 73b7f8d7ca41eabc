import { PATH_LINK, type PathLinkComponent } from "../../components/path-link.ts";
import { type WorldSetup, perWorld, storeOf } from "../../components/world-setup.ts";
import { type AttachmentIndex, createAttachmentIndex } from "../splines/attachment-index.ts";
import type { Link } from "../splines/event-points.ts";

/** A world's links, by the spline that they leave. Weights are never cached. */
export type LinkIndex = AttachmentIndex<PathLinkComponent>;

export function isOpen({ weight }: PathLinkComponent, { entity }: Link): boolean {
  return weight[entity] > 0;
}

export const linkIndexOf: (setup: WorldSetup) => LinkIndex = /* @__PURE__ */ perWorld((setup) =>
  createAttachmentIndex(setup, storeOf(setup, PATH_LINK), {
    places: ["from", "fromDistance", "to", "toDistance"],
    addTo: (point, link) => point.links.push(link),
  }),
);
