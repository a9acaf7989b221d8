// What Deeper or Wider's Appendix G fixes, and what its Table 2 reports.

export const DIMENSION = 2;
/** Neurons in each factor of the target (equation 71). */
export const TARGET_WIDTH = 1000;
export const TEST_POINTS = 10_000;
export const SAMPLES = { large: 10_000, small: 1000 } as const;
export const WIDTHS = { wide: [20], deep: [10, 10, 10, 10] } as const;

export type Regime = keyof typeof SAMPLES;
export type Shape = keyof typeof WIDTHS;

export const regimes: readonly Regime[] = ["large", "small"];

/** Over three runs, of a "test performance" that the paper does not define. */
export const PRINTED = {
  large: { wide: { mean: 6.18e-4, deviation: 9.86e-5 }, deep: { mean: 3.69e-4, deviation: 2.57e-5 } },
  small: { wide: { mean: 1.51e-3, deviation: 2.52e-4 }, deep: { mean: 4.96e-3, deviation: 4.46e-3 } },
} as const;

/** What the paper leaves open. Exactly one of `epochs` and `steps` is set. */
export interface Table2Settings {
  targets: number;
  seeds: number;
  epochs?: number;
  steps?: number;
  batch: number;
  stepSize: number;
  seed: number;
}

export const hiddenOf = (shape: Shape) => WIDTHS[shape].map((width) => ({ width, activation: "relu" as const }));

export function stepsOf({ epochs = 0, steps, batch }: Table2Settings, regime: Regime): number {
  return steps ?? epochs * Math.ceil(SAMPLES[regime] / batch);
}
