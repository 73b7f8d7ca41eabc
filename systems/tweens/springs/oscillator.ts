/* The damped harmonic oscillator, in closed form. Time is a phase: radians of the undamped swing. */

/** A spring has settled once it stays within this share of its first swing. */
const SETTLED = 1e-5;

/**
 * Where an oscillator is at one phase, and how fast it moves, as sums of how it began:
 * `offset = stay × offset₀ + push × velocity₀`. Its fields stand in for float arguments and results.
 */
export class Oscillator {
  phase = 0;
  /** 1 is critical damping, and less swings past the goal. */
  damping = 1;
  stay = 1;
  push = 0;

  solve(): void {
    const { phase, damping } = this;
    const frequency = Math.sqrt(Math.abs(1 - damping * damping));
    let even: number;
    if (damping > 1) {
      // Written with decaying terms alone, so nothing overflows or cancels.
      const slow = Math.exp((frequency - damping) * phase);
      const gap = -Math.expm1(-2 * frequency * phase);
      even = slow * (1 - gap / 2);
      this.push = (slow * gap) / (2 * frequency);
    } else {
      const decay = Math.exp(-damping * phase);
      even = decay * Math.cos(frequency * phase);
      this.push = decay * (frequency > 0 ? Math.sin(frequency * phase) / frequency : phase);
    }
    this.stay = even + damping * this.push;
  }

  velocity(offset: number, velocity: number): number {
    return (this.stay - 2 * this.damping * this.push) * velocity - this.push * offset;
  }
}

/** The phase by which any spring with this damping has settled. */
export function settlingPhase(damping: number): number {
  const frequency = Math.sqrt(Math.abs(1 - damping * damping));
  const rate = damping > 1 ? damping - frequency : damping;
  // The swing is within (1 + damping × min(phase, 1 / frequency)) × e^(−rate × phase).
  let phase = 0;
  for (let round = 0; round < 8; round++)
    phase = Math.log((1 + damping * Math.min(phase, 1 / frequency)) / SETTLED) / rate;
  return phase;
}
