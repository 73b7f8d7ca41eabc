import type { World } from "bitecs";
import { Spline, startTimeline, trimSpline, type TweenHandle } from "bitecs-splines";
import { Container, Graphics } from "pixi.js";
import { CARD, GAP, MENU_CLOCK } from "./card.ts";
import { Medal } from "./medal.ts";
import { cardBack, cardFace, points, PRIZES } from "./prizes.ts";
import { ScoreCounter } from "./score-counter.ts";
import { springButton } from "./spring-button.ts";
import { trace } from "./trace.ts";

export const TABLE_WIDTH = 180;
const TABLE_LENGTH = 2 * CARD + GAP;
const MIDDLE = TABLE_WIDTH / 2;

/** Bézier points round a loop and on to the medal: along the table, then across it. */
const LOOP = [
  points(220, 124, 300, 124),
  points(380, 124, 415, 106, 415, 78),
  points(415, 36, 335, 36, 335, 78),
  points(335, 114, 390, 128, 445, 124),
  points(510, 119, 530, MIDDLE, 610, MIDDLE),
].flat();

/** A deck whose cards fly to a medal and add to a score. It lies either way, to suit the screen. */
export class PrizeTable extends Container {
  readonly counter: ScoreCounter;

  readonly #world: World;
  readonly #felt = new Graphics();
  readonly #trails = new Container();
  readonly #cards = new Container();
  readonly #deck = new Container();
  readonly #button: Container;
  readonly #medal: Medal;
  readonly #deals = new Set<TweenHandle>();
  #route!: Spline;
  #isWide: boolean | undefined;
  #dealt = 0;

  constructor(world: World) {
    super();
    this.#world = world;
    this.#medal = new Medal(world);
    this.counter = new ScoreCounter(world);
    for (const rotation of [-0.16, 0.1, 0]) this.#deck.addChild(cardBack()).rotation = rotation;
    this.#button = springButton(world, "Deal", [112, 44], () => this.deal());
    this.addChild(
      this.#felt,
      this.#trails,
      this.#deck,
      this.#medal,
      this.counter,
      this.#cards,
      this.#button,
    );
    this.layOut(true);
  }

  /** Cards that are in the air when it turns are won at once. */
  layOut(isWide: boolean): void {
    if (isWide === this.#isWide) return;
    this.#isWide = isWide;
    for (const deal of this.#deals) deal.finish();
    const at = (along: number, across: number): [x: number, y: number] =>
      isWide ? [along, across] : [across, along];
    const [along, across] = isWide ? [80, 62] : [124, MIDDLE];
    const route = [[along, across], [along + 70, across], ...LOOP];
    this.#route = Spline.fromBezier(route.map((point) => at(point[0], point[1])));
    this.#deck.position.set(...at(along, across));
    this.#button.position.set(...(isWide ? at(along, 142) : at(40, across)));
    this.#medal.position.set(...at(610, MIDDLE));
    this.counter.position.set(...at(748, MIDDLE));
    this.counter.y += 12;
    this.#felt
      .clear()
      .roundRect(0, 0, ...at(TABLE_LENGTH, TABLE_WIDTH), 16)
      .fill(0x211b3d);
    for (const { x, y } of this.#route.sample(56)) this.#felt.circle(x, y, 2);
    this.#felt.fill(0x4d4480);
  }

  deal(): void {
    const prize = PRIZES[this.#dealt++ % PRIZES.length];
    const spline = this.#route;
    const [back, face] = [cardBack(), cardFace(prize)];
    // The route runs along the table at both ends, and there the card stands upright.
    const heading = this.#isWide ? 0 : Math.PI / 2;
    const sides = new Container({ rotation: -heading, children: [back, face] });
    const card = this.#cards.addChild(new Container({ rotation: heading, children: [sides] }));
    const trail = this.#trails.addChild(new Graphics());
    const drawn = { start: 0, end: 0 };
    card.position.copyFrom(this.#deck);
    face.scale.x = 0;

    const flight = { duration: 1.5, ease: "power1.inOut" };
    const win = (): void => {
      this.#medal.become(prize);
      this.counter.add(prize.value);
    };
    const deal = startTimeline(
      this.#world,
      [
        { target: back, to: { "scale.x": 0 }, duration: 0.1, ease: "sine.in" },
        { target: face, to: { "scale.x": 1 }, duration: 0.2, ease: "back.out" },
        { label: "fly", at: "-=0.1" },
        { target: card, motionPath: { spline, autoRotate: true }, ...flight, at: "fly" },
        { target: drawn, to: { end: 1 }, ...flight, at: "fly" },
        { target: card, to: { scale: 0 }, duration: 0.3, ease: "back.in(2)", at: ">-0.15" },
        { call: win, at: ">-0.05" },
        { target: drawn, to: { start: 1 }, duration: 0.9, ease: "power2.inOut", at: "<" },
      ],
      {
        clock: MENU_CLOCK,
        onUpdate() {
          trace(trail.clear(), trimSpline(spline, drawn.start, drawn.end));
          trail.stroke({ color: prize.color, width: 5, cap: "round" });
        },
        onComplete: () => {
          this.#deals.delete(deal);
          for (const each of [card, trail]) each.destroy({ children: true });
        },
      },
    );
    this.#deals.add(deal);
  }
}
