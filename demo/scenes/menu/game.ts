import { addEntity, createWorld, removeEntity, type World } from "bitecs";
import { setupSplines, startTimeline, startTween, tweenSystem } from "bitecs-splines";
import { Container, Graphics } from "pixi.js";
import { CARD, cardShape } from "./card.ts";

const COINS = 24;
const CAPACITY = 512;
const HERO_SPEED = 170;

const somewhere = (): { x: number; y: number } => ({
  x: 30 + Math.random() * (CARD - 60),
  y: 70 + Math.random() * (CARD - 100),
});

/** A hero who collects coins. All of its motion is entity tweens on clock 0. */
export class Game extends Container {
  readonly world: World = createWorld();
  readonly ground: Graphics = this.addChild(cardShape(0xffffff));
  score = 0;
  /** Called after each coin is collected. */
  onCollect: () => void = () => {};

  readonly #position = { x: new Float32Array(CAPACITY), y: new Float32Array(CAPACITY) };
  readonly #angle = new Float32Array(CAPACITY);
  readonly #size = new Float32Array(CAPACITY);
  readonly #lift = new Float32Array(CAPACITY);
  readonly #shapes = new Map<number, Graphics>();
  readonly #coins = new Set<number>();
  readonly #hero: number;
  #quarry = 0;

  constructor() {
    super({ sortableChildren: true });
    const channels = { size: this.#size, lift: this.#lift };
    setupSplines(this.world, { position: this.#position, angle: this.#angle, channels });
    for (let count = 0; count < COINS; count++) this.#addCoin();
    const arrow = new Graphics({ zIndex: 1 }).poly([16, 0, -11, 11, -5, 0, -11, -11]);
    this.#hero = this.#add(arrow.fill(0xffffff));
    this.#chase();
  }

  /** Throws every coin to a new place, one after another. */
  scatter(): void {
    [...this.#coins].forEach((target, index) => {
      if (target === this.#quarry) return;
      const flight = { to: somewhere(), duration: 0.5, delay: index * 0.02 };
      startTween(this.world, { target, ...flight, ease: "easeOutBack" });
    });
  }

  update(dt: number): void {
    tweenSystem(this.world, dt);
    for (const [entity, shape] of this.#shapes) {
      shape.position.set(this.#position.x[entity], this.#position.y[entity] - this.#lift[entity]);
      shape.scale.set(this.#size[entity]);
      shape.rotation = this.#angle[entity];
    }
  }

  #add(shape: Graphics): number {
    const entity = addEntity(this.world);
    ({ x: this.#position.x[entity], y: this.#position.y[entity] } = somewhere());
    this.#size[entity] = 1;
    this.#lift[entity] = this.#angle[entity] = 0;
    this.#shapes.set(entity, this.addChild(shape));
    return entity;
  }

  #addCoin(): number {
    const face = new Graphics()
      .circle(0, 0, 9)
      .fill(0xffd23f)
      .stroke({ color: 0xb9860b, width: 2 });
    const target = this.#add(face);
    const bob = { to: { lift: 8 }, duration: 0.4 + Math.random() * 0.3, ease: "easeInOutSine" };
    startTween(this.world, { target, ...bob, repeat: Infinity, yoyo: true });
    this.#coins.add(target);
    return target;
  }

  #collect(): void {
    // Removing the coin cancels its bobbing.
    removeEntity(this.world, this.#quarry);
    this.#shapes.get(this.#quarry)!.destroy();
    this.#shapes.delete(this.#quarry);
    this.#coins.delete(this.#quarry);
    this.score++;
    const target = this.#addCoin();
    startTween(this.world, { target, from: { size: 0 }, duration: 0.8, ease: "spring(0.6)" });
    this.#chase();
    this.onCollect();
  }

  #chase(): void {
    const { x, y } = this.#position;
    const target = this.#hero;
    const [coin] = this.#coins;
    const [across, down] = [x[coin] - x[target], y[coin] - y[target]];
    const turn = { to: { angle: Math.atan2(down, across) }, duration: 0.2 };
    const run = { to: { x: x[coin], y: y[coin] }, duration: Math.hypot(across, down) / HERO_SPEED };
    this.#quarry = coin;
    startTimeline(
      this.world,
      [
        { target, ...turn, blend: { angle: "shortest" } },
        { target, ...run, ease: "ease-in-out" },
      ],
      { onComplete: () => this.#collect() },
    );
  }
}
