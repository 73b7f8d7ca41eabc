import { addEntity } from "bitecs";
import { createSnapshotDeserializer, createSnapshotSerializer } from "bitecs/serialization";
import { stage } from "./stage.ts";

type Stage = ReturnType<typeof stage>;

const BUFFER = new ArrayBuffer(1 << 17);

const listOf = ({ position: { x, y } }: Stage, saved: object[]) => [{ x, y }, ...saved];

export function save(game: Stage): ArrayBuffer {
  return createSnapshotSerializer(game.world, listOf(game, game.saved), BUFFER)();
}

/** Returns a function from a saved id to its loaded one. */
export function load(game: Stage, snapshot: ArrayBuffer, saved = game.saved) {
  const ids = createSnapshotDeserializer(game.world, listOf(game, saved))(snapshot);
  return (id: number) => ids.get(id)!;
}

/** A new world that has loaded `game` under other ids, and has had no other call. */
export function copyOf(game: Stage, options = {}) {
  const copy = stage(options);
  for (let count = 0; count < 7; count++) addEntity(copy.world);
  return { ...copy, id: load(copy, save(game)) };
}
