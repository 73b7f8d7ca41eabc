import type { PathLinkComponent, PathMarkerComponent } from "../../components/layout.ts";
import type { PathRuntime } from "../runtime/path-runtime.ts";
import { EntityMap } from "../runtime/entity-map.ts";
import type { SplineCache } from "../splines/spline-cache.ts";

/** A marker's fields, as they were last read. */
export class Marker {
  readonly entity: number;
  track: SplineCache | undefined;
  distance: number = NaN;
  order: number = NaN;

  constructor(entity: number) {
    this.entity = entity;
  }
}

/** A link's fields, as they were last read. It leaves `track` at `distance`. */
export class Link extends Marker {
  to: SplineCache | undefined;
  toDistance: number = NaN;
  /** How often the journey numbered `journey` has taken it. */
  visits = 0;
  journey = 0;
}

/** A world's markers and links, each filed under its spline. */
export class Fittings {
  readonly markers: EntityMap<Marker> = new EntityMap();
  readonly links: EntityMap<Link> = new EntityMap();
  nextOrder = 0;
  /** Set at each step and whenever `PathLink.weight` is fetched, as a weight may have been written. */
  weightsFetched = true;

  readonly #paths: PathRuntime;
  readonly #PathMarker: PathMarkerComponent;
  readonly #PathLink: PathLinkComponent;
  #weights: Float64Array;

  constructor(paths: PathRuntime, PathMarker: PathMarkerComponent, PathLink: PathLinkComponent) {
    this.#paths = paths;
    this.#PathMarker = PathMarker;
    this.#PathLink = PathLink;
    this.#weights = PathLink.weight;
    Object.defineProperty(PathLink, "weight", {
      get: () => {
        this.weightsFetched = true;
        return this.#weights;
      },
      set: (weights: Float64Array) => {
        this.#weights = weights;
      },
    });
  }

  get weights(): Float64Array {
    return this.#weights;
  }

  isOpen(link: Link): boolean {
    return this.#weights[link.entity] > 0;
  }

  /** Takes in what users and loads have written. */
  sync(): void {
    this.weightsFetched = true;
    const markers = this.markers.list;
    const links = this.links.list;
    for (let index = 0; index < markers.length; index++) this.readMarker(markers[index]);
    for (let index = 0; index < links.length; index++) this.readLink(links[index]);
  }

  readMarker(marker: Marker): void {
    const { entity } = marker;
    const { spline, distance, order } = this.#PathMarker;
    const track = this.#paths.built[spline[entity]];
    const same = track === marker.track && marker.distance === (distance[entity] || 0);
    if (same && marker.order === order[entity]) return;
    this.unfileMarker(marker);
    this.#note(marker, track, distance[entity], order[entity]);
    track?.markers.add(marker);
  }

  readLink(link: Link): void {
    const { entity } = link;
    const { from, to, fromDistance, toDistance, order } = this.#PathLink;
    const target = this.#paths.built[to[entity]];
    const track = target && this.#paths.built[from[entity]];
    const sameStart = track === link.track && link.distance === (fromDistance[entity] || 0);
    const sameEnd = target === link.to && link.toDistance === (toDistance[entity] || 0);
    if (sameStart && sameEnd && link.order === order[entity]) return;
    this.unfileLink(link);
    this.#note(link, track, fromDistance[entity], order[entity]);
    link.to = target;
    link.toDistance = toDistance[entity] || 0;
    track?.exits.add(link);
    target?.entries.add(link);
  }

  unfileMarker(marker: Marker): void {
    if (marker.track?.markers.delete(marker)) this.#paths.invalidate(marker.track);
  }

  unfileLink(link: Link): void {
    link.to?.entries.delete(link);
    if (link.track?.exits.delete(link)) this.#paths.invalidate(link.track);
  }

  #note(fitting: Marker, track: SplineCache | undefined, distance: number, order: number): void {
    fitting.track = track;
    fitting.distance = distance || 0;
    fitting.order = order;
    if (order >= this.nextOrder) this.nextOrder = order + 1;
    if (track) this.#paths.invalidate(track);
  }
}
