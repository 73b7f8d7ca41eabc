import type { Spline } from "bitecs-splines";
import { messageOf } from "../../page.ts";
import { readPlan, writePlan } from "./plan-text.ts";
import { type PathName, type Plan, startingPlan } from "./plan.ts";

const PLAN_KEY = "bitecs-splines road editor";
/** Plans that were replaced whole, oldest first, so that Undo finds them after a reload. */
const REPLACED_KEY = "bitecs-splines road editor, replaced";
const MOST_REPLACED = 10;
/** A browser stores about five million letters, and the plan itself comes first. */
const MOST_REPLACED_LETTERS = 1_500_000;

/** The plan, with one history for both its paths. It is kept in storage, which all tabs share. */
export class Work {
  #plan = startingPlan();
  readonly #past: Plan[] = [];
  readonly #future: Plan[] = [];
  /** The text that this tab last read or wrote. */
  #stored: string | null = null;
  /** The last plan that came whole from a file or from the start, and so holds no one's work. */
  #untouched = this.#plan;
  #hasFailed = false;
  readonly #onError: (message: string | undefined) => void;

  /** `onError` is given `undefined` once the plan is stored again. */
  constructor(onError: (message: string | undefined) => void) {
    this.#onError = onError;
    this.#withStorage("loaded", () => {
      this.#plan = this.#storedElsewhere() ?? this.#plan;
      const earlier = replacedTexts().filter((text) => text !== this.#stored);
      this.#past.push(...earlier.map(readPlan));
    });
  }

  get plan(): Plan {
    return this.#plan;
  }

  /** Takes in what another tab has stored, as a step that can be undone. */
  sync(): void {
    this.#withStorage("loaded", () => {
      const plan = this.#storedElsewhere();
      if (plan) this.#step(plan);
    });
  }

  edit(name: PathName, spline: Spline): void {
    this.sync();
    this.#step({ ...this.#plan, [name]: { ...this.#plan[name], spline } });
    this.#save();
  }

  /** Makes one step of a change to all of the plan. If `change` throws, there is none. */
  replace(change: (plan: Plan) => Plan): void {
    this.sync();
    const [old, next] = [this.#plan, change(this.#plan)];
    const oldText = writePlan(old);
    if (writePlan(next) === oldText) return;
    this.#step(next);
    this.#save();
    if (old !== this.#untouched) this.#withStorage("saved", () => keepReplaced(oldText));
    this.#untouched = next;
  }

  undo(): void {
    this.#travel(this.#past, this.#future);
  }

  redo(): void {
    this.#travel(this.#future, this.#past);
  }

  #step(plan: Plan): void {
    this.#past.push(this.#plan);
    this.#future.length = 0;
    this.#plan = plan;
  }

  #travel(from: Plan[], to: Plan[]): void {
    this.sync();
    if (from.length === 0) return;
    to.push(this.#plan);
    this.#plan = from.pop()!;
    this.#save();
  }

  #storedElsewhere(): Plan | undefined {
    const text = localStorage.getItem(PLAN_KEY);
    if (text === this.#stored) return undefined;
    this.#stored = text;
    return text === null ? undefined : readPlan(text);
  }

  #save(): void {
    this.#withStorage("saved", () => {
      const text = writePlan(this.#plan);
      localStorage.setItem(PLAN_KEY, text);
      this.#stored = text;
      if (this.#hasFailed) this.#onError(undefined);
      this.#hasFailed = false;
    });
  }

  /** Storage may be barred or full, or hold what can't be read. */
  #withStorage(verb: "loaded" | "saved", use: () => void): void {
    try {
      use();
    } catch (error) {
      this.#hasFailed = true;
      const advice =
        verb === "saved"
          ? 'Keep it with "Download JSON", or try "Fewer points".'
          : "Open a download, or carry on here.";
      this.#onError(`Your work could not be ${verb}. ${advice} The cause: ${messageOf(error)}`);
    }
  }
}

function replacedTexts(): string[] {
  return JSON.parse(localStorage.getItem(REPLACED_KEY) ?? "[]") as string[];
}

function keepReplaced(text: string): void {
  if (text.length > MOST_REPLACED_LETTERS) return;
  const texts = [...replacedTexts().filter((each) => each !== text), text].slice(-MOST_REPLACED);
  while (texts.join("").length > MOST_REPLACED_LETTERS) texts.shift();
  localStorage.setItem(REPLACED_KEY, JSON.stringify(texts));
}
