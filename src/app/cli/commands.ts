import type { DefineCommand } from "./command.js";

interface CommandEntry {
  readonly summary: string;
  /** Only the command that runs is loaded, which keeps start-up short. */
  readonly load: () => Promise<{ default: DefineCommand }>;
}

export const commands: Readonly<Record<string, CommandEntry>> = {
  plan: {
    summary: "the sub-networks, steps and samples that guarantee an error, or the error that a budget guarantees",
    load: () => import("./commands/plan.js"),
  },
  bound: {
    summary: "list the papers' formulas, or evaluate one",
    load: () => import("./commands/bound.js"),
  },
  construct: {
    summary: "build one of the paper's networks to a given error, and certify it",
    load: () => import("./commands/construct.js"),
  },
  table: {
    summary: "tables and plots of the formulas over ranges of their inputs",
    load: () => import("./commands/table.js"),
  },
  experiment: {
    summary: "train deep against wide networks: Table 2 of Deeper or Wider, and a grid at equal size",
    load: () => import("./commands/experiment.js"),
  },
  train: {
    summary: "train a network on a problem, by the paper's projected gradient descent or by Adam",
    load: () => import("./commands/train.js"),
  },
  calibrate: {
    summary: "measure the smallest sizes at which the paper's algorithm meets an error, beside the plans' sizes",
    load: () => import("./commands/calibrate.js"),
  },
  solve: {
    summary: "fit a network until its H^1 error meets a target (not the paper's algorithm)",
    load: () => import("./commands/solve.js"),
  },
  estimate: {
    summary: "enclose or estimate a network's H^1 error without the exact solution",
    load: () => import("./commands/estimate.js"),
  },
  audit: {
    summary: "check the papers' numbered statements, with witnesses and repairs for those that fail",
    load: () => import("./commands/audit.js"),
  },
  certify: {
    summary: "enclose a network's W^{1,inf} distance from a formula, rigorously and from both sides",
    load: () => import("./commands/certify.js"),
  },
  eval: {
    summary: "a network's values and gradients at points, with every digit right",
    load: () => import("./commands/eval.js"),
  },
  advise: {
    summary: "a deep or a wide network, for given parameters and samples",
    load: () => import("./commands/advise.js"),
  },
  report: {
    summary: "one offline HTML page for a problem: hypotheses, planned and measured sizes, and a run's error terms",
    load: () => import("./commands/report.js"),
  },
  calculator: {
    summary: "save the calculator page: plan and advise in one HTML file that works offline",
    load: () => import("./commands/calculator.js"),
  },
};
