import type { PointData } from "pixi.js";
import { messageOf } from "../../page.ts";
import type { Scene } from "../../scene.ts";
import { Toolbar } from "../../toolbar.ts";
import { GRASS } from "../../woods.ts";
import { Board } from "./board.ts";
import { Effects } from "./effects.ts";
import { Game, STEP } from "./game.ts";
import { FIELD, type Level, homeLevel, importedLevel } from "./level.ts";
import { LAST_WAVE, SPIKES, TOWERS } from "./rules.ts";
import { readSlot, writeSlot } from "./save-slot.ts";
import { State } from "./state.ts";

/** The towers by their kind, and then spikes. */
const TOOLS = [...TOWERS, { name: "Spikes", price: SPIKES.price }];
const MIDDLE = { x: FIELD.max.x / 2, y: FIELD.max.y / 2 };

export const scene: Scene = {
  description:
    "Hold the keep for eight waves. Tap the grass to build, a tower to upgrade it, and the " +
    "yellow gate to send creeps the long way: it turns ten away in each wave, and any that it catches " +
    "past the fork batter it. Open a CSV, SVG, Tiled, LDtk or OBJ file to defend a path of your own.",

  start({ app, viewport, gui, setStatus, setError }) {
    const settings = { paused: false, speed: 1, paths: false };
    const effects = viewport.addChild(new Effects());
    const toolbar = new Toolbar(app);
    let game = new Game(State.fromLevel(homeLevel()), effects);
    let board = viewport.addChildAt(new Board(game), 0);
    let tool = 0;
    let unplayed = 0;
    let mouse: PointData | undefined;

    /** Nothing is replaced until the new game is known to be sound. */
    function play(state: State): void {
      const next = new Game(state, effects);
      const nextBoard = new Board(next);
      board.destroy({ children: true });
      [game, board] = [next, viewport.addChildAt(nextBoard, 0)];
      viewport.refit();
    }
    const startOn = (level: Level): void => play(State.fromLevel(level));
    const isOver = (): boolean => game.phase === "won" || game.phase === "lost";

    function addSlotButton(label: string, done: string, action: () => void): void {
      const press = (): void => {
        try {
          action();
          setError(undefined);
          effects.say(done, MIDDLE);
        } catch (error) {
          setError(`Could not ${label.toLowerCase()} the game: ${messageOf(error)}`);
        }
      };
      toolbar.add(label, press, () => ({}));
    }

    TOOLS.forEach(({ name, price }, index) => {
      toolbar.add(
        name,
        () => (tool = index),
        () => ({ note: `${price} gold`, pressed: tool === index }),
      );
    });
    toolbar.add(
      "Start",
      () => (isOver() ? startOn(game.level) : game.sendWave()),
      () => ({
        note: isOver() ? "again" : `wave ${Math.min(game.wave + 1, LAST_WAVE)}`,
        disabled: game.phase === "fighting",
      }),
    );
    addSlotButton("Save", "Saved", () => writeSlot(game.state.snapshot()));
    addSlotButton("Load", "Loaded", () => play(State.fromSnapshot(readSlot())));

    gui.add(settings, "paused").name("Paused");
    gui.add(settings, "speed", 1, 8, 1).name("Speed");
    gui.add(settings, "paths").name("Show paths");
    gui.add({ restart: () => startOn(game.level) }, "restart").name("New game");
    gui.add({ home: () => startOn(homeLevel()) }, "home").name("Home level");

    app.renderer.background.color = GRASS;
    app.canvas.addEventListener("pointermove", ({ pointerType, offsetX, offsetY }) => {
      mouse = pointerType === "mouse" ? { x: offsetX, y: offsetY } : undefined;
    });
    app.canvas.addEventListener("pointerleave", () => (mouse = undefined));

    return {
      update(dt) {
        if (!settings.paused) unplayed += dt * settings.speed;
        for (; unplayed >= STEP; unplayed -= STEP) game.step();
        effects.update(dt * settings.speed);
        board.overlay.visible = settings.paths;
        board.update(mouse && !isOver() ? game.moveAt(tool, viewport.toLocal(mouse)) : undefined);
        toolbar.update();
        setStatus(statusOf(game));
      },
      resize: () => toolbar.fitBelow(viewport, FIELD),
      tap(point) {
        if (!isOver()) game.play(game.moveAt(tool, point));
      },
      open: (assets, fileName) => startOn(importedLevel(assets, fileName)),
    };
  },
};

function statusOf({ gold, lives, wave, creepCount, gate, phase }: Game): string {
  const progress = phase === "fighting" ? `${creepCount} left` : phase;
  const purse = `${gold} gold · ${lives} ${lives === 1 ? "life" : "lives"}`;
  return `${purse} · wave ${wave}/${LAST_WAVE}, ${progress} · gate ${gate}`;
}
