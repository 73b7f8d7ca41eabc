import { startTimeline, startTween, tweenSystem } from "bitecs-splines";
import type { Scene } from "../../scene.ts";
import { CARD, GAP, MENU_CLOCK } from "./card.ts";
import { EasingPlot } from "./easing-plot.ts";
import { Game } from "./game.ts";
import { PauseMenu } from "./pause-menu.ts";
import { PrizeTable, TABLE_WIDTH } from "./prize-table.ts";

const STATUS_ROOM = 34;
const COINS_FOR_A_CARD = 5;
const GROUNDS = ["#1f7a4d", "#8a3b2a", "#4b3b9c"];
const BEZIER = "Bézier";
const EASINGS = [
  BEZIER,
  "linear",
  "easeInOutQuint",
  "easeInOutBack",
  "easeOutElastic",
  "easeOutBounce",
  "power2.out",
  "expo.inOut",
  "back.out(2.5)",
  "elastic.out(1, 0.5)",
  "spring",
  "spring(0.65)",
  "steps(6)",
  "linear(0, 0.8 25%, 0.4 60%, 1)",
];

export const scene: Scene = {
  description:
    "The game and its menu run on two clocks, so the menu moves while the game is paused. " +
    "Press Deal, as often as you like, or collect five coins, to win a card. " +
    "Drag the pink handles to shape the easing that moves the ball.",

  start({ viewport, gui, setStatus }) {
    const game = new Game();
    const { world, ground } = game;
    let repaints = 0;
    ground.tint = GROUNDS[0];
    const menu = new PauseMenu(world, {
      Repaint(): void {
        const to = { tint: GROUNDS[++repaints % GROUNDS.length] };
        startTween(world, { target: ground, to, duration: 0.6, clock: MENU_CLOCK });
      },
      "Scatter coins"(): void {
        game.scatter();
        menu.toggle();
      },
    });
    const plot = new EasingPlot(world);
    const table = new PrizeTable(world);
    game.onCollect = () => {
      if (game.score % COINS_FOR_A_CARD === 0) table.deal();
    };
    startTimeline(world, [{ call: () => table.deal(), at: 0.6 }], { clock: MENU_CLOCK });
    viewport.movable = false;
    viewport.addChild(game, menu, plot, table);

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
    gui.add(table, "deal").name("Deal a card");
    gui.add(table.counter, "score").name("Score").decimals(0).listen().disable();

    return {
      update(dt) {
        tweenSystem(world, dt, MENU_CLOCK);
        game.update(menu.isOpen ? 0 : dt);
        setStatus(`${menu.isOpen ? "Paused" : "Playing"} · coins collected: ${game.score}`);
      },
      resize(width, height) {
        const isWide = width > height;
        const [near, far] = [CARD + GAP + TABLE_WIDTH, 2 * CARD + GAP];
        plot.position.set(isWide ? CARD + GAP : 0, isWide ? 0 : CARD + GAP);
        table.position.set(plot.y, plot.x);
        table.layOut(isWide);
        const box = {
          min: { x: 0, y: 0 },
          max: isWide ? { x: far, y: near } : { x: near, y: far },
        };
        const margin = Math.min(width, height) / 40;
        viewport.fit(box, margin, () => ({ left: 0, top: 0, bottom: STATUS_ROOM }));
      },
    };
  },
};
