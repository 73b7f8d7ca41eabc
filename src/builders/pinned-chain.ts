/** With less than this share of its length to spare, a chain cannot set off backward. */
const EASY_SLACK = 0.25;
/** Even steps that carry the end to its pin, and then rounds to settle it there. */
const STEPS = 10;
const MAX_SETTLING = 30;

/**
 * The headings of equal links that end on a pin, measured from the line to that pin. `leaving` is
 * the heading to start with, and `slack` the share of the length, above 0, that the line leaves over.
 *
 * The chain of least bending would snap from side to side as the pin moved. This starts instead
 * from a shape that varies smoothly with its inputs and pulls its end to the pin in fixed steps,
 * so the result varies smoothly too.
 */
export function pinnedHeadings(
  links: number,
  leaving: number,
  slack: number,
  side: number,
): Float64Array {
  if (links === 2) return Float64Array.of(-side, side).map((sign) => sign * Math.acos(1 - slack));
  // Close to half the sweep of the circular arc that has this slack.
  const bow = Math.sqrt(6 * slack) * (1 + 0.283 * slack);
  const limit = Math.PI * Math.sqrt(slack / EASY_SLACK);
  const kept = Math.min(limit, Math.max(-limit, leaving));
  // The bow is on the side that the chain sets off to, and crosses over by way of an S.
  // A short chain would have to snap to cross, so it keeps to one side.
  const isShort = links < 4;
  const phase = (Math.PI / 2) * (isShort ? -side : Math.min(1, Math.max(-1, kept / bow)));
  const arc = bow * Math.sin(phase);
  const wave = 0.8 * bow * Math.cos(phase) * side;
  // The first link lies along `kept`, or up to half a bend off it if the chain has few links or
  // that would use up its slack.
  const lag = Math.min(1, (4 / links) ** 2 + (1 - Math.cos(kept)) / (links * slack)) / 2;

  const headings = new Float64Array(links);
  const give = new Float64Array(links);
  for (let index = 0; index < links; index++) {
    const along = (index + 0.5) / links;
    const nearStart = isShort ? 0 : (1 - (index + lag) / links) ** 4;
    const shape = arc * (1 - 2 * along) - wave * Math.cos(2 * Math.PI * along);
    headings[index] = shape + (kept - arc + wave) * nearStart;
    give[index] = 1 - nearStart;
  }
  for (let step = STEPS; step > -MAX_SETTLING; step--) {
    if (pull(headings, give, slack, 1 / Math.max(1, step)) < 1e-13 * bow && step <= 1) break;
  }
  return headings;
}

/**
 * Moves the end a share of the way to the pin, by the least turning of the links, each in
 * proportion to its `give`. Returns how far the end was from the pin, as a share of the length.
 */
function pull(headings: Float64Array, give: Float64Array, slack: number, share: number): number {
  const links = headings.length;
  let shortfall = -slack * links;
  let sideways = 0;
  let sinSin = 0;
  let sinCos = 0;
  let cosCos = 0;
  for (let index = 0; index < links; index++) {
    const sin = Math.sin(headings[index]);
    const cos = Math.cos(headings[index]);
    // This is 1 − cos, in a form that keeps its digits on a taut chain.
    shortfall += cos > 0 ? (sin * sin) / (1 + cos) : 1 - cos;
    sideways += sin;
    sinSin += give[index] * sin * sin;
    sinCos += give[index] * sin * cos;
    cosCos += give[index] * cos * cos;
  }
  const determinant = sinSin * cosCos - sinCos * sinCos;
  const tension = (share * (shortfall * cosCos - sideways * sinCos)) / determinant;
  const shear = (share * (sideways * sinSin - shortfall * sinCos)) / determinant;
  for (let index = 0; index < links; index++) {
    headings[index] -=
      give[index] * (tension * Math.sin(headings[index]) + shear * Math.cos(headings[index]));
  }
  return Math.hypot(shortfall, sideways) / links;
}
