import { refuse, show } from "../../core/checks.ts";
import { SplineError } from "../../core/spline-error.ts";
import { isCoordinate, refuseCoordinate, type Vec3, vec3 } from "../../core/vector.ts";
import { parseDecimal } from "../decimal.ts";
import { faultAt, locating } from "../faults.ts";
import { checkFilePoints } from "../file-limits.ts";
import { lineAt } from "../file-text.ts";
import { isKeyword, Statements } from "./obj-statements.ts";

const REFERENCE = /^[+-]?\d+(?:\/|$)/;

/** The edges from `firstEdge` on, up to the next stretch, share an object and a name. */
interface Stretch {
  readonly firstEdge: number;
  readonly startsObject: boolean;
  readonly name: string;
}

/** The vertices and `l` statements of a file. */
export class ObjModel {
  /** The two vertices of each edge in turn, counted from 0. */
  readonly ends: number[] = [];
  readonly stretches: Stretch[] = [];
  /** Where the first statement with each keyword starts. All unknown ones go under "". */
  readonly firstOffsets: Map<string, number> = new Map();
  readonly #text: string;
  readonly #statements: Statements;
  /** Most vertices belong to meshes, so each is parsed only when a path needs it. */
  readonly #vertexOffsets: number[] = [];
  #coordinates: Float64Array | undefined;
  #objectName = "";
  #groupName = "";
  #startsObject = true;
  /** A line may come before its vertices, so the highest reference is checked at the end. */
  #highest = { reference: 0, offset: 0 };

  constructor(text: string) {
    this.#text = text;
    const statements = (this.#statements = new Statements(text));
    locating(
      () => this.lineOf(statements.start),
      () => {
        for (let keyword; (keyword = statements.nextKeyword());) this.#add(keyword);
      },
    );
    const { reference, offset } = this.#highest;
    if (reference > this.vertexCount) {
      throw faultAt(this.lineOf(offset), this.#noSuchVertex(reference, "in the file"));
    }
  }

  get vertexCount(): number {
    return this.#vertexOffsets.length;
  }

  lineOf(offset: number): string {
    return `line ${lineAt(this.#text, offset)}`;
  }

  vertex(index: number): Vec3 {
    const coordinates = (this.#coordinates ??= new Float64Array(3 * this.vertexCount).fill(NaN));
    const at = 3 * index;
    if (Number.isNaN(coordinates[at])) {
      const offset = this.#vertexOffsets[index];
      this.#statements.revisit(offset);
      coordinates.set(
        ["x", "y", "z"].map((axis) => this.#coordinate(axis, offset)),
        at,
      );
    }
    return vec3(coordinates[at], coordinates[at + 1], coordinates[at + 2]);
  }

  #coordinate(axis: string, offset: number): number {
    const field = this.#statements.nextField();
    const value = parseDecimal(field ?? "");
    if (isCoordinate(value)) return value + 0;
    if (!Number.isNaN(value)) refuseCoordinate(this.lineOf(offset), axis, value);
    throw faultAt(
      this.lineOf(offset),
      `${axis} is ${field ? show(field) : "missing"}; a vertex needs three numbers, as in "v 1.5 0 -2".`,
    );
  }

  #add(keyword: string): void {
    const statements = this.#statements;
    const kind = isKeyword(keyword) ? keyword : "";
    if (!this.firstOffsets.has(kind)) this.firstOffsets.set(kind, statements.start);
    if (keyword === "v") {
      this.#vertexOffsets.push(statements.start);
    } else if (keyword === "l") {
      this.#addLine();
    } else if (keyword === "g") {
      this.#groupName = statements.name();
    } else if (keyword === "o") {
      this.#objectName = statements.name();
      this.#groupName = "";
      this.#startsObject = true;
    }
  }

  #addLine(): void {
    let [from, count] = [-1, 0];
    for (let field; (field = this.#statements.nextField()); count++) {
      const to = this.#indexOf(field);
      if (from >= 0 && from !== to) this.#addEdge(from, to);
      from = to;
    }
    if (count < 2)
      throw new SplineError('the line has fewer than two vertices; write it as "l 1 2".');
  }

  #addEdge(from: number, to: number): void {
    const firstEdge = this.ends.length / 2;
    // Each edge gives a point or more.
    checkFilePoints(firstEdge + 1);
    const name = this.#objectName || this.#groupName;
    if (this.#startsObject || name !== this.stretches.at(-1)!.name) {
      this.stretches.push({ firstEdge, startsObject: this.#startsObject, name });
      this.#startsObject = false;
    }
    this.ends.push(from, to);
  }

  /** A negative reference counts back from the last vertex so far. */
  #indexOf(field: string): number {
    const reference = REFERENCE.test(field) ? parseInt(field, 10) : 0;
    if (reference === 0)
      refuse("a vertex of the line", field, "a whole number from 1 up or from -1 down");
    if (reference > this.#highest.reference) {
      this.#highest = { reference, offset: this.#statements.start };
    }
    if (-reference > this.vertexCount)
      throw new SplineError(this.#noSuchVertex(reference, "above it"));
    return reference > 0 ? reference - 1 : this.vertexCount + reference;
  }

  #noSuchVertex(reference: number, where: string): string {
    return (
      `the line refers to vertex ${reference}, but there are ${this.vertexCount} ${where}; ` +
      "correct it, or export the file again."
    );
  }
}
