import { type Spline, followSystem } from "bitecs-splines";
import { FollowerCrowd, SplineOverlay, SplineRibbon } from "bitecs-splines/pixi";
import { importedPath } from "../../imported-path.ts";
import { counted } from "../../numerals.ts";
import { carTexture } from "../../painted-texture.ts";
import type { Scene } from "../../scene.ts";
import { MOST_CARS, Race } from "./race.ts";
import { ASPHALT, GROUNDS, homeCircuit, roadTexture, roadWidth } from "./track.ts";

const FIRST_CARS = 100_000;
/** The step's cost is the median of this many frames. */
const TIMED_FRAMES = 30;
/** In pixels. Any smaller, and a car fades into the road. */
const SMALLEST_CAR = 2.2;

export const scene: Scene = {
  description:
    "Every car is an entity with its own speed and lane. Drag to pan, and scroll or pinch to " +
    "see them up close. Open a CSV, SVG, Tiled, LDtk or OBJ file to race on a path of your own.",

  start({ viewport, gui, setStatus }) {
    const settings = { cars: FIRST_CARS, timeScale: 1, lanes: true };
    const home = homeCircuit();
    const race = new Race(home);
    const { tints, scales } = race;
    const road = new SplineRibbon(home, { width: 1, texture: roadTexture(), tileLength: 100 });
    const cars = new FollowerCrowd(race.world, { textures: [carTexture()], tints, scales });
    const overlay = new SplineOverlay(race.world, { color: 0xffffff });
    overlay.visible = false;
    viewport.addChild(road, cars, overlay);
    const costs: number[] = [];
    let trackName = "";
    let width = 0;
    let carLength = 0;
    let laps = 0;

    function arrangeCars(): void {
      race.setSpread(settings.lanes ? width * ASPHALT : 0);
      race.setCarCount(settings.cars);
      const roomForEach = Math.sqrt((road.spline.length * width) / settings.cars);
      carLength = Math.min(roomForEach, width / 4);
      costs.length = 0;
    }

    function raceOn(track: Spline, name: string): void {
      width = roadWidth(track);
      road.update(track, { width, tileLength: width / 2 });
      race.setTrack(track);
      arrangeCars();
      const { minX, minY, maxX, maxY } = road.bounds;
      const roomForStatus = (maxY - minY) * 0.04;
      viewport.fit({ min: { x: minX, y: minY }, max: { x: maxX, y: maxY + roomForStatus } });
      trackName = name;
      laps = 0;
    }

    const raceAtHome = (): void => raceOn(home, "Home");
    raceAtHome();
    gui.add(settings, "cars", 0, MOST_CARS, 1).name("Cars").onFinishChange(arrangeCars);
    gui.add(settings, "timeScale", 0, 5, 0.1).name("Speed");
    gui.add(settings, "lanes").name("Lanes").onChange(arrangeCars);
    gui.add(overlay, "visible").name("Centre line");
    gui.add({ refit: () => viewport.refit() }, "refit").name("Show the whole track");
    gui.add({ raceAtHome }, "raceAtHome").name("Home circuit");

    return {
      update(dt) {
        const start = performance.now();
        const events = followSystem(race.world, dt * settings.timeScale);
        if (costs.push(performance.now() - start) > TIMED_FRAMES) costs.shift();
        for (const { count } of events) laps += count;
        const shownLength = Math.max(carLength, SMALLEST_CAR / viewport.scale.x);
        const scale = Math.fround(shownLength / cars.texture.width);
        if (scale !== scales[0]) scales.fill(scale);
        cars.update();
        if (overlay.visible) overlay.update();
        const cost = costs.toSorted((a, b) => a - b)[costs.length >> 1];
        const counts = `${counted(settings.cars, "car")} · ${counted(laps, "lap")}`;
        setStatus(`${trackName} · ${counts} · ${cost.toFixed(1)} ms a step`);
      },
      open(assets, fileName) {
        raceOn(importedPath(assets, fileName, GROUNDS), fileName);
      },
    };
  },
};
