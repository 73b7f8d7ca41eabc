import "./file-card.css";
import type { SplineAsset } from "bitecs-splines";
import { readPaths } from "bitecs-splines/formats";
import { counted } from "../numerals.ts";
import { append, element, messageOf, setError } from "../page.ts";
import type { RunningScene } from "../scene.ts";
import { PathList } from "./path-list.ts";
import { likeliestFirst } from "./path-order.ts";
import { ReadingChoices } from "./reading-choices.ts";
import { forVisitor } from "./visitor-wording.ts";

/** An opened file, beside the scene: its warnings, the ways to read it, and its paths to pick from. */
export class FileCard {
  readonly #scene: RunningScene;
  readonly #name: string;
  readonly #bytes: Uint8Array;
  readonly #templates: ReadonlyMap<string, Uint8Array>;
  readonly #card = element("file");
  readonly #warnings: HTMLElement;
  readonly #choices: ReadingChoices;
  readonly #prompt: HTMLElement;
  readonly #paths: HTMLElement;

  /** It takes the last file's place. `templates` are Tiled's, by file name. */
  constructor(
    scene: RunningScene,
    name: string,
    bytes: Uint8Array,
    templates: ReadonlyMap<string, Uint8Array>,
  ) {
    this.#scene = scene;
    this.#name = name;
    this.#bytes = bytes;
    this.#templates = templates;
    const card = this.#card;
    card.replaceChildren();
    append(card, "h2", name);
    const close = append(card, "button", "×");
    Object.assign(close, { className: "close", ariaLabel: "Close the file" });
    close.addEventListener("click", () => (card.hidden = true));
    this.#warnings = Object.assign(append(card, "ul"), { id: "warnings" });
    this.#choices = new ReadingChoices(card, bytes, () => this.read());
    this.#prompt = append(card, "p");
    this.#paths = Object.assign(append(card, "div"), { id: "paths" });
  }

  /** Reads the file with the present choices. The card shows only if it has something to offer. */
  read(): void {
    const warnings = new Set<string>();
    const faults: string[] = [];
    let assets: SplineAsset[] = [];
    try {
      assets = readPaths(this.#bytes, {
        ...this.#scene.readOptions,
        ...this.#choices.options,
        templates: (path) => this.#template(path, warnings),
        onWarning: (message) => warnings.add(message),
      });
    } catch (error) {
      faults.push(messageOf(error));
    }
    this.#choices.offerFor(this.#name, [...warnings, ...faults]);
    for (const part of [this.#warnings, this.#prompt, this.#paths]) part.replaceChildren();
    for (const warning of warnings) append(this.#warnings, "li", forVisitor(warning));
    this.#card.hidden = assets.length < 2 && warnings.size === 0 && this.#choices.isEmpty;
    this.#card.scrollIntoView({ block: "nearest" });

    if (faults.length > 0) setError(`${this.#name}: ${forVisitor(faults[0])}`);
    else if (assets.length === 1) this.#open(assets);
    else this.#list(assets);
  }

  #template(path: string, warnings: Set<string>): Uint8Array | null {
    const name = path.split(/[\\/]/).at(-1)!;
    const content = this.#templates.get(name);
    if (content) return content;
    warnings.add(`Any shape in the template ${name} is left out. Open that file now to add it.`);
    return null;
  }

  #list(assets: SplineAsset[]): void {
    const list = new PathList(this.#paths, this.#name, (picked) => this.#open(picked));
    const takesAll = this.#scene.takesAll?.(assets) ?? false;
    this.#prompt.textContent = `It has ${counted(assets.length, "path")}. Pick one:`;
    if (takesAll) list.addAll(assets);
    list.addEach(takesAll ? assets : likeliestFirst(assets), assets);
    this.#card.scrollIntoView({ block: "nearest" });
    if (takesAll || !this.#scene.waitsForPick) list.pickFirst();
    else setError(undefined);
  }

  #open(assets: SplineAsset[]): boolean {
    try {
      setError(undefined);
      this.#scene.open?.(assets, this.#name);
      return true;
    } catch (error) {
      setError(`${this.#name}: ${messageOf(error)}`);
      return false;
    }
  }
}
