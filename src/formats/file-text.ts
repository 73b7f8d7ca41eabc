import { refuse } from "../core/checks.ts";
import { MAX_FILE_BYTES } from "../core/limits.ts";
import { SplineError } from "../core/spline-error.ts";
import { unknownFormat } from "./faults.ts";

/**
 * What a file holds, as text or as bytes, up to 64 MB. Bytes are UTF-8 or UTF-16, with or without
 * a byte-order mark, or in the encoding that an XML file declares; failing those, Windows-1252.
 */
export type FileContent = string | Uint8Array | ArrayBuffer;

const SNIFFED_LENGTH = 1024;

/** The first bytes of files that are easily mistaken for the ones that we read. */
const FOREIGN_FILES: readonly (readonly [start: string, advice: string])[] = [
  ["\x1f\x8b", "compressed with gzip, as .svgz is; unpack it first"],
  ["PK\x03\x04", "a zip archive, as .xlsx and .ods are; export it as CSV or SVG"],
  ["\xd0\xcf\x11\xe0", "an .xls workbook or another Office file; export it as CSV"],
  ["%PDF-", "a PDF or an .ai drawing; export it as SVG"],
  ["\x89PNG", "a PNG picture, which holds no paths; export the drawing as SVG"],
];

/** The text of a file, with no byte-order mark and with every line ending in `\n` alone. */
export function fileText(input: FileContent): string {
  const text = typeof input === "string" ? input : decode(bytesOf(input));
  checkFileSize(text.length, "the file");
  // One stray NUL may sit in a label, where it does no harm.
  if (text.slice(0, SNIFFED_LENGTH).split("\0").length > 2) {
    throw unknownFormat("binary data", " If it is meant as text, save it as UTF-8 or UTF-16.");
  }
  if (!/\S/.test(text)) throw new SplineError("the file is empty; it must hold a path.");
  const unmarked = text.replace(/^\uFEFF+/, "");
  return unfenced(unmarked.includes("\r") ? unmarked.replace(/\r\n?/g, "\n") : unmarked);
}

export function checkFileSize(size: number, subject: string): void {
  if (size > MAX_FILE_BYTES) {
    throw new SplineError(`${subject} is larger than the limit of 64 MB; split or simplify it.`);
  }
}

/** The number of the line that holds `offset`, from 1. It scans, so it is for faults alone. */
export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf("\n"); at >= 0 && at < offset; at = text.indexOf("\n", at + 1)) line++;
  return line;
}

/** Text that was copied out of Markdown may still be inside its code fence. */
function unfenced(text: string): string {
  return text.startsWith("```") ? text.replace(/^```.*/gm, "") : text;
}

function bytesOf(input: Uint8Array | ArrayBuffer): Uint8Array {
  // Unlike `instanceof`, the tag also knows arrays that were made in another realm.
  const tag = Object.prototype.toString.call(input);
  if (tag === "[object Uint8Array]") return input as Uint8Array;
  if (tag === "[object ArrayBuffer]") return new Uint8Array(input);
  return refuse("input", input, "the content of a file, as a string or a Uint8Array");
}

function decode(bytes: Uint8Array): string {
  checkFileSize(bytes.length, "the file");
  const head = String.fromCharCode(...bytes.subarray(0, SNIFFED_LENGTH));
  const foreign = FOREIGN_FILES.find(([start]) => head.startsWith(start));
  if (foreign) throw new SplineError(`the file is ${foreign[1]}.`);

  const encoding = wideEncoding(head) ?? declaredEncoding(head) ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: !encoding.startsWith("utf-16") }).decode(bytes);
  } catch {
    // Spreadsheets on Windows save this without saying so. Digits and markup read the same in it.
    return new TextDecoder("windows-1252").decode(bytes).replace(/^ï»¿/, "");
  }
}

/** UTF-16 shows in its byte-order mark, or in the zero byte beside each ASCII character. */
function wideEncoding(head: string): string | undefined {
  if (head.startsWith("\xff\xfe")) return "utf-16le";
  if (head.startsWith("\xfe\xff")) return "utf-16be";
  const zeros = [0, 0];
  for (let at = 0; at < head.length; at++) if (head[at] === "\0") zeros[at % 2]++;
  if (Math.abs(zeros[0] - zeros[1]) < head.length / 8) return undefined;
  return zeros[0] > zeros[1] ? "utf-16be" : "utf-16le";
}

function declaredEncoding(head: string): string | undefined {
  const label = /^\s*<\?xml[^>]*\sencoding\s*=\s*["']([\w.:-]+)/.exec(head)?.[1];
  // A declaration that can be read byte by byte is not in UTF-16, whatever it claims.
  return label === undefined || /^(utf|ucs|unicode)/i.test(label) ? undefined : label;
}
