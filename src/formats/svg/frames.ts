/* What relative lengths are measured against, as the reader goes down a drawing. */
import { show } from "../../core/checks.ts";
import { type Doubt, Reason, type ReportDoubt } from "./doubts.ts";
import { DEFAULT_FONT_SIZE, type LengthContext, measure } from "./lengths.ts";

export interface FrameSize {
  readonly width: number;
  readonly height: number;
  readonly fontSize: number;
  /** Each becomes a warning only once a length depends on it, as most font sizes are for text. */
  readonly fontDoubt?: Doubt | undefined;
  readonly sizeDoubt?: Doubt | undefined;
}

/** What all the frames of a drawing share. */
export interface FrameWatch {
  reads: number;
  hasOwnRootFont: boolean;
  readonly onDoubt: ReportDoubt;
}

/** The size that a browser gives a drawing that states none. */
export const DEFAULT_SIZE: FrameSize = { width: 300, height: 150, fontSize: DEFAULT_FONT_SIZE };

/** A context that counts its readers, since a part that never read it fits any context. */
export class WatchedFrame implements LengthContext {
  readonly size: FrameSize;
  readonly #watch: FrameWatch;

  constructor(size: FrameSize, watch: FrameWatch) {
    this.size = size;
    this.#watch = watch;
  }

  get width(): number {
    this.#watch.reads++;
    return this.size.width;
  }

  get height(): number {
    this.#watch.reads++;
    return this.size.height;
  }

  get fontSize(): number {
    this.#watch.reads++;
    return this.size.fontSize;
  }

  onUnit(unit: string): void {
    const doubt = unit === "%" ? this.size.sizeDoubt : this.#doubtOfFontUnit(unit);
    if (doubt) this.#watch.onDoubt(doubt);
  }

  with(changes: Partial<FrameSize>): WatchedFrame {
    return new WatchedFrame({ ...this.size, ...changes }, this.#watch);
  }

  /** A font size that can't be read, such as `larger`, is no reason to refuse a drawing. */
  withFont(text: string | undefined, doubt: Doubt | undefined): WatchedFrame {
    if (text === undefined || /^\s*(?:inherit|unset)\s*$/i.test(text)) {
      return doubt ? this.with({ fontDoubt: doubt }) : this;
    }
    let fontDoubt = doubt;
    const onUnit = (unit: string): void => {
      this.#watch.reads++;
      fontDoubt ??= this.#doubtOfFontUnit(unit);
    };
    const fontSize = measure(text, "fontSize", { ...this.size, onUnit });
    if (fontSize >= 0) return this.with({ fontSize, fontDoubt });
    if (/^\s*(?:medium|initial)\s*$/i.test(text) && this.size.fontSize === DEFAULT_FONT_SIZE) {
      return this.with({ fontDoubt });
    }
    return this.with({
      fontDoubt: { subject: `font-size ${show(text)}`, reason: Reason.fontSize },
    });
  }

  #doubtOfFontUnit(unit: string): Doubt | undefined {
    const subject = `the unit ${unit}`;
    if (unit === "ex" || unit === "ch") return { subject, reason: Reason.fontUnit };
    if (unit !== "rem") return this.size.fontDoubt;
    return this.#watch.hasOwnRootFont ? { subject, reason: Reason.rootFont } : undefined;
  }
}
