import type { SplineAsset } from "bitecs-splines";
import type { PathsOptions } from "bitecs-splines/formats";
import type { GUI } from "lil-gui";
import type { Application } from "pixi.js";
import type { Viewport } from "./viewport.ts";

/** What the shell lends to a scene. */
export interface SceneContext {
  /** Add to `app.stage` what must stay put on screen, and lay it out in `resize`. */
  readonly app: Application;
  /** Add the scene's world to this container, then call `viewport.fit`. */
  readonly viewport: Viewport;
  /** The scene's panel of controls. */
  readonly gui: GUI;
  /** Shows one line of plain text over the canvas. It is cheap to call in every frame. */
  readonly setStatus: (text: string) => void;
  /** Shows an error's message, or a string, as plain text. `undefined` hides it. */
  readonly setError: (error: unknown) => void;
}

/** What the shell calls while a scene runs. Whatever these throw goes to the error line. */
export interface RunningScene {
  /** How files are read for `open`. */
  readonly readOptions?: PathsOptions;
  /** True if `open` replaces the visitor's work, so no path of several is tried until they pick it. */
  readonly waitsForPick?: boolean;
  /** Whether `open` wants these paths together. By default it is given one at a time. */
  takesAll?(assets: readonly SplineAsset[]): boolean;
  /** Called before each frame is drawn. `dt` is in seconds, and at most 0.1. */
  update?(dt: number): void;
  /** Called at the start and whenever the canvas changes size, in CSS pixels. */
  resize?(width: number, height: number): void;
  /** Called for a click or a tap that was not a drag, in the viewport's own coordinates. */
  tap?(point: { x: number; y: number }): void;
  /**
   * Called with a path of an opened file: the likeliest, and then each that the visitor picks.
   * To refuse it, throw before changing anything. A scene with this gets an "Open" button.
   */
  open?(assets: SplineAsset[], fileName: string): void;
}

/**
 * The export named `scene` of `scenes/NAME/scene.ts`, shown at `#NAME`.
 * Changing scene reloads the page, so a scene has nothing to clean up.
 */
export interface Scene {
  /** A sentence or two on what it shows and how to use it. Line breaks are kept. */
  readonly description: string;
  start(context: SceneContext): RunningScene | Promise<RunningScene>;
}
