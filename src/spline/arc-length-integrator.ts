/** Five-point Gauss–Legendre quadrature on 0..1, as pairs of a place and its weight. */
export const GAUSS: readonly number[] = [
  0.046910077030668004, 0.11846344252809454, 0.23076534494715845, 0.23931433524968324, 0.5,
  0.28444444444444444, 0.7692346550528415, 0.23931433524968324, 0.953089922969332,
  0.11846344252809454,
];

/**
 * Measures a cubic's speed and length. Its inputs and results are fields, so that no call boxes
 * a number. The velocity is `a + b·t + c·t²`.
 */
export class ArcLengthIntegrator {
  from = 0;
  t = 0;
  speed = 0;
  /** The size of the acceleration, and its part along the velocity. */
  change = 0;
  speedUp = 0;
  length = 0;
  #ax = 0;
  #ay = 0;
  #az = 0;
  #bx = 0;
  #by = 0;
  #bz = 0;
  #cx = 0;
  #cy = 0;
  #cz = 0;

  /** Takes the velocity whose three Bézier points begin at `at`. */
  attach(controls: readonly number[], at: number): void {
    this.#ax = controls[at];
    this.#ay = controls[at + 1];
    this.#az = controls[at + 2];
    this.#bx = 2 * (controls[at + 3] - this.#ax);
    this.#by = 2 * (controls[at + 4] - this.#ay);
    this.#bz = 2 * (controls[at + 5] - this.#az);
    this.#cx = controls[at + 6] - this.#ax - this.#bx;
    this.#cy = controls[at + 7] - this.#ay - this.#by;
    this.#cz = controls[at + 8] - this.#az - this.#bz;
  }

  /** Sets `speed`, `change` and `speedUp` for `t`. */
  read(): void {
    const { t } = this;
    const x = this.#ax + t * (this.#bx + t * this.#cx);
    const y = this.#ay + t * (this.#by + t * this.#cy);
    const z = this.#az + t * (this.#bz + t * this.#cz);
    const dx = this.#bx + 2 * t * this.#cx;
    const dy = this.#by + 2 * t * this.#cy;
    const dz = this.#bz + 2 * t * this.#cz;
    this.speed = Math.sqrt(x * x + y * y + z * z);
    this.change = Math.sqrt(dx * dx + dy * dy + dz * dz);
    this.speedUp = (x * dx + y * dy + z * dz) / this.speed;
  }

  /** Sets `length` to the arc length between `from` and `t`. */
  integrate(): void {
    const width = this.t - this.from;
    let sum = 0;
    for (let node = 0; node < GAUSS.length; node += 2) {
      const t = this.from + width * GAUSS[node];
      const x = this.#ax + t * (this.#bx + t * this.#cx);
      const y = this.#ay + t * (this.#by + t * this.#cy);
      const z = this.#az + t * (this.#bz + t * this.#cz);
      sum += GAUSS[node + 1] * Math.sqrt(x * x + y * y + z * z);
    }
    this.length = sum * width;
  }
}
