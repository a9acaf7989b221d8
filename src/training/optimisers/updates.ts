/** Writes the point that follows `point`, before any projection, to `next`. `step` counts from 0. */
export type Update = (
  next: Float64Array,
  point: Float64Array,
  gradient: Float64Array,
  rate: number,
  step: number,
) => void;

/** Equation 12 of DRM Revisited, inside the projection. */
export const gradientStep: Update = (next, point, gradient, rate) => {
  for (let i = 0; i < point.length; i++) next[i] = point[i] - rate * gradient[i];
};

const FIRST_DECAY = 0.9;
const SECOND_DECAY = 0.999;
/** The moments of a dead ReLU unit decay into subnormal numbers, on which a processor is many times slower. */
const NEGLIGIBLE = 1e-200;
const FLUSH_EVERY = 256;

/** Adam (Kingma and Ba), with PyTorch's constants. `moments` holds the first moments and then the second. */
export function adamStep(moments: Float64Array, epsilon: number): Update {
  return (next, point, gradient, rate, step) => {
    // With locals and no branch, the loop is three times as fast.
    const size = point.length;
    const firstDecay = +FIRST_DECAY;
    const secondDecay = +SECOND_DECAY;
    const floor = +epsilon;
    const state = moments;
    const pace = rate / (1 - Math.exp((step + 1) * Math.log(firstDecay)));
    const unbias = 1 / Math.sqrt(1 - Math.exp((step + 1) * Math.log(secondDecay)));
    for (let i = 0; i < size; i++) {
      const slope = gradient[i];
      const first = firstDecay * state[i] + (1 - firstDecay) * slope;
      const second = secondDecay * state[size + i] + (1 - secondDecay) * slope * slope;
      state[i] = first;
      state[size + i] = second;
      // An overflowed second moment would freeze the weight unnoticed; 0 times it is NaN, which stops the run.
      next[i] = point[i] - (pace * first) / (Math.sqrt(second) * unbias + floor) + 0 * second;
    }
    if (step % FLUSH_EVERY > 0) return;
    for (let i = 0; i < state.length; i++) if (Math.abs(state[i]) < NEGLIGIBLE) state[i] = 0;
  };
}

/** The factor on the step size, as a function of the step over `decaySteps`. */
export const schedules = {
  constant: () => 1,
  inverse: (time: number) => 1 / (1 + time),
  cosine: (time: number) => 0.001 + 0.4995 * (1 + Math.cos(Math.PI * Math.min(time, 1))),
} as const;

export type ScheduleName = keyof typeof schedules;
