/* The fields of entities. */
import { hasComponent } from "bitecs";
import {
  checkFits,
  integerRangeOf,
  type NumberArray,
  type PositionObjects,
} from "../../../components/outputs.ts";
import type { WorldSetup } from "../../../components/world-setup.ts";
import { show } from "../../../src/core/checks.ts";
import { suggestName } from "../../../src/core/nearest-name.ts";
import { SplineError } from "../../../src/core/spline-error.ts";
import {
  addField,
  findField,
  type Field,
  type FieldAccessor,
  type WriteRow,
  type TargetRecord,
} from "./field.ts";

type Axis = "x" | "y" | "z";

interface Channel extends FieldAccessor {
  /** Names it in messages and in snapshots, like "position.x". */
  readonly label: string;
  /** The component that an entity must have for its name to mean this channel. */
  readonly component?: object;
  /** Refuses an entity that it has no room for. */
  check(entity: number): void;
}

/** The channels of one world. Their accessors take the first indices. */
export class Channels {
  readonly #setup: WorldSetup;
  readonly #byName = new Map<string, Channel[]>();
  readonly #byLabel = new Map<string, Channel>();

  constructor(setup: WorldSetup) {
    this.#setup = setup;
    const { position, angle, channels, components } = setup;
    for (const [name, array] of Object.entries(channels)) {
      this.#addArray(name, `channels.${name}`, () => array);
    }
    for (const axis of ["x", "y", "z"] as const) {
      if (Array.isArray(position)) this.#addAxis(position, axis);
      else if (position?.[axis]) this.#addArray(axis, `position.${axis}`, () => position[axis]!);
    }
    if (angle) this.#addArray("angle", "angle", () => angle);
    const { PathFollower, Dolly } = components;
    for (const name of ["distance", "speed", "offset"] as const) {
      this.#addArray(name, `PathFollower.${name}`, () => PathFollower[name], PathFollower);
    }
    // A dolly's own distance is the dolly system's to move, toward the goal.
    this.#addArray("distance", "Dolly.goal", () => Dolly.goal, Dolly);
    this.#addArray("offset", "Dolly.offset", () => Dolly.offset, Dolly);
  }

  get count(): number {
    return this.#byLabel.size;
  }

  /** The field that a tween's key means for an entity. */
  named(targetRecord: TargetRecord, name: string): Field {
    const { world } = this.#setup;
    const entity = targetRecord.target as number;
    for (const channel of this.#byName.get(name) ?? this.#refuseName(name)) {
      const { component } = channel;
      if (!component || hasComponent(world, entity, component))
        return fieldOf(targetRecord, channel);
    }
    throw new SplineError(
      `entity ${entity} has no ${name} to tween, as it is not a follower; call addFollower first.`,
    );
  }

  /** The field that a snapshot names. */
  labelled(targetRecord: TargetRecord, label: string): Field {
    const channel = this.#byLabel.get(label);
    if (channel) return fieldOf(targetRecord, channel);
    throw new SplineError(
      `a loaded tween writes to ${show(label)}, which this world lacks; give it to setupSplines.`,
    );
  }

  #refuseName(name: string): never {
    const option = /^[xyz]$/.test(name) ? "position" : name === "angle" ? "angle" : "channels";
    const suggestion = option === "channels" ? suggestName(name, this.#byName.keys()) : "";
    throw new SplineError(
      `there is no channel named ${show(name)}; add it to ${option} in setupSplines.${suggestion}`,
    );
  }

  /** `array` is asked anew each time, because a component's arrays are replaced as they grow. */
  #addArray(name: string, label: string, array: () => NumberArray, component?: object): void {
    this.#add(name, {
      index: this.count,
      label,
      component,
      range: integerRangeOf(array()),
      check: (entity) => checkFits(array(), label, entity),
      // A hole in a plain array reads as a typed array's cell would.
      read: ({ holder }) => array()[holder as number] ?? 0,
      storage: array,
      createWrite: (copy, { entities }, cell) =>
        copy(arrayStore, { array: array(), entities, cell }),
    });
  }

  #addAxis(objects: PositionObjects, axis: Axis): void {
    this.#add(axis, {
      index: this.count,
      label: `position.${axis}`,
      range: undefined,
      check(entity): void {
        if (objects[entity]?.[axis] !== undefined) return;
        throw new SplineError(`position[${entity}] has no ${axis} to tween; set it first.`);
      },
      read: ({ holder }) => objects[holder as number]?.[axis],
      createWrite: (copy, { entities }, cell) => copy(axisStore, { objects, axis, entities, cell }),
    });
  }

  #add(name: string, channel: Channel): void {
    this.#byLabel.set(channel.label, channel);
    this.#byName.set(name, [...(this.#byName.get(name) ?? []), channel]);
  }
}

function fieldOf(targetRecord: TargetRecord, accessor: Channel): Field {
  accessor.check(targetRecord.target as number);
  return (
    findField(targetRecord, accessor.label) ?? addField(targetRecord, accessor, accessor.label)
  );
}

interface StoreInputs {
  readonly entities: Uint32Array;
  readonly cell: Float64Array;
}

function arrayStore(inputs: StoreInputs & { array: NumberArray }): WriteRow {
  return (row) => {
    const { array, entities, cell } = inputs;
    array[entities[row]] = cell[0];
  };
}

function axisStore(inputs: StoreInputs & { objects: PositionObjects; axis: Axis }): WriteRow {
  return (row) => {
    const { objects, axis, entities, cell } = inputs;
    const object = objects[entities[row]];
    if (object) object[axis] = cell[0];
  };
}
