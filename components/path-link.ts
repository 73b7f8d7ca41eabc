import { idColumn, listColumn, numberColumn } from "./columns.ts";
import type { ComponentDefinition } from "./definition.ts";

/** A one-way join between two splines. */
export interface PathLinkComponent {
  from: Uint32Array;
  to: Uint32Array;
  /** Where it leaves `from`. `Infinity` is the end, wherever an edit moves that. */
  fromDistance: Float64Array;
  /** Where it joins `to`. */
  toDistance: Float64Array;
  /** Its share of the picks. 0 closes it. May be written at any time. */
  weight: Float64Array;
  /** @internal Links at one place are picked from in this order. */
  order: Float64Array;
  /** @internal */
  stored: (number[] | undefined)[];
}

export const PATH_LINK: ComponentDefinition<PathLinkComponent> = {
  name: "PathLink",
  createColumns: () => ({
    from: idColumn(),
    to: idColumn(),
    fromDistance: numberColumn(),
    toDistance: numberColumn(),
    weight: numberColumn(),
    order: numberColumn(),
    stored: listColumn("f64"),
  }),
  references: [
    { field: "from", to: ["SplinePath"], required: true },
    { field: "to", to: ["SplinePath"], required: true },
  ],
};
