import type { Spline } from "bitecs-splines";
import type { Scene } from "../../scene.ts";
import { Toolbar } from "../../toolbar.ts";
import { GRASS } from "../../woods.ts";
import { railsTexture, sleepersTexture } from "./art.ts";
import { Diorama } from "./diorama.ts";
import { homeRing, importedRing } from "./layout.ts";
import { SWITCH_NAMES } from "./network.ts";
import { Railway } from "./railway.ts";
import { statusOf } from "./status.ts";

/** How much of the world the camera shows across the screen's shorter side. */
const FIELD_OF_VIEW = 680;

export const scene: Scene = {
  description:
    "The camera is a dolly on a rail of its own. Tap a letter to throw that switch, or a " +
    "station's name to send your train there by the shortest way: it throws the switches that it " +
    "needs. Open a CSV, SVG, Tiled, LDtk or OBJ file to lay track along a path of your own.",

  start({ app, viewport, gui, setStatus }) {
    const settings = { paused: false, speed: 1, paths: false };
    const textures = [sleepersTexture(), railsTexture()];
    const toolbar = new Toolbar(app);
    let railway = new Railway(homeRing());
    let diorama = viewport.addChild(new Diorama(railway, textures));
    let showsMap = false;

    const fitMap = (): void => toolbar.fitBelow(viewport, diorama.extent);

    function layTrack(ring: Spline): void {
      const next = new Railway(ring);
      const nextDiorama = new Diorama(next, textures);
      diorama.destroy({ children: true });
      [railway, diorama] = [next, viewport.addChild(nextDiorama)];
      fitMap();
    }

    function lookThroughDolly(): void {
      const { width, height } = app.screen;
      const { x, y } = railway.poseOf(railway.camera);
      const zoom = Math.min(width, height) / FIELD_OF_VIEW;
      viewport.scale.set(zoom);
      viewport.position.set(width / 2 - x * zoom, height / 2 - y * zoom);
    }

    function toggleMap(): void {
      showsMap = !showsMap;
      fitMap();
    }

    toolbar.add("Map", toggleMap, () => ({ pressed: showsMap }));
    toolbar.add(
      "Train",
      () => railway.watchNext(),
      () => ({ note: railway.watched.service.name }),
    );
    SWITCH_NAMES.forEach((name, index) => {
      toolbar.add(
        `Switch ${name}`,
        () => railway.network.throwSwitch(railway.network.switches[index]),
        () => ({ note: railway.network.switches[index].exits[0].station?.name }),
      );
    });
    gui.add(settings, "paused").name("Paused");
    gui.add(settings, "speed", 0.5, 4, 0.5).name("Speed");
    gui.add(settings, "paths").name("Show paths");
    gui.add({ home: () => layTrack(homeRing()) }, "home").name("Home railway");
    app.renderer.background.color = GRASS;

    return {
      update(dt) {
        if (!settings.paused) railway.update(dt * settings.speed);
        viewport.movable = showsMap;
        if (!showsMap) lookThroughDolly();
        diorama.overlay.visible = settings.paths;
        diorama.update(viewport.scale.x);
        toolbar.update();
        setStatus(statusOf(railway));
      },
      resize: fitMap,
      tap: (point) => diorama.tap(point),
      open: (assets, fileName) => layTrack(importedRing(assets, fileName)),
    };
  },
};
