/* Each optional feature that changes how followers move is a subclass of the journey, laid over the others. */
import { type WorldSetup, perWorld } from "../../components/world-setup.ts";
import { followerMoverOf } from "../follow/follower-mover.ts";
import { eventLogOf } from "../runtime/event-log.ts";
import { ExtendedJourney } from "./extended-journey.ts";

export type JourneyClass = typeof ExtendedJourney;

export interface JourneyLayer {
  /** A layer of higher rank is the subclass, so it hears of a point first. */
  readonly rank: number;
  layOver(Base: JourneyClass): JourneyClass;
  /** Takes in what users have written to the columns that it reads. */
  sync?(setup: WorldSetup): void;
}

/** Worlds with the same layers share one class, so the engine compiles it once. */
const subclasses = /* @__PURE__ */ new Map<JourneyClass, Map<JourneyLayer, JourneyClass>>();

function subclassOf(Base: JourneyClass, layer: JourneyLayer): JourneyClass {
  const byLayer = subclasses.get(Base) ?? new Map<JourneyLayer, JourneyClass>();
  if (!byLayer.has(layer)) subclasses.set(Base, byLayer.set(layer, layer.layOver(Base)));
  return byLayer.get(layer)!;
}

/** The layers that one world has. */
export class JourneyLayers {
  readonly #setup: WorldSetup;
  readonly #layers: JourneyLayer[] = [];
  #Journey: JourneyClass = ExtendedJourney;
  #forCalls: ExtendedJourney | undefined;

  constructor(setup: WorldSetup) {
    this.#setup = setup;
  }

  /** Has steps use an extended journey from now on, with one more layer if that is given. */
  extend(layer?: JourneyLayer): void {
    const setup = this.#setup;
    if (layer) this.#layers.push(layer);
    this.#layers.sort((a, b) => a.rank - b.rank);
    this.#Journey = this.#layers.reduce(subclassOf, ExtendedJourney);
    this.#forCalls = undefined;
    followerMoverOf(setup).useJourney(new this.#Journey(setup, eventLogOf(setup)));
  }

  /** A journey that fires nothing, for calls between steps. */
  forCalls(): ExtendedJourney {
    for (const layer of this.#layers) layer.sync?.(this.#setup);
    return (this.#forCalls ??= new this.#Journey(this.#setup));
  }
}

export const journeyLayersOf: (setup: WorldSetup) => JourneyLayers = /* @__PURE__ */ perWorld(
  (setup) => new JourneyLayers(setup),
);
