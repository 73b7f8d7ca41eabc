import { Spline } from "bitecs-splines";
import { Container, Graphics } from "pixi.js";
import { caption } from "./card.ts";
import { trace } from "./trace.ts";

export interface Prize {
  /** A closed outline about the origin, some 90 across. */
  readonly shape: Spline;
  readonly color: string;
  readonly value: number;
}

const CLOSED = { closed: true };

/** Points from a flat list of x and y. */
export function points(...numbers: number[]): number[][] {
  return numbers.flatMap((x, index) => (index % 2 === 0 ? [[x, numbers[index + 1]]] : []));
}

const STAR = Array.from({ length: 10 }, (_, index) => {
  const [radius, angle] = [index % 2 === 0 ? 50 : 22, (index * Math.PI) / 5];
  return [radius * Math.sin(angle), 3 - radius * Math.cos(angle)];
});
const HEART = points(0, -20, 14, -52, 84, -20, 0, 42, -84, -20, -14, -52, 0, -20);
const BOLT = points(14, -50, 6, -10, 32, -10, -14, 50, -6, 10, -32, 10);
const DROP = points(
  0,
  -48,
  10,
  -24,
  32,
  -10,
  32,
  14,
  32,
  54,
  -32,
  54,
  -32,
  14,
  -32,
  -10,
  -10,
  -24,
  0,
  -48,
);

export const PRIZES: readonly Prize[] = [
  { shape: Spline.polyline(STAR, CLOSED), color: "#ffc933", value: 100 },
  { shape: Spline.fromBezier(HEART, CLOSED), color: "#ff5470", value: 250 },
  { shape: Spline.polyline(BOLT, CLOSED), color: "#3ddc97", value: 500 },
  { shape: Spline.fromBezier(DROP, CLOSED), color: "#4cc9f0", value: 1000 },
];

function blank(): Graphics {
  return new Graphics().roundRect(-32, -44, 64, 88, 8);
}

export function cardBack(): Graphics {
  const back = blank().fill(0x6e56cf).stroke({ color: 0xf4f1ff, width: 3 });
  back.poly([0, -28, 19, 0, 0, 28, -19, 0]).stroke({ color: 0xb9aaff, width: 2, join: "round" });
  return back.circle(0, 0, 5).fill(0xb9aaff);
}

export function cardFace({ shape, color, value }: Prize): Container {
  const suit = trace(new Graphics({ y: -11, scale: 0.46 }), shape).fill(color);
  const paper = blank().fill(0x241d45).stroke({ color: 0xf4f1ff, width: 3 });
  return new Container({ children: [paper, suit, caption(String(value), 16, 0, 27)] });
}
