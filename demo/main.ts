import { GUI } from "lil-gui";
import { Application, RendererType } from "pixi.js";
import { offerFileOpening } from "./files/file-opening.ts";
import { element, returnKeysAfterClicks, setError, setStatus, showSceneLinks } from "./page.ts";
import type { Scene } from "./scene.ts";
import { Viewport } from "./viewport.ts";

const SCENE_ORDER = [
  "circuit",
  "curves",
  "tower-defence",
  "trains",
  "town",
  "racer",
  "menu",
  "road-editor",
];
const NO_WEBGL =
  "This scene needs WebGL. Turn on your browser's graphics acceleration, or try another scene.";
const loaders = import.meta.glob<Scene>("./scenes/*/scene.ts", { import: "scene" });
const loaderOf = (name: string): (() => Promise<Scene>) => loaders[`./scenes/${name}/scene.ts`];

async function createApp(screen: HTMLElement): Promise<Application> {
  const app = new Application();
  await app.init({
    width: screen.clientWidth,
    height: screen.clientHeight,
    background: 0x0d1117,
    antialias: true,
    autoDensity: true,
    resolution: Math.min(devicePixelRatio, 2),
  });
  screen.append(app.canvas);
  // Pixi falls back to a 2D canvas, on which only some scenes can draw.
  if (app.renderer.type === RendererType.CANVAS)
    addEventListener("error", () => setError(NO_WEBGL));
  return app;
}

/** Runs a scene's callback so that a fault shows on the page and the frame loop lives on. */
function guarded(callback: () => void): void {
  try {
    callback();
  } catch (error) {
    reportError(error);
  }
}

async function showScene(): Promise<void> {
  const names = SCENE_ORDER.filter((name) => loaderOf(name) !== undefined);
  const name = names.find((known) => `#${known}` === location.hash) ?? names[0];
  showSceneLinks(names, name);
  const scene = await loaderOf(name)();
  element("description").textContent = scene.description;

  const gui = new GUI({ container: element("panel"), title: "Controls" });
  const screen = element("screen");
  const isPanelBelow = screen.clientWidth === document.body.clientWidth;
  if (isPanelBelow) gui.close();
  const app = await createApp(screen);
  const viewport = app.stage.addChild(new Viewport(app));
  const running = await scene.start({ app, viewport, gui, setStatus, setError });

  offerFileOpening(running, gui);
  viewport.onTap = (point) => running.tap?.(point);
  const resize = (): void => {
    app.renderer.resize(screen.clientWidth, screen.clientHeight);
    running.resize?.(app.screen.width, app.screen.height);
  };
  resize();
  new ResizeObserver(resize).observe(screen);
  app.ticker.add(({ deltaMS }) => guarded(() => running.update?.(deltaMS / 1000)));
  document.body.dataset.ready = name;
}

addEventListener("hashchange", () => location.reload());
addEventListener("error", (event) => setError(event.error));
element("alert").addEventListener("click", () => setError(undefined));
returnKeysAfterClicks(document.querySelector("aside")!);
showScene().catch(reportError);
