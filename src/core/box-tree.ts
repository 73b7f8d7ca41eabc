/*
 * Boxes that can be searched by their distance from a point, while they come and go. It is a few fixed
 * trees, each more than twice the size of the next, and new boxes are merged in from the small end
 * (Bentley and Saxe, 1980).
 */
import type { Vec3 } from "./vector.ts";

export interface Box {
  readonly min: Vec3;
  readonly max: Vec3;
}

interface Leaf<Item> extends Box {
  /** `undefined` once it has been deleted. */
  item: Item | undefined;
}

interface Branch<Item> extends Box {
  readonly children: readonly [TreeNode<Item>, TreeNode<Item>];
}

type TreeNode<Item> = Leaf<Item> | Branch<Item>;

/** One search. `visit` may lower `reach` as it finds things. */
export interface BoxSearch<Item> {
  readonly target: Vec3;
  reach: number;
  visit(item: Item): void;
}

const AXES = ["x", "y", "z"] as const;

export class BoxTree<Item> {
  readonly #leaves = new Map<Item, Leaf<Item>>();
  #trees: { readonly root: TreeNode<Item>; readonly leaves: readonly Leaf<Item>[] }[] = [];
  #added: Leaf<Item>[] = [];
  #deleted = 0;

  set(item: Item, { min, max }: Box): void {
    this.delete(item);
    const leaf = { min, max, item };
    this.#leaves.set(item, leaf);
    this.#added.push(leaf);
  }

  delete(item: Item): void {
    const leaf = this.#leaves.get(item);
    if (!leaf) return;
    this.#leaves.delete(item);
    leaf.item = undefined;
    this.#deleted++;
  }

  /** Visits each item whose box is within reach, the nearer ones mostly first. */
  search(search: BoxSearch<Item>): void {
    this.#merge();
    for (const { root } of this.#trees) descend(root, gapTo(root, search.target), search);
  }

  #merge(): void {
    const isMostlyDeleted = this.#deleted > this.#leaves.size;
    if (this.#added.length === 0 && !isMostlyDeleted) return;
    // A new list, since a search may be under way.
    const trees = [...this.#trees];
    let leaves = this.#added;
    while (
      trees.length > 0 &&
      (isMostlyDeleted || trees.at(-1)!.leaves.length <= 2 * leaves.length)
    ) {
      leaves = leaves.concat(trees.pop()!.leaves);
    }
    const live = leaves.filter(({ item }) => item !== undefined);
    if (live.length > 0) trees.push({ root: build(live), leaves: live });
    this.#deleted -= leaves.length - live.length;
    this.#trees = trees;
    this.#added = [];
  }
}

/** Halves the boxes across the axis along which their centres spread most. */
function build<Item>(leaves: Leaf<Item>[]): TreeNode<Item> {
  if (leaves.length === 1) return leaves[0];
  const spreads = AXES.map((axis) => {
    let [least, most] = [Infinity, -Infinity];
    for (const { min, max } of leaves) {
      least = Math.min(least, min[axis] + max[axis]);
      most = Math.max(most, min[axis] + max[axis]);
    }
    return most - least;
  });
  const axis = AXES[spreads.indexOf(Math.max(...spreads))];
  leaves.sort((a, b) => a.min[axis] + a.max[axis] - (b.min[axis] + b.max[axis]));
  const half = leaves.length >> 1;
  const [a, b] = [build(leaves.slice(0, half)), build(leaves.slice(half))];
  return {
    min: corner(Math.min, a.min, b.min),
    max: corner(Math.max, a.max, b.max),
    children: [a, b],
  };
}

function corner(pick: (a: number, b: number) => number, a: Vec3, b: Vec3): Vec3 {
  return { x: pick(a.x, b.x), y: pick(a.y, b.y), z: pick(a.z, b.z) };
}

function descend<Item>(node: TreeNode<Item>, gap: number, search: BoxSearch<Item>): void {
  if (gap > search.reach) return;
  if (!("children" in node)) {
    if (node.item !== undefined) search.visit(node.item);
    return;
  }
  const { children } = node;
  const first = gapTo(children[0], search.target);
  const second = gapTo(children[1], search.target);
  const nearer = +(second < first);
  descend(children[nearer], Math.min(first, second), search);
  descend(children[1 - nearer], Math.max(first, second), search);
}

/** A little short of the true gap, so that rounding never hides what lies on a box's face. */
function gapTo({ min, max }: Box, { x, y, z }: Vec3): number {
  const gapX = Math.max(min.x - x, x - max.x, 0);
  const gapY = Math.max(min.y - y, y - max.y, 0);
  const gapZ = Math.max(min.z - z, z - max.z, 0);
  const slack = 1e-12 * (Math.abs(x) + Math.abs(y) + Math.abs(z));
  return Math.sqrt(gapX * gapX + gapY * gapY + gapZ * gapZ) * (1 - 1e-12) - slack;
}
