import { type Block, SWITCH_NAMES } from "./network.ts";
import type { Railway } from "./railway.ts";

/** What the watched train is doing, and what trains have done, or will do, to the player's switches. */
export function statusOf({ network, watched }: Railway): string {
  const { service, activity, lastCall, switchesToThrow } = watched;
  const named = (blocks: readonly Block[]): string => {
    const names = SWITCH_NAMES.filter((_, index) => blocks.includes(network.switches[index]));
    return `${names.length > 1 ? "switches" : "switch"} ${names.join(", ")}`;
  };
  const parts = [`${service.name}: ${activity}`];
  if (switchesToThrow.length > 0) parts.push(`will throw ${named(switchesToThrow)}`);
  if (network.resetSwitches.size > 0)
    parts.push(`a train threw ${named([...network.resetSwitches])}`);
  return [...parts, `last stop: ${lastCall?.name ?? "none"}`].join(" · ");
}
