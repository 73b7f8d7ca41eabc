/* Polynomials of degree four, each five coefficients side by side, the constant first. */

export const QUARTIC = 5;

/** Summed in pairs, which the processor works on side by side. */
export function quarticAt(cells: Float64Array, at: number, u: number): number {
  const uu = u * u;
  return (
    cells[at] + cells[at + 1] * u + uu * (cells[at + 2] + cells[at + 3] * u + cells[at + 4] * uu)
  );
}

export function slopeAt(cells: Float64Array, at: number, u: number): number {
  return (
    cells[at + 1] + 2 * cells[at + 2] * u + u * u * (3 * cells[at + 3] + 4 * cells[at + 4] * u)
  );
}

/** Moves the origin on by `u`. The value and the slope there keep the very bits that they had. */
export function shiftQuartic(cells: Float64Array, at: number, u: number): void {
  cells[at] = quarticAt(cells, at, u);
  cells[at + 1] = slopeAt(cells, at, u);
  cells[at + 2] += (3 * cells[at + 3] + 6 * cells[at + 4] * u) * u;
  cells[at + 3] += 4 * cells[at + 4] * u;
}

/** A sampled quantity has nine samples. The quartic passes through these, and the rest check it. */
const NODES = [0, 1, 4, 7, 8];
export const SAMPLES = 9;

/**
 * Writes the quartic through nine samples, or NaN if it misses one by more than `tolerance`.
 * Returns whether it fits.
 */
export function fitSamples(
  places: Float64Array,
  values: Float64Array,
  tolerance: number,
  cells: Float64Array,
  at: number,
): boolean {
  // Newton's divided differences, and then his nested form multiplied out.
  for (let node = 0; node < QUARTIC; node++) cells[at + node] = values[NODES[node]];
  for (let order = 1; order < QUARTIC; order++) {
    for (let node = 4; node >= order; node--) {
      const rise = cells[at + node] - cells[at + node - 1];
      cells[at + node] = rise && rise / (places[NODES[node]] - places[NODES[node - order]]);
    }
  }
  for (let node = 3; node >= 0; node--) {
    for (let power = node; power < 4; power++) {
      cells[at + power] -= places[NODES[node]] * cells[at + power + 1];
    }
  }
  for (let sample = 0; sample < SAMPLES; sample++) {
    if (!(Math.abs(quarticAt(cells, at, places[sample]) - values[sample]) <= tolerance)) {
      cells.fill(NaN, at, at + QUARTIC);
      return false;
    }
  }
  return true;
}
