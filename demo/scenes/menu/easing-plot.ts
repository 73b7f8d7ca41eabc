import type { World } from "bitecs";
import { easing, startTimeline, type EasingSpec, type TweenHandle } from "bitecs-splines";
import { Circle, Container, Graphics, type PointData } from "pixi.js";
import { caption, CARD, cardShape, MENU_CLOCK } from "./card.ts";

/** The unit square of the plot, and the rail beside it. */
const LEFT = 44;
const BOTTOM = 310;
const WIDTH = 240;
const HEIGHT = 200;
const RAIL = 344;
/** How far past 0 and 1 a handle may be dragged. */
const MOST_OVERSHOOT = 0.35;

const SAMPLES = 240;
const TICKS = 20;
const FAINT = 0x3d4757;
const MUTED = 0x9aa7b8;
const CURVE = 0x58a6ff;
const HANDLE = 0xdb61a2;
const BALL = 0xffd23f;

const plotted = (time: number, value: number): [x: number, y: number] => [
  LEFT + time * WIDTH,
  BOTTOM - value * HEIGHT,
];

/** An easing's graph, beside a ball that it moves. A Bézier easing has handles to drag. */
export class EasingPlot extends Container {
  /** Called with the new `[x1, y1, x2, y2]` as a handle is dragged. */
  onDrag: (handles: number[]) => void = () => {};

  readonly #world: World;
  readonly #drawing = new Graphics();
  readonly #title = caption("", 15, CARD / 2, 22);
  readonly #knobs = [this.#knob(0), this.#knob(1)];
  readonly #dot = new Graphics().circle(0, 0, 5).fill(BALL);
  readonly #ball = new Graphics({ x: RAIL }).circle(0, 0, 15).fill(BALL);
  #handles: number[] = [];
  #motion: TweenHandle | undefined;

  constructor(world: World) {
    super();
    this.#world = world;
    const axes = new Graphics().rect(LEFT, BOTTOM - HEIGHT, WIDTH, HEIGHT);
    axes.moveTo(RAIL, BOTTOM).lineTo(RAIL, BOTTOM - HEIGHT);
    this.addChild(
      cardShape(0x161b22),
      axes.stroke({ color: FAINT, width: 1.5 }),
      caption("time", 13, LEFT + WIDTH / 2, BOTTOM + 16, MUTED),
      caption("0", 13, LEFT - 18, BOTTOM, MUTED),
      caption("1", 13, LEFT - 18, BOTTOM - HEIGHT, MUTED),
    );
    this.addChild(this.#drawing, this.#title, this.#dot, this.#ball, ...this.#knobs);
  }

  /** Shows a named easing, or the Bézier one with these handles. */
  show(ease: string | number[], duration: number): void {
    const named = typeof ease === "string";
    this.#handles = named ? [] : ease;
    this.#title.text = named ? ease : `cubic-bezier(${ease.join(", ")})`;
    this.#draw(ease);

    const [right, top] = plotted(1, 1);
    const steps = [
      { target: this.#dot, from: { x: LEFT }, to: { x: right }, duration },
      { target: [this.#dot, this.#ball], from: { y: BOTTOM }, to: { y: top }, duration, ease },
    ];
    // The new timeline takes every field from the old one, and goes on from the same moment.
    const time = this.#motion?.time ?? 0;
    const options = { repeat: Infinity, repeatDelay: 0.5, clock: MENU_CLOCK };
    this.#motion = startTimeline(this.#world, [steps], options);
    this.#motion.seek(time);
  }

  #draw(spec: EasingSpec): void {
    const ease = easing(spec);
    const drawing = this.#drawing.clear();
    // Ticks at even steps of time crowd together where the ball is slow.
    for (let tick = 0; tick <= TICKS; tick++) {
      const [, y] = plotted(0, ease(tick / TICKS));
      drawing.moveTo(RAIL - 9, y).lineTo(RAIL + 9, y);
    }
    drawing.stroke({ color: MUTED, width: 1 }).moveTo(...plotted(0, 0));
    for (let sample = 0; sample <= SAMPLES; sample++) {
      drawing.lineTo(...plotted(sample / SAMPLES, ease(sample / SAMPLES)));
    }
    drawing.stroke({ color: CURVE, width: 3, join: "round" });
    this.#knobs.forEach((knob, end) => {
      knob.visible = this.#handles.length > 0;
      if (!knob.visible) return;
      knob.position.set(...plotted(this.#handles[2 * end], this.#handles[2 * end + 1]));
      drawing.moveTo(...plotted(end, end)).lineTo(knob.x, knob.y);
      drawing.stroke({ color: HANDLE, width: 2 });
    });
  }

  #knob(end: number): Graphics {
    const hitArea = new Circle(0, 0, 26);
    const knob = new Graphics({ eventMode: "static", cursor: "grab", hitArea });
    let holder: number | undefined;
    const release = (): void => (holder = undefined);
    knob.on("pointerdown", ({ pointerId }) => (holder = pointerId));
    knob.on("pointerup", release).on("pointerupoutside", release).on("pointercancel", release);
    knob.on("globalpointermove", ({ pointerId, global }) => {
      if (pointerId === holder) this.#drag(end, this.toLocal(global));
    });
    return knob.circle(0, 0, 9).fill(HANDLE);
  }

  #drag(end: number, { x, y }: PointData): void {
    const within = (value: number, margin: number): number =>
      Math.round(100 * Math.min(Math.max(value, -margin), 1 + margin)) / 100;
    const handle = [within((x - LEFT) / WIDTH, 0), within((BOTTOM - y) / HEIGHT, MOST_OVERSHOOT)];
    this.onDrag(this.#handles.toSpliced(2 * end, 2, ...handle));
  }
}
