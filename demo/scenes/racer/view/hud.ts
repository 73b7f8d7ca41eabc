import "./hud.css";
import { TRACK } from "../circuit.ts";
import type { Game } from "../game.ts";
import { LAPS, type Race } from "../race.ts";
import { PLAYER_COLOR, RIVAL_COLORS } from "./car-model.ts";
import layout from "./hud.html?raw";

const PLACES = ["1st", "2nd", "3rd", "4th", "5th", "6th"];

type Banner = readonly [text: string, tone?: "count" | "warning"];

function bannerOf({ phase, time, place, car }: Race, hasPads: boolean): Banner {
  if (phase === "preview") return [hasPads ? "Touch Go to race" : "Press ↑ to race"];
  if (phase === "countdown") return [`${Math.ceil(-time)}`, "count"];
  if (phase === "finished") return [`You finished ${PLACES[place - 1]}`];
  if (time < 1) return ["Go!", "count"];
  if (Math.abs(car.slant) > 2) return ["Wrong way", "warning"];
  return car.isOffTrack ? ["Off track", "warning"] : [""];
}

/** The readings, the map and the buttons over the picture. */
export class Hud {
  readonly root: HTMLElement = Object.assign(document.createElement("div"), {
    id: "racer",
    innerHTML: layout,
  });
  readonly #game: Game;
  readonly #dots: readonly SVGCircleElement[];
  readonly #touchScreen = matchMedia("(any-pointer: coarse)");

  constructor(game: Game) {
    this.#game = game;
    this.#find("[data-press=camera]").addEventListener("click", () => game.nextCamera());
    this.#find("[data-press=start]").addEventListener("click", () => game.start());
    const outline = TRACK.flatten(1).map(({ x, z }) => `${x},${z}`);
    this.#find("polygon").setAttribute("points", outline.join(" "));
    this.#dots = [...RIVAL_COLORS, PLAYER_COLOR].map((color) => {
      const dot = document.createElementNS("http://www.w3.org/2000/svg", "circle");
      dot.setAttribute("r", color === PLAYER_COLOR ? "17" : "11");
      dot.setAttribute("fill", `#${color.toString(16).padStart(6, "0")}`);
      return this.#find("svg").appendChild(dot);
    });
  }

  update(): void {
    const { race, crew } = this.#game;
    const { car, rivals, bestLap, state } = race;
    const [banner, tone = ""] = bannerOf(race, this.#touchScreen.matches);
    const readings = {
      place: PLACES[race.place - 1],
      lap: `${race.lap}/${LAPS}`,
      speed: `${Math.round(Math.abs(car.speed) * 3.6)}`,
      camera: crew.choice,
      best: bestLap === undefined ? "" : `Best ${bestLap.toFixed(1)} s`,
      banner,
    };
    for (const [name, text] of Object.entries(readings)) {
      const element = this.#find(`[data-show=${name}]`);
      if (element.textContent !== text) element.textContent = text;
    }
    this.#find(".banner").setAttribute("data-tone", tone);
    [...rivals, car.entity].forEach((entity, index) => {
      this.#dots[index].cx.baseVal.value = state.position.x[entity];
      this.#dots[index].cy.baseVal.value = state.position.z[entity];
    });
  }

  #find(selector: string): Element {
    return this.root.querySelector(selector)!;
  }
}
