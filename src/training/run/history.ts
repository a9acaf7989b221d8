// The table of a run's loss and norms against its steps.

const historyColumns = [
  "step",
  "loss",
  "stepSize",
  "innerDistance",
  "outerNorm",
  "innerProjections",
  "outerProjections",
] as const;

/** The projections are counted from the start of the run. */
export type History = Record<(typeof historyColumns)[number], number[]>;

/** Each step up to 10,000 has a row, and then 9,000 steps of each tenfold do, so that a long run stays small. */
export function isRecorded(step: number): boolean {
  let spacing = 1;
  while (step >= 10_000 * spacing) spacing *= 10;
  return step % spacing === 0;
}

/** `rows` holds one row after another. */
export function historyOf(rows: readonly number[]): History {
  const size = historyColumns.length;
  const column = (place: number) => Array.from({ length: rows.length / size }, (_, row) => rows[row * size + place]);
  return Object.fromEntries(historyColumns.map((name, place) => [name, column(place)])) as History;
}
