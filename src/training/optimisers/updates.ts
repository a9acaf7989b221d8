// The rules that take a point and its gradient to the next point, and the schedules of their step size.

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

export const PYTORCH_ADAM_EPSILON = 1e-8;
const FIRST_DECAY = 0.9;
const SECOND_DECAY = 0.999;
/** The moments of a dead ReLU unit decay into subnormal numbers, on which a processor is many times slower. */
const NEGLIGIBLE = 1e-200;
const STEPS_PER_FLUSH = 256;

/** Adam (Kingma and Ba), with PyTorch's constants. `moments` holds the first moments and then the second. */
export function adamStep(moments: Float64Array, epsilon: number): Update {
  return (next, point, gradient, rate, step) => {
    // The loop is three times as fast when it has no branch and reads only locals, which a unary plus makes doubles.
    const size = point.length;
    const firstDecay = +FIRST_DECAY;
    const secondDecay = +SECOND_DECAY;
    const localEpsilon = +epsilon;
    const state = moments;
    // Both moments start at zero, and these two factors remove that bias.
    const correctedRate = rate / (1 - Math.exp((step + 1) * Math.log(firstDecay)));
    const rootCorrection = 1 / Math.sqrt(1 - Math.exp((step + 1) * Math.log(secondDecay)));
    for (let i = 0; i < size; i++) {
      const slope = gradient[i];
      const first = firstDecay * state[i] + (1 - firstDecay) * slope;
      const second = secondDecay * state[size + i] + (1 - secondDecay) * slope * slope;
      state[i] = first;
      state[size + i] = second;
      // An overflowed second moment would freeze the weight unnoticed; 0 times it is NaN, which stops the run.
      next[i] = point[i] - (correctedRate * first) / (Math.sqrt(second) * rootCorrection + localEpsilon) + 0 * second;
    }
    if (step % STEPS_PER_FLUSH > 0) return;
    for (let i = 0; i < state.length; i++) {
      if (Math.abs(state[i]) < NEGLIGIBLE) state[i] = 0;
    }
  };
}

/** The factor on the step size, as a function of the step over `decaySteps`. */
export const schedules = {
  constant: () => 1,
  inverse: (time: number) => 1 / (1 + time),
  // It falls from 1 to 0.001, and stays there.
  cosine: (time: number) => 0.001 + 0.4995 * (1 + Math.cos(Math.PI * Math.min(time, 1))),
} as const;

export type ScheduleName = keyof typeof schedules;

/** The factor on the step size, as a function of the step. */
export function scheduleOver(name: ScheduleName, decaySteps: number): (step: number) => number {
  const factor = schedules[name];
  return (step) => factor(step / decaySteps);
}
