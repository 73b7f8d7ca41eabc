import type { CameraView } from "bitecs-splines";
import {
  DirectionalLight,
  Fog,
  HemisphereLight,
  PerspectiveCamera,
  Scene,
  WebGLRenderer,
} from "three";
import { frameAt } from "../circuit.ts";
import type { Race } from "../race.ts";
import { CarModel, PLAYER_COLOR, RIVAL_COLORS } from "./car-model.ts";
import { frameCar } from "./framing.ts";
import { HAZE, SKY_RADIUS, createLandscape } from "./landscape.ts";
import { standIn } from "./parts.ts";
import { createRoad } from "./road.ts";

/** Draws a race with three.js. It only reads the race. */
export class RaceView {
  readonly #race: Race;
  readonly #renderer = new WebGLRenderer({ antialias: true });
  readonly #scene = new Scene();
  readonly #camera = new PerspectiveCamera(60, 1, 1, 2 * SKY_RADIUS);
  readonly #player = new CarModel(PLAYER_COLOR);
  readonly #rivals = RIVAL_COLORS.map((color) => new CarModel(color));

  constructor(race: Race) {
    this.#race = race;
    const sun = new DirectionalLight(0xfff3dd, 1.9);
    sun.position.set(-0.5, 1, 0.6);
    const daylight = new HemisphereLight(0xdcecff, 0x8a9a78, 1.7);
    this.#scene.fog = new Fog(HAZE, 150, SKY_RADIUS);
    this.#scene.add(sun, daylight, createLandscape(), createRoad(), this.#player, ...this.#rivals);
    this.#renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
  }

  get canvas(): HTMLCanvasElement {
    return this.#renderer.domElement;
  }

  resize(width: number, height: number): void {
    this.#renderer.setSize(width, height);
    this.#camera.aspect = width / Math.max(height, 1);
  }

  draw(view: CameraView): void {
    const { state, car, rivals } = this.#race;
    const { x, y, z, w } = state.quaternion;
    rivals.forEach((rival, index) => {
      this.#rivals[index].position.copy(state.positionOf(rival));
      this.#rivals[index].quaternion.set(x[rival], y[rival], z[rival], w[rival]);
    });
    const position = state.positionOf(car.entity);
    standIn(this.#player, { ...frameAt(car.distance), position }).rotateY(-car.slant);
    this.#player.steer(car.wheel);
    frameCar(this.#camera, view, position);
    this.#renderer.render(this.#scene, this.#camera);
  }
}
