import { query, type World } from "bitecs";
import { Container, type DestroyOptions } from "pixi.js";
import { getSpline } from "../../splines/add-spline.ts";
import { setupOf, type WorldSetup } from "../../../components/world-setup.ts";
import { checkFunction, checkPositive } from "../../../src/core/checks.ts";
import { checkFlag } from "../../../src/core/arguments.ts";
import type { Spline } from "../../../src/spline/spline.ts";
import { add, subtract } from "../../../src/core/vector-algebra.ts";
import type { Vec3 } from "../../../src/core/vector.ts";
import { type OptionNames, checkNames } from "../../../src/core/option-names.ts";
import { IS_DEVELOPMENT } from "../../../src/core/warnings.ts";
import { checkColor, checkNotDestroyed, withDefaults } from "../checks.ts";
import type { Pen } from "./pen.ts";
import { PixelLayer } from "./pixel-layer.ts";
import { gap } from "../../../src/ribbon/plane.ts";
import { Sketch } from "./sketch.ts";
import { showStops, showZones } from "./zones-and-stops.ts";

/** What a `SplineOverlay` draws. */
export interface SplineOverlayOptions {
  /** The curves. On by default. */
  paths?: boolean;
  /** Arrows in the direction of rising distance. On by default. */
  arrows?: boolean;
  /** Control points. Off by default. */
  points?: boolean;
  /** Bézier handles. Off by default. */
  handles?: boolean;
  /** The right (red) and up (green) of a follower's frame, at intervals. Off by default. */
  frames?: boolean;
  /** Markers as yellow diamonds, zones as violet bands, and stops as orange bars. On by default. */
  markers?: boolean;
  /** Links, green when open and red when closed. On by default. */
  links?: boolean;
  /** The 0xRRGGBB of paths and arrows, or a function that gives it for a spline's entity. */
  color?: number | ((entity: number) => number);
  /** The width of paths, in pixels on screen. By default 2. */
  lineWidth?: number;
  /** Which splines to draw, with all that is on them and the links that leave them. By default all. */
  filter?: (entity: number) => boolean;
}

const DEFAULTS: Required<SplineOverlayOptions> = {
  paths: true,
  arrows: true,
  points: false,
  handles: false,
  frames: false,
  markers: true,
  links: true,
  color: 0x5cc8ff,
  lineWidth: 2,
  filter: () => true,
};
const SWITCHES = ["paths", "arrows", "points", "handles", "frames", "markers", "links"] as const;
const COLORS = {
  point: 0xffffff,
  handle: 0xb8c4d4,
  right: 0xff6b6b,
  up: 0x69db7c,
  marker: 0xffc857,
  openLink: 0x69db7c,
  closedLink: 0xff6b6b,
};
// Sizes and gaps are in pixels on screen.
const ARROW_GAP = 140;
const FRAME_GAP = 36;
const FRAME_SIZE = 18;
/** Zoomed far in, a path is millions of pixels long, and its arrows and frames thin out. */
const MOST_MARKS = 1000;

const OPTION_NAMES: OptionNames = {
  call: "SplineOverlay",
  names: "paths arrows points handles frames markers links color lineWidth filter",
};

/** Draws a world's splines, markers, zones, stops and links in x and y, at a constant width on screen. */
export class SplineOverlay extends Container {
  /** Write to these at any time; the next `update` shows it. */
  readonly options: Required<SplineOverlayOptions>;
  readonly #world: World;
  readonly #zoneLayer = new PixelLayer();
  readonly #pathLayer = new PixelLayer();
  readonly #topLayer = new PixelLayer();
  readonly #paths = new Map<number, Sketch>();
  readonly #zones = new Sketch(this.#zoneLayer);
  readonly #stops = new Sketch(this.#topLayer);
  readonly #links = new Sketch(this.#topLayer);
  readonly #markers = new Sketch(this.#topLayer);

  constructor(world: World, options: SplineOverlayOptions = {}) {
    if (IS_DEVELOPMENT) checkNames(options, OPTION_NAMES);
    setupOf(world);
    const settings = checkOptions(withDefaults(DEFAULTS, options));
    super({ label: "SplineOverlay", eventMode: "none" });
    this.options = settings;
    this.#world = world;
    this.addChild(this.#zoneLayer, this.#pathLayer, this.#topLayer);
  }

  /** Draws whatever has changed, the zoom included. Call it in each frame, after moving the camera. */
  update(): void {
    checkNotDestroyed(this, "SplineOverlay");
    const setup = setupOf(this.#world);
    const { filter } = checkOptions(this.options);
    // Copied, because the user's filter may remove an entity, which reorders the query.
    const entities = Array.from(query(this.#world, [setup.components.SplinePath]));
    const shown = new Map<number, Spline>();
    for (const entity of entities) {
      const spline = filter(entity) ? getSpline(this.#world, entity) : undefined;
      if (spline) shown.set(entity, spline);
    }
    for (const layer of [this.#zoneLayer, this.#pathLayer, this.#topLayer]) layer.followZoom();
    for (const [entity, sketch] of this.#paths) {
      if (shown.has(entity)) continue;
      sketch.erase();
      this.#paths.delete(entity);
    }
    for (const [entity, spline] of shown) this.#showPath(setup, entity, spline);
    const marked = this.options.markers ? shown : undefined;
    showZones(this.#zones, setup, marked, this.options.lineWidth);
    showStops(this.#stops, setup, marked, this.#topLayer);
    this.#showLinks(setup, shown);
    this.#showMarkers(setup, shown);
  }

  /** Frees all that it drew. */
  override destroy(options?: DestroyOptions): void {
    this.#paths.clear();
    this.#zoneLayer.destroy();
    this.#pathLayer.destroy();
    this.#topLayer.destroy();
    super.destroy(options);
  }

  #showPath({ components, outputs: { up } }: WorldSetup, entity: number, spline: Spline): void {
    const { paths, arrows, points, handles, frames, lineWidth, color: paint } = this.options;
    const color = typeof paint === "number" ? paint : checkColor(paint(entity), "color");
    const isCarried = components.SplinePath.frame[entity] === 1;
    if (!this.#paths.has(entity)) this.#paths.set(entity, new Sketch(this.#pathLayer));
    const inputs = [spline, paths, arrows, points, handles, frames, lineWidth, color, isCarried];
    this.#paths.get(entity)!.show(inputs, (pen) => {
      if (frames) this.#drawFrames(pen, spline, up, isCarried);
      if (paths) pen.curve(spline, color, lineWidth);
      for (const parameter of arrows ? this.#marksAlong(spline, ARROW_GAP) : []) {
        pen.arrow(spline.evaluate(parameter), spline.tangent(parameter), color, 4 + lineWidth);
      }
      if (handles) {
        const outline = { points: spline.points, closed: spline.isClosed };
        pen.handles(outline, spline.points.keys(), COLORS.handle, 4);
      }
      const centres = points ? spline.points.map(({ position }) => position) : [];
      pen.dots(centres, COLORS.point, 4.5);
    });
  }

  #drawFrames(pen: Pen, spline: Spline, up: Vec3, isCarried: boolean): void {
    const size = FRAME_SIZE / this.#pathLayer.pixelsPerUnit;
    const frames = this.#marksAlong(spline, FRAME_GAP).map((parameter) =>
      isCarried ? spline.carriedFrameAt(parameter, up) : spline.frameAt(parameter, up),
    );
    const axes = (axis: "binormal" | "normal"): [Vec3, Vec3][] =>
      frames.map((frame) => [frame.position, add(frame.position, frame[axis], size)]);
    pen.lines(axes("binormal"), COLORS.right, 2);
    pen.lines(axes("normal"), COLORS.up, 2);
  }

  /** Parameters about `pixels` apart, clear of both ends. A path too short to see gets none. */
  #marksAlong(spline: Spline, pixels: number): number[] {
    const onScreen = spline.length * this.#pathLayer.pixelsPerUnit;
    const count = onScreen < 24 ? 0 : Math.min(Math.ceil(onScreen / pixels), MOST_MARKS);
    return Array.from({ length: count }, (_, index) =>
      spline.parameterAtDistance((spline.length * (index + 0.5)) / count),
    );
  }

  #showMarkers({ components: { PathMarker } }: WorldSetup, shown: Map<number, Spline>): void {
    const markers: [Spline, number][] = [];
    for (const entity of this.options.markers ? query(this.#world, [PathMarker]) : []) {
      const spline = shown.get(PathMarker.spline[entity]);
      if (spline) markers.push([spline, PathMarker.distance[entity]]);
    }
    this.#markers.show(markers.flat(), (pen) => {
      for (const [spline, distance] of markers) {
        pen.diamond(spline.evaluate(spline.parameterAtDistance(distance)), COLORS.marker, 7);
      }
    });
  }

  #showLinks({ components: { PathLink } }: WorldSetup, shown: Map<number, Spline>): void {
    const links: [Spline, number, Spline, number, boolean][] = [];
    for (const entity of this.options.links ? query(this.#world, [PathLink]) : []) {
      const from = shown.get(PathLink.from[entity]);
      const to = from && getSpline(this.#world, PathLink.to[entity]);
      if (!from || !to) continue;
      const isOpen = PathLink.weight[entity] > 0;
      links.push([from, PathLink.fromDistance[entity], to, PathLink.toDistance[entity], isOpen]);
    }
    this.#links.show(links.flat(), (pen) => {
      for (const link of links) this.#drawLink(pen, ...link);
    });
  }

  #drawLink(
    pen: Pen,
    from: Spline,
    exit: number,
    to: Spline,
    entry: number,
    isOpen: boolean,
  ): void {
    const layer = this.#topLayer;
    const color = isOpen ? COLORS.openLink : COLORS.closedLink;
    const start = from.evaluate(from.parameterAtDistance(exit));
    const end = to.evaluate(to.parameterAtDistance(entry));
    pen.lines([[start, end]], color, 1.5);
    pen.dots([start], color, 4.5);
    if (gap(layer.toPixels(start), layer.toPixels(end)) > 24) {
      const span = subtract(end, start);
      pen.arrow(add(start, span, 0.5), span, color, 6);
    } else {
      // The links of a fork all start at one spot, so each one's arrow sits a way down its branch.
      const ahead = to.parameterAtDistance(entry + 22 / layer.pixelsPerUnit);
      pen.arrow(to.evaluate(ahead), to.tangent(ahead), color, 6);
    }
  }
}

function checkOptions(options: Required<SplineOverlayOptions>): Required<SplineOverlayOptions> {
  for (const name of SWITCHES) checkFlag(options[name], name);
  if (typeof options.color !== "function") checkColor(options.color, "color");
  checkPositive(options.lineWidth, "lineWidth");
  checkFunction(options.filter, "filter");
  return options;
}
