import svgpath from "svgpath";
import { show } from "../../core/checks.ts";
import { SplineError } from "../../core/spline-error.ts";
import { DECIMAL } from "../decimal.ts";
import { checkFilePoints, checkPathPoints } from "../file-limits.ts";
import { type Arc, type Outline, OutlineBuilder, piecesOfArc } from "../outline-builder.ts";

type Command = readonly [letter: string, ...values: number[]];

const COMMANDS = "mlhvcsqta";
const ARITIES = [2, 2, 1, 1, 6, 4, 4, 2, 7];
const Code = {
  plus: 43,
  comma: 44,
  point: 46,
  zero: 48,
  nine: 57,
  e: 101,
  m: 109,
  z: 122,
  lowerCaseBit: 32,
} as const;
/** svgpath takes quadratic time over the numbers that follow one letter. */
const LONG_RUN = /[a-df-z][^a-df-z]{4000}/i;

/** The subpaths of a `d` attribute. */
export function tracePath(data: string, builder: OutlineBuilder = new OutlineBuilder()): Outline[] {
  let previous = "";
  // The last control point, which S and T mirror.
  let [controlX, controlY] = [0, 0];
  for (const [letter, ...values] of parse(data)) {
    const kind = letter.toUpperCase();
    const [baseX, baseY] = kind === letter ? [0, 0] : [builder.x, builder.y];
    const x = (index: number): number => baseX + values[index];
    const y = (index: number): number => baseY + values[index + 1];
    const mirrors = kind === "S" ? "CS".includes(previous) : "QT".includes(previous);
    const mirrorX = mirrors ? 2 * builder.x - controlX : builder.x;
    const mirrorY = mirrors ? 2 * builder.y - controlY : builder.y;
    if (kind === "M") builder.moveTo(x(0), y(0));
    else if (kind === "L") builder.lineTo(x(0), y(0));
    else if (kind === "H") builder.lineTo(x(0), builder.y);
    else if (kind === "V") builder.lineTo(builder.x, baseY + values[0]);
    else if (kind === "C")
      builder.cubicTo(x(0), y(0), (controlX = x(2)), (controlY = y(2)), x(4), y(4));
    else if (kind === "S")
      builder.cubicTo(mirrorX, mirrorY, (controlX = x(0)), (controlY = y(0)), x(2), y(2));
    else if (kind === "Q") builder.quadraticTo((controlX = x(0)), (controlY = y(0)), x(2), y(2));
    else if (kind === "T")
      builder.quadraticTo((controlX = mirrorX), (controlY = mirrorY), x(0), y(0));
    else if (kind === "A") drawArc(builder, x(5), y(5), values);
    else builder.close();
    previous = kind;
  }
  return builder.finish();
}

/**
 * The points that path data asks for, with one for each arc. Counting the numbers is far quicker
 * than parsing them, so a file past a limit is refused before that.
 */
export function countPathPoints(data: string): number {
  let [total, inSubpath, taken] = [0, 0, 0];
  let arity = Infinity;
  for (let at = 0; at < data.length;) {
    const code = data.charCodeAt(at);
    if (code > Code.nine) {
      const letter = code | Code.lowerCaseBit;
      arity = arityOf(letter);
      if (letter === Code.m || letter === Code.z) inSubpath = 0;
      taken = 0;
      at++;
    } else if (code < Code.plus || code === Code.comma) {
      at++;
    } else {
      at = isFlag(arity, taken) ? at + 1 : endOfNumber(data, at);
      if (++taken < arity) continue;
      taken = 0;
      // The last point may turn out to be the first again.
      checkPathPoints(inSubpath++);
      checkFilePoints(++total);
    }
  }
  return total;
}

/** The points that arcs add to the count above, by being cut into pieces. */
export function countArcPoints(data: string): number {
  const counter = new ArcCounter();
  tracePath(data, counter);
  return counter.added;
}

class ArcCounter extends OutlineBuilder {
  added = 0;

  override arcTo(x: number, y: number, { sweep }: Arc): this {
    this.added += piecesOfArc(sweep) - 1;
    return this.lineTo(x, y);
  }
}

/** The numbers that a command takes, from the code of its lower-case letter. */
function arityOf(letter: number): number {
  const index = COMMANDS.indexOf(String.fromCharCode(letter));
  return index < 0 ? Infinity : ARITIES[index];
}

/** Two of an arc's seven numbers are flags of one digit, which need no separator. */
function isFlag(arity: number, index: number): boolean {
  return arity === 7 && (index === 3 || index === 4);
}

function endOfNumber(data: string, start: number): number {
  let allowsPoint = data.charCodeAt(start) !== Code.point;
  for (let at = start + 1; at < data.length; at++) {
    const code = data.charCodeAt(at);
    if (code >= Code.zero && code <= Code.nine) continue;
    if ((code | Code.lowerCaseBit) === Code.e) at++;
    else if (code !== Code.point || !allowsPoint) return at;
    allowsPoint = false;
  }
  return data.length;
}

function parse(data: string): Command[] {
  let text = data;
  let path = LONG_RUN.test(data) ? undefined : svgpath(data);
  if (!path || path.err) path = svgpath((text = respelled(data)));
  // svgpath also knows an R command, and reads a lone point as NaN. SVG has neither.
  const stray = text.search(/r|(?<!\d)\.(?!\d)/i);
  if (!path.err && stray < 0) return path.segments;
  const at = path.err ? Number(/pos (\d+)/.exec(path.err)?.[1] ?? 0) : stray;
  const cause = path.err.replace(/^SvgPath: | \(at pos.*/g, "") || "this is no number or command";
  throw new SplineError(
    `the path data is broken near ${show(text.slice(Math.max(0, at - 20), at + 20))} (${cause}); ` +
      "mend it, or export the drawing again.",
  );
}

/**
 * The same path with a letter before each command, and without the leading zeros and the commas
 * before a letter that browsers take and svgpath doesn't. What is broken is left as it was.
 */
function respelled(data: string): string {
  const patterns = new Map<string, RegExp>();
  return data.replace(/([mlhvcsqta])([^a-df-z]*)/gi, (_, letter: string, run: string) => {
    const arity = arityOf(letter.toLowerCase().charCodeAt(0));
    if (!patterns.has(letter)) patterns.set(letter, argumentPattern(arity));
    const repeated = letter === "M" ? "L" : letter === "m" ? "l" : letter;
    let prefix = "";
    const commands = run
      .trimStart()
      .replace(patterns.get(letter)!, (_match, ...groups: string[]) => {
        const numbers = groups.slice(0, arity).join(" ");
        const command = `${prefix}${numbers.replace(/(?<![\d.])0+(?=\d)/g, "")} `;
        prefix = repeated;
        return command;
      });
    return letter + commands;
  });
}

function argumentPattern(arity: number): RegExp {
  const parts = Array.from({ length: arity }, (_, index) =>
    isFlag(arity, index) ? "[01]" : DECIMAL,
  );
  return new RegExp(parts.map((part) => String.raw`(${part})\s*(?:,\s*)?`).join(""), "gy");
}

/** Finds the ellipse from an arc's ends, on the unit circle that the ellipse is a stretch of. */
function drawArc(builder: OutlineBuilder, x: number, y: number, values: readonly number[]): void {
  const [radiusX, radiusY] = [Math.abs(values[0]), Math.abs(values[1])];
  const [, , degrees, isLarge, isClockwise] = values;
  if (radiusX === 0 || radiusY === 0 || (x === builder.x && y === builder.y)) {
    builder.lineTo(x, y);
    return;
  }
  const tilt = ((degrees % 360) * Math.PI) / 180;
  const [dx, dy] = [x - builder.x, y - builder.y];
  const chordX = (Math.cos(tilt) * dx + Math.sin(tilt) * dy) / radiusX;
  const chordY = (Math.cos(tilt) * dy - Math.sin(tilt) * dx) / radiusY;
  const halfChord = Math.hypot(chordX, chordY) / 2;
  // Radii that are too short to span the ends grow until they do.
  const growth = Math.max(1, halfChord);
  const smallSweep = 2 * Math.asin(halfChord / growth);
  const turn = isClockwise ? 1 : -1;
  const sweep = turn * (isLarge ? 2 * Math.PI - smallSweep : smallSweep);
  const from = Math.atan2(chordY, chordX) - sweep / 2 - (turn * Math.PI) / 2;
  builder.arcTo(x, y, { radiusX: radiusX * growth, radiusY: radiusY * growth, tilt, from, sweep });
}
