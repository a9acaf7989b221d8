/** Tables that train networks. They have options and results of their own, so `table` only lists them. */
export const experiments = {
  "dow/table-2": { title: "Table 2, trained again on many targets (about a minute)", run: "runTable2" },
  "dow/equal-size": {
    title: "Deep against wide at equal size, trained over k, W and M (about a minute)",
    run: "runEqualSize",
  },
} as const;

export type ExperimentId = keyof typeof experiments;

export const isExperiment = (id: string): id is ExperimentId => Object.hasOwn(experiments, id);
