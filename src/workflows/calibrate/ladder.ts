// The sizes that calibration tries form a ladder: a rung is one choice of m, T and Ns.

/** Sub-networks, gradient steps, and interior points (with as many on the boundary). Each is a power of two. */
export type Rung = Readonly<Record<Size, number>>;

export type Size = "m" | "T" | "Ns";

export const FEWEST_STEPS = 16;

/** T on a rung of the ladder, counted from 0. */
export const stepsAtRung = (rung: number) => FEWEST_STEPS * 2 ** rung;
export const LOWEST: Rung = { m: 1, T: FEWEST_STEPS, Ns: 16 };

/** The points of one run take about 300 MB at most. */
export const highestRung = (dimension: number): Rung => ({
  m: 256,
  T: 2 ** 24,
  Ns: 2 ** (22 - Math.ceil(Math.log2(dimension))),
});

/** With fixed inner weights, steps cost nothing. */
export const highestFrozenRung = (dimension: number): Rung => ({ ...highestRung(dimension), m: 512, T: 2 ** 36 });

/** A rung passes if at most one seed in each batch of this many misses eps. */
export const BATCH = 10;
export const MISSES_ALLOWED = 1;

export const scaled = (rung: Rung, size: Size, factor: number): Rung => ({ ...rung, [size]: rung[size] * factor });

/** Stands for the error of a run that diverged: JSON has no infinity. */
export const DIVERGED = Number.MAX_VALUE;
