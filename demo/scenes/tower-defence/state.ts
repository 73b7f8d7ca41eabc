import { type World, addComponent, addEntity, createWorld } from "bitecs";
import { createSnapshotDeserializer, createSnapshotSerializer } from "bitecs/serialization";
import {
  type SplineComponents,
  addLink,
  addSpline,
  setupSplines,
  zonePlugin,
} from "bitecs-splines";
import { type Level, ROADS } from "./level.ts";
import { GATE_STRENGTH, OPEN_GATE_WEIGHT, START } from "./rules.ts";

type Component<Field extends string> = Record<Field, number[]>;

function component<Field extends string>(...fields: Field[]): Component<Field> {
  return Object.fromEntries(fields.map((field) => [field, [] as number[]])) as Component<Field>;
}

/** All of a game is in these components and the library's, so one snapshot holds it. */
export class State {
  readonly world: World = createWorld();
  readonly Position: Component<"x" | "y"> = component("x", "y");
  readonly Facing: Component<"angle"> = component("angle");
  readonly Player: Component<"gold" | "lives" | "wave"> = component("gold", "lives", "wave");
  /** On the link to the shortcut. */
  readonly Gate: Component<"strength"> = component("strength");
  readonly Creep: Component<"kind" | "health"> = component("kind", "health");
  /** Unused, but saved games list it. */
  readonly Marching: object = {};
  readonly Tower: Component<"kind" | "level" | "reload"> = component("kind", "level", "reload");
  /** `flight` runs from 0 to 1. */
  readonly Shot: Component<"kind" | "level" | "flight"> = component("kind", "level", "flight");
  /** On a plate. */
  readonly Spikes: Component<"charges"> = component("charges");
  readonly splines: SplineComponents = setupSplines(this.world, {
    position: this.Position,
    angle: this.Facing.angle,
    channels: { flight: this.Shot.flight },
    plugins: [zonePlugin],
  });

  static fromLevel(level: Level): State {
    const state = new State();
    const { world, Player, Gate } = state;
    const [approach, shortcut, detour, homeStretch] = ROADS.map((name) => {
      const road = addEntity(world);
      addSpline(world, road, level[name], { name });
      return road;
    });
    const gate = state.spawn([Gate, { strength: GATE_STRENGTH }]);
    addLink(world, gate, { from: approach, to: shortcut, weight: OPEN_GATE_WEIGHT });
    addLink(world, addEntity(world), { from: approach, to: detour });
    addLink(world, addEntity(world), { from: shortcut, to: homeStretch });
    addLink(world, addEntity(world), { from: detour, to: homeStretch });
    state.spawn([Player, { ...START, wave: 0 }]);
    return state;
  }

  /** A save that the list with zones can't open may be from before there were any. */
  static fromSnapshot(snapshot: ArrayBuffer, hasZones = true): State {
    const state = new State();
    try {
      createSnapshotDeserializer(state.world, state.#saved(hasZones))(snapshot);
      return state;
    } catch (cause) {
      if (hasZones) return State.fromSnapshot(snapshot, false);
      throw new Error("the save is damaged.", { cause });
    }
  }

  snapshot(): ArrayBuffer {
    return createSnapshotSerializer(this.world, this.#saved())();
  }

  /** A new entity with these components and values. */
  spawn(...parts: [Component<string>, Record<string, number>][]): number {
    const entity = addEntity(this.world);
    for (const [columns, values] of parts) {
      addComponent(this.world, entity, columns);
      for (const field in columns) columns[field][entity] = values[field];
    }
    return entity;
  }

  positionOf(entity: number): { x: number; y: number } {
    return { x: this.Position.x[entity], y: this.Position.y[entity] };
  }

  #saved(hasZones = true): object[] {
    const { Position, Facing, Player, Gate, Creep, Marching, Tower, Shot, Spikes } = this;
    const ours = [Position, Facing, Player, Gate, Creep, Marching, Tower, Shot, Spikes];
    return [...ours, ...this.splines.savedWith(hasZones ? [zonePlugin] : [])];
  }
}
