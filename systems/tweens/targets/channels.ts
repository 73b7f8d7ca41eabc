/* The fields of entities. */
import { type World, hasComponent } from "bitecs";
import {
  checkFits,
  integerRangeOf,
  type NumberArray,
  type PositionObjects,
} from "../../../components/outputs.ts";
import { DOLLY } from "../../../components/dolly.ts";
import { PATH_FOLLOWER } from "../../../components/path-follower.ts";
import type { LoopSource } from "../../../src/core/specialize.ts";
import { type WorldSetup, storeOf } from "../../../components/world-setup.ts";
import { show } from "../../../src/core/checks.ts";
import { suggestName } from "../../../src/core/nearest-name.ts";
import { SplineError } from "../../../src/core/spline-error.ts";
import { IS_DEVELOPMENT } from "../../../src/core/warnings.ts";
import type { Field, TargetRecord } from "../records.ts";
import type { FieldAccessor, WriteRow } from "./field-accessor.ts";
import { addField, findField } from "./target-record.ts";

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
  readonly #world: World;
  readonly #byName = new Map<string, Channel[]>();
  readonly #byLabel = new Map<string, Channel>();

  constructor(setup: WorldSetup) {
    this.#world = setup.world;
    const { channels } = setup;
    const { position, angle } = setup.outputs;
    for (const [name, array] of Object.entries(channels)) {
      this.#addArray(name, `channels.${name}`, () => array);
    }
    for (const axis of ["x", "y", "z"] as const) {
      if (Array.isArray(position)) this.#addAxis(position, axis);
      else if (position?.[axis]) this.#addArray(axis, `position.${axis}`, () => position[axis]!);
    }
    if (angle) this.#addArray("angle", "angle", () => angle);
    const followers = storeOf(setup, PATH_FOLLOWER);
    const dollies = storeOf(setup, DOLLY);
    for (const name of ["distance", "speed", "offset", "height"] as const) {
      const splineOf =
        name === "distance" ? (entity: number) => followers.columns.spline[entity] : undefined;
      this.#addArray(
        name,
        `PathFollower.${name}`,
        () => followers.columns[name],
        followers.component,
        splineOf,
      );
    }
    // A dolly's `distance` is moved by `dollySystem`, so tweens move its goal.
    const splineOfDolly = (entity: number): number => dollies.columns.spline[entity];
    this.#addArray(
      "distance",
      "Dolly.goal",
      () => dollies.columns.goal,
      dollies.component,
      splineOfDolly,
    );
    for (const name of ["offset", "height"] as const) {
      this.#addArray(name, `Dolly.${name}`, () => dollies.columns[name], dollies.component);
    }
  }

  get count(): number {
    return this.#byLabel.size;
  }

  /** The field that a tween's key means for an entity. */
  named(targetRecord: TargetRecord, name: string): Field {
    const entity = targetRecord.target as number;
    for (const channel of this.#byName.get(name) ?? this.#refuseName(name)) {
      const { component } = channel;
      if (!component || hasComponent(this.#world, entity, component))
        return fieldOf(targetRecord, channel);
    }
    throw new SplineError(
      `entity ${entity} has no ${name} to tween, as it is not a follower; call addFollower first.`,
    );
  }

  findLabelled(label: string): FieldAccessor | undefined {
    return this.#byLabel.get(label);
  }

  /** The field that a snapshot names. */
  labelled(targetRecord: TargetRecord, label: string): Field {
    const channel = this.#byLabel.get(label);
    if (channel) return fieldOf(targetRecord, channel);
    throw new SplineError(
      `it writes to ${show(label)}, which this world lacks; give it to setupSplines.`,
    );
  }

  #refuseName(name: string): never {
    const option = /^[xyz]$/.test(name) ? "position" : name === "angle" ? "angle" : "channels";
    const suggestion =
      IS_DEVELOPMENT && option === "channels" ? suggestName(name, this.#byName.keys()) : "";
    throw new SplineError(
      `there is no channel named ${show(name)}; add it to ${option} in setupSplines.${suggestion}`,
    );
  }

  /** `array` is asked anew each time, because a component's arrays are replaced as they grow. */
  #addArray(
    name: string,
    label: string,
    array: () => NumberArray,
    component?: object,
    splineOf?: FieldAccessor["splineOf"],
  ): void {
    this.#add(name, {
      index: this.count,
      label,
      component,
      splineOf,
      range: integerRangeOf(array()),
      check: (entity) => checkFits(array(), label, entity),
      // A hole in a plain array reads as a typed array's cell would.
      read: ({ holder }) => array()[holder as number] ?? 0,
      storage: array,
      createWrite: (build, { entities }, cell) =>
        build(ARRAY_WRITE, { array: array(), entities, cell }),
    });
  }

  #addAxis(objects: PositionObjects, axis: Axis): void {
    this.#add(axis, {
      index: this.count,
      label: `position.${axis}`,
      range: undefined,
      check(entity): void {
        if (objects[entity]?.[axis] !== undefined) return;
        const fix = Number.isNaN(objects[entity])
          ? "snapshots load objects as NaN, so set it again"
          : "set it first";
        throw new SplineError(`position[${entity}] has no ${axis} to tween; ${fix}.`);
      },
      read: ({ holder }) => objects[holder as number]?.[axis],
      createWrite: (build, { entities }, cell) =>
        build(AXIS_WRITE, { objects, axis, entities, cell }),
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

interface WriteInputs {
  readonly entities: Uint32Array;
  readonly cell: Float64Array;
}

const ARRAY_WRITE: LoopSource<WriteInputs & { array: NumberArray }, WriteRow> = {
  create: (inputs) => (row) => {
    const { array, entities, cell } = inputs;
    array[entities[row]] = cell[0];
  },
  exercise: (build) => build({})(0),
};

const AXIS_WRITE: LoopSource<WriteInputs & { objects: PositionObjects; axis: Axis }, WriteRow> = {
  create: (inputs) => (row) => {
    const { objects, axis, entities, cell } = inputs;
    const object = objects[entities[row]];
    if (object) object[axis] = cell[0];
  },
  exercise: (build) => build({ objects: [{}] })(0),
};
