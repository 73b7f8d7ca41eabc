/* The numbers of the game. Distances are in the field's units, and times in seconds. */

export const START = { gold: 120, lives: 10 };
export const LAST_WAVE = 8;
export const WAVE_BONUS = 20;

/** How many creeps the gate turns away in one wave before it breaks. */
export const GATE_STRENGTH = 10;
/** The strength that it loses each second to each creep that stands before it. */
export const BATTERING = 1;
/** The shortcut's weight while the gate is open, against 1 for the detour. */
export const OPEN_GATE_WEIGHT = 4;

export interface CreepKind {
  readonly health: number;
  readonly pace: number;
  readonly bounty: number;
  /** The kind that it becomes two of when it dies. */
  readonly splitsInto?: number;
}

/** Grunts, runners, brutes, slimes and their halves. */
export const CREEPS: readonly CreepKind[] = [
  { health: 26, pace: 72, bounty: 5 },
  { health: 16, pace: 125, bounty: 5 },
  { health: 85, pace: 50, bounty: 12 },
  { health: 22, pace: 64, bounty: 3, splitsInto: 4 },
  { health: 7, pace: 90, bounty: 2 },
];

export interface TowerKind {
  readonly name: string;
  /** To build it, and for each upgrade. */
  readonly price: number;
  readonly range: number;
  readonly reload: number;
  /** At the first level. Each upgrade adds as much again. */
  readonly damage: number;
  readonly blast: number;
  /** The share of its pace that a creep keeps when it is hit. */
  readonly slowsTo: number;
  /** How far a hit knocks a creep back. */
  readonly push?: number;
}

export const TOWERS: readonly TowerKind[] = [
  { name: "Cannon", price: 50, range: 148, reload: 0.8, damage: 11, blast: 20, slowsTo: 1 },
  { name: "Frost", price: 60, range: 132, reload: 1.2, damage: 3, blast: 48, slowsTo: 0.45 },
  { name: "Gust", price: 70, range: 122, reload: 3, damage: 4, blast: 36, slowsTo: 1, push: 70 },
];
export const TOP_LEVEL = 3;
export const TOWER_RADIUS = 22;
/** Long enough that a shot at where a creep is now would miss it. */
export const FLIGHT_TIME = 0.45;
export const THAW_TIME = 2.5;

/** `reach` is how near the middle of a road must pass for its creeps to tread on the plate. */
export const SPIKES = { price: 20, damage: 20, charges: 6, slowsTo: 0.6, reach: 24 };

/** A wave's creeps, in marching order, as indices into `CREEPS`. */
export function waveKinds(wave: number): number[] {
  return Array.from({ length: 6 + 2 * wave }, (_, place) => {
    if (wave >= 3 && place % 6 === 0) return 2;
    if (wave >= 2 && place % 6 === 4) return 3;
    return wave >= 2 && place % 3 === 2 ? 1 : 0;
  });
}

/** What a wave multiplies its creeps' health by. */
export function toughness(wave: number): number {
  return 1 + 0.3 * (wave - 1) + 0.045 * (wave - 1) * (wave - 1);
}
