import { startTween, tweenSystem } from "bitecs-splines";
import type { Scene } from "../../scene.ts";
import { CARD, MENU_CLOCK } from "./card.ts";
import { EasingPlot } from "./easing-plot.ts";
import { Game } from "./game.ts";
import { PauseMenu } from "./pause-menu.ts";

const GAP = 20;
const STATUS_ROOM = 40;
const GROUNDS = [0x1f7a4d, 0x8a3b2a, 0x4b3b9c];
const BEZIER = "Bézier";
const EASINGS = [
  BEZIER,
  "linear",
  "easeInOutQuint",
  "easeInOutBack",
  "easeOutElastic",
  "easeOutBounce",
  "spring",
  "spring(0.65)",
  "steps(6)",
  "linear(0, 0.8 25%, 0.4 60%, 1)",
];

export const scene: Scene = {
  description:
    "The game and its menu run on two clocks, so the menu moves while the game is paused. " +
    "Drag the pink handles to shape the easing that moves the ball.",

  start({ viewport, gui, setStatus }) {
    const game = new Game();
    const { world, ground } = game;
    let repaints = 0;
    ground.tint = GROUNDS[0];
    const menu = new PauseMenu(world, {
      Repaint(): void {
        const to = { tint: GROUNDS[++repaints % GROUNDS.length] };
        const blend = { tint: "color" } as const;
        startTween(world, { target: ground, to, blend, duration: 0.6, clock: MENU_CLOCK });
      },
      "Scatter coins"(): void {
        game.scatter();
        menu.toggle();
      },
    });
    const plot = new EasingPlot(world);
    viewport.movable = false;
    viewport.addChild(game, menu, plot);

    const settings = { easing: BEZIER, handles: [0.6, -0.2, 0.3, 1.3], duration: 1.5 };
    const replot = (): void => {
      plot.show(settings.easing === BEZIER ? settings.handles : settings.easing, settings.duration);
    };
    plot.onDrag = (handles) => {
      settings.handles = handles;
      replot();
    };
    replot();
    gui.add(settings, "easing", EASINGS).name("Easing").onChange(replot);
    gui.add(settings, "duration", 0.2, 4, 0.1).name("Duration").onChange(replot);
    gui.add({ toggle: () => menu.toggle() }, "toggle").name("Pause or resume");

    return {
      update(dt) {
        tweenSystem(world, dt, MENU_CLOCK);
        game.update(menu.isOpen ? 0 : dt);
        setStatus(`${menu.isOpen ? "Paused" : "Playing"} · coins collected: ${game.score}`);
      },
      resize(width, height) {
        plot.position.set(width > height ? CARD + GAP : 0, width > height ? 0 : CARD + GAP);
        viewport.fit({
          min: { x: 0, y: 0 },
          max: { x: plot.x + CARD, y: plot.y + CARD + STATUS_ROOM },
        });
      },
    };
  },
};
