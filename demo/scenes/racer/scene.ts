import type { Scene } from "../../scene.ts";
import { Controls } from "./controls.ts";
import { Game } from "./game.ts";
import { Hud } from "./view/hud.ts";
import { RaceView } from "./view/race-view.ts";

export const scene: Scene = {
  description:
    "Three laps, drawn by three.js. The road, its barriers and the bridge are swept along one " +
    "spline, and the rivals brake for its bends.\n" +
    "Drive with the arrow keys, WASD or the pads. C changes camera, and R starts a new race.",

  start({ app, gui }) {
    const game = new Game();
    const view = new RaceView(game.race);
    const hud = new Hud(game);
    const controls = new Controls(hud.root, { c: () => game.nextCamera(), r: () => game.start() });
    // Pixi only keeps time here.
    // oxlint-disable-next-line typescript/unbound-method -- the ticker finds a listener by both
    app.ticker.remove(app.render, app);
    app.canvas.replaceWith(view.canvas, hud.root);
    gui.hide();

    return {
      update(dt) {
        view.draw(game.update(controls.read(), dt));
        hud.update();
      },
      resize: (width, height) => view.resize(width, height),
    };
  },
};
