import type { CameraView } from "bitecs-splines";
import type { Pedals } from "./car.ts";
import { CAMERAS, Crew } from "./crew.ts";
import { Race } from "./race.ts";

/** Seconds that the tour stays with each camera. */
const SHOT_TIME = 6;

/** A race and its cameras. It draws nothing, and knows nothing of the page. */
export class Game {
  readonly race: Race = new Race();
  readonly crew: Crew = new Crew(this.race.state, this.race.car);
  /** Whether the cameras take turns while the autopilot drives. Picking one ends that. */
  #isTouring = true;
  #shotTime = 0;

  start(): void {
    this.race.start();
    this.crew.choice = "Chase";
    this.crew.cut();
    this.#isTouring = true;
  }

  nextCamera(): void {
    this.#isTouring = false;
    this.#changeCamera();
  }

  update(pedals: Pedals, dt: number): CameraView {
    const { race } = this;
    if (race.phase === "preview" && (pedals.throttle !== 0 || pedals.steer !== 0)) this.start();
    race.update(pedals, dt);
    if (this.#isTouring && (race.phase === "preview" || race.phase === "finished")) {
      this.#shotTime += dt;
      if (this.#shotTime > SHOT_TIME) this.#changeCamera();
    }
    return this.crew.update(dt);
  }

  #changeCamera(): void {
    this.crew.choice = CAMERAS[(CAMERAS.indexOf(this.crew.choice) + 1) % CAMERAS.length];
    this.#shotTime = 0;
  }
}
