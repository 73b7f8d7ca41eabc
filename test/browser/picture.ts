import { inflateSync } from "node:zlib";

export interface Region {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** The pixels of a screenshot: an 8-bit RGB or RGBA PNG with no interlacing. */
export class Picture {
  readonly width: number;
  readonly height: number;
  readonly #channels: number;
  readonly #bytes: Uint8Array;

  constructor(png: Buffer) {
    this.width = png.readUInt32BE(16);
    this.height = png.readUInt32BE(20);
    this.#channels = png[25] === 6 ? 4 : 3;
    const chunks: Buffer[] = [];
    for (let at = 8; at < png.length; at += png.readUInt32BE(at) + 12) {
      if (png.toString("latin1", at + 4, at + 8) !== "IDAT") continue;
      chunks.push(png.subarray(at + 8, at + 8 + png.readUInt32BE(at)));
    }
    const rows = inflateSync(Buffer.concat(chunks));
    this.#bytes = unfilter(rows, this.width * this.#channels, this.height, this.#channels);
  }

  /** The colour of a pixel, as 0xRRGGBB. */
  at(x: number, y: number): number {
    const start = (Math.floor(y) * this.width + Math.floor(x)) * this.#channels;
    return (this.#bytes[start] << 16) | (this.#bytes[start + 1] << 8) | this.#bytes[start + 2];
  }

  /** How many pixels pass a test, in a region or in the whole picture. */
  count(passes: (color: number, x: number, y: number) => boolean, region?: Region): number {
    const whole = { x: 0, y: 0, width: this.width, height: this.height };
    const { x: left, y: top, width, height } = region ?? whole;
    let total = 0;
    for (let y = Math.floor(top); y < Math.floor(top + height); y++) {
      for (let x = Math.floor(left); x < Math.floor(left + width); x++) {
        if (passes(this.at(x, y), x, y)) total++;
      }
    }
    return total;
  }

  /** How many pixels plainly differ from those of another picture. */
  differences(other: Picture, region?: Region): number {
    return this.count((color, x, y) => !isNear(color, other.at(x, y)), region);
  }
}

/** Whether two colours are within `tolerance` of each other in every channel. */
export function isNear(a: number, b: number, tolerance = 24): boolean {
  return [0, 8, 16].every(
    (shift) => Math.abs(((a >> shift) & 255) - ((b >> shift) & 255)) <= tolerance,
  );
}

function unfilter(rows: Uint8Array, stride: number, height: number, channels: number): Uint8Array {
  const bytes = new Uint8Array(stride * height);
  for (let y = 0; y < height; y++) {
    const filter = rows[y * (stride + 1)];
    for (let x = 0; x < stride; x++) {
      const at = y * stride + x;
      const left = x < channels ? 0 : bytes[at - channels];
      const above = y === 0 ? 0 : bytes[at - stride];
      const corner = x < channels || y === 0 ? 0 : bytes[at - stride - channels];
      bytes[at] = rows[at + y + 1] + predict(filter, left, above, corner);
    }
  }
  return bytes;
}

function predict(filter: number, left: number, above: number, corner: number): number {
  if (filter === 0) return 0;
  if (filter === 1) return left;
  if (filter === 2) return above;
  if (filter === 3) return (left + above) >> 1;
  const leftMiss = Math.abs(above - corner);
  const aboveMiss = Math.abs(left - corner);
  const cornerMiss = Math.abs(left + above - 2 * corner);
  if (leftMiss <= aboveMiss && leftMiss <= cornerMiss) return left;
  return aboveMiss <= cornerMiss ? above : corner;
}
