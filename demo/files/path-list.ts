import type { SplineAsset } from "bitecs-splines";
import { longerSide } from "../extent.ts";
import { counted, rounded } from "../numerals.ts";
import { append } from "../page.ts";
import { axesOf, toPlan } from "../plan-view.ts";

const SVG = "http://www.w3.org/2000/svg";
/** A drawing may have many thousands of paths, so they are listed this many at a time. */
const PAGE = 48;
const SKETCH_POINTS = 160;

/** A button for each path of a file, with its picture, its name and its size. */
export class PathList {
  readonly #list: HTMLElement;
  readonly #fileName: string;
  readonly #open: (assets: SplineAsset[]) => boolean;

  /** `open` tells whether the scene took the paths. */
  constructor(list: HTMLElement, fileName: string, open: (assets: SplineAsset[]) => boolean) {
    this.#list = list;
    this.#fileName = fileName;
    this.#open = open;
  }

  addAll(assets: SplineAsset[]): void {
    this.#addChoice(assets).append(`All ${counted(assets.length, "path")}`);
  }

  /** Lists `ordered`. A path with no name is called by its place among `inFile`. */
  addEach(ordered: readonly SplineAsset[], inFile: readonly SplineAsset[]): void {
    for (const asset of ordered.slice(0, PAGE)) {
      const path = toPlan(asset.build(), axesOf([asset], this.#fileName));
      const button = this.#addChoice([asset]);
      const { min, max } = path.bounds();
      const size = longerSide({ min, max }) || 1;
      const [x, y] = [(min.x + max.x) / 2, (min.y + max.y) / 2];
      const points = path.sample(SKETCH_POINTS).map((at) => [(at.x - x) / size, (at.y - y) / size]);
      button.append(sketch(points, asset.closed));
      button.title = asset.name || `Path ${inFile.indexOf(asset) + 1}`;
      append(button, "b", button.title);
      const facts = `${counted(asset.points.length, "point")} · ${rounded(path.length)} long`;
      append(button, "small", facts);
    }
    const rest = ordered.slice(PAGE);
    if (rest.length === 0) return;
    const more = append(this.#list, "button", `Show more (${rounded(rest.length)} left)`);
    more.addEventListener("click", () => {
      more.remove();
      this.addEach(rest, inFile);
    });
  }

  pickFirst(): void {
    this.#list.querySelector("button")!.click();
  }

  #addChoice(assets: SplineAsset[]): HTMLButtonElement {
    const button = append(this.#list, "button");
    button.ariaPressed = "false";
    button.addEventListener("click", () => {
      if (!this.#open(assets)) return;
      this.#list.querySelector("[aria-pressed=true]")?.setAttribute("aria-pressed", "false");
      button.ariaPressed = "true";
    });
    return button;
  }
}

/** The points lie within half a unit of the origin. */
function sketch(points: readonly number[][], isClosed: boolean): SVGElement {
  const picture = document.createElementNS(SVG, "svg");
  picture.setAttribute("viewBox", "-0.55 -0.55 1.1 1.1");
  const line = document.createElementNS(SVG, isClosed ? "polygon" : "polyline");
  line.setAttribute("points", points.join(" "));
  picture.append(line);
  return picture;
}
