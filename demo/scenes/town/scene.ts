import type { SplineAsset } from "bitecs-splines";
import { Culler, type PointData } from "pixi.js";
import { messageOf } from "../../page.ts";
import { carTexture } from "../../painted-texture.ts";
import type { Scene } from "../../scene.ts";
import { Toolbar } from "../../toolbar.ts";
import type { Box } from "../../viewport.ts";
import { GROUND, lampTexture, parcelTexture } from "./art.ts";
import { BeltView } from "./belt-view.ts";
import { Belt } from "./belt.ts";
import { drawnStreet } from "./drawn-street.ts";
import { Errand } from "./errand.ts";
import { CAR } from "./fleet.ts";
import { homeStreets } from "./home-streets.ts";
import { importedStreets } from "./imported-streets.ts";
import { Pencil } from "./pencil.ts";
import { yardSpot } from "./plots.ts";
import { hardCrossings } from "./sights.ts";
import { STREET_KINDS } from "./streets.ts";
import { TownView } from "./town-view.ts";
import { Town } from "./town.ts";

/** In pixels: how near a tap, or the end of a stroke, must come. */
const REACH = 16;
const CAR_WIDTH = 1.9;
const HOME_CENTRE: Box = { min: { x: -90, y: -70 }, max: { x: 90, y: 170 } };

export const scene: Scene = {
  description:
    "Cars queue, give way and obey lights. Send: tap a car, then a street. Close: tap a street. " +
    "Draw: drag to add one, and press again for another kind. Drop an SVG of streets in metres, " +
    "with data-one-way or data-priority, to drive on it.",

  start({ app, viewport, gui, setStatus, setError }) {
    const settings = { paused: false, speed: 1 };
    const textures = { car: carTexture(CAR_WIDTH / CAR.length), lamp: lampTexture() };
    const toolbar = new Toolbar(app);
    const belt = new Belt();
    const beltView = viewport.addChild(new BeltView(belt, parcelTexture()));
    const pencil = viewport.addChild(new Pencil(app.canvas, draw));
    let town: Town;
    let errand: Errand;
    let view: TownView | undefined;
    let tool: "send" | "close" | "draw" = "send";
    let kind = 0;
    let drawnCount = 0;
    let sightsSeen = 0;

    /** Nothing is replaced until the new town is known to be sound. */
    function show(next: Town): void {
      const nextErrand = new Errand(next);
      const yard = yardSpot(next);
      const nextView = new TownView(next, nextErrand, yard, textures);
      view?.destroy({ children: true, context: true });
      [town, errand, view] = [next, nextErrand, viewport.addChildAt(nextView, 0)];
      beltView.position = yard;
      setError(undefined);
    }

    function startOn(streets: readonly SplineAsset[]): void {
      show(new Town(streets));
      drawnCount = sightsSeen = 0;
      showMap();
    }

    function draw(stroke: PointData[]): void {
      try {
        const added = drawnStreet(
          stroke,
          STREET_KINDS[kind],
          town.streets,
          REACH / viewport.scale.x,
        );
        show(town.rebuiltWith([...town.streets, added]));
        drawnCount++;
      } catch (error) {
        setError(`Could not add that street: ${messageOf(error)}`);
      }
    }

    function undo(): void {
      show(town.rebuiltWith(town.streets.slice(0, -1)));
      drawnCount--;
    }

    function takePencil(): void {
      if (tool === "draw") kind = (kind + 1) % STREET_KINDS.length;
      tool = "draw";
    }

    function showMap(): void {
      toolbar.fitBelow(viewport, town.extent);
    }

    /** The belt, and then each of the hardest crossings. */
    function showNextSight(): void {
      const { x, y } = beltView;
      const yard = { min: { x: x - 36, y: y - 30 }, max: { x: x + 36, y: y + 30 } };
      const sights = [yard, ...hardCrossings(town.roads.crossings)];
      viewport.zoomTo(sights[sightsSeen++ % sights.length]);
    }

    function goHome(): void {
      startOn(homeStreets());
      viewport.zoomTo(HOME_CENTRE);
    }

    function clear(): void {
      startOn([]);
      tool = "draw";
    }

    toolbar.add(
      "Send",
      () => (tool = "send"),
      () => ({ note: "a car", pressed: tool === "send" }),
    );
    toolbar.add(
      "Close",
      () => (tool = "close"),
      () => ({ note: "a street", pressed: tool === "close" }),
    );
    toolbar.add("Draw", takePencil, () => ({ note: STREET_KINDS[kind], pressed: tool === "draw" }));
    toolbar.add("Undo", undo, () => ({ note: "a street", disabled: drawnCount === 0 }));
    toolbar.add("Map", showMap, () => ({ note: "all of it" }));
    toolbar.add("Tour", showNextSight, () => ({ note: "the sights" }));
    gui.add(settings, "paused").name("Paused");
    gui.add(settings, "speed", 0.5, 8, 0.5).name("Speed");
    gui.add({ clear }, "clear").name("Start from nothing");
    gui.add({ goHome }, "goHome").name("Home town");
    app.renderer.background.color = GROUND;
    goHome();

    return {
      readOptions: { data: true },
      takesAll: () => true,
      update(dt) {
        if (!settings.paused) {
          town.update(dt * settings.speed);
          belt.update(dt * settings.speed);
        }
        pencil.visible = tool === "draw";
        view?.update(viewport.scale.x);
        Culler.shared.cull(viewport, app.screen, false);
        beltView.update();
        toolbar.update();
        setStatus(errand.status ? `Your car: ${errand.status}` : statusOf(town));
      },
      tap(point) {
        const reach = Math.max(REACH / viewport.scale.x, 3);
        if (tool === "send") errand.tap(point, reach);
        if (tool === "close") town.toggleClosure(point, reach);
      },
      open: (assets, fileName) => startOn(importedStreets(assets, fileName)),
    };
  },
};

function statusOf({ streets, roads, fleet, closures }: Town): string {
  if (streets.length === 0) return "Drag to draw a street";
  if (roads.connected.length === 0) return "No street leads back to itself, so there are no cars";
  const cars = [...fleet.cars.values()];
  const counts = {
    cars: cars.length,
    waiting: cars.filter(({ secondsStanding }) => secondsStanding > 0).length,
    arrived: fleet.arrivals,
    closed: closures.length,
  };
  return Object.entries(counts)
    .map(([label, count]) => `${count.toLocaleString("en")} ${label}`)
    .join(" · ");
}
