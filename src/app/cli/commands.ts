import type { DefineCommand } from "./command.js";

/** The headings of the help. */
const JOBS = {
  sizes: "Find the sizes that an error needs:",
  theory: "Check a paper, or your own theorem:",
  networks: "Build or certify a network:",
  training: "Train and solve:",
  tables: "Make tables for a paper:",
};

interface CommandEntry {
  readonly job: string;
  readonly summary: string;
  /** Only the command that runs is loaded, which keeps start-up short. */
  readonly load: () => Promise<{ default: DefineCommand }>;
}

export const commands: Readonly<Record<string, CommandEntry>> = {
  plan: {
    job: JOBS.sizes,
    summary: "the sub-networks, steps and samples that guarantee an error",
    load: () => import("./commands/plan.js"),
  },
  calibrate: {
    job: JOBS.sizes,
    summary: "the smallest sizes at which training is measured to reach an error",
    load: () => import("./commands/calibrate.js"),
  },
  advise: {
    job: JOBS.sizes,
    summary: "whether a deep or a wide network has the smaller bound",
    load: () => import("./commands/advise.js"),
  },
  calculator: {
    job: JOBS.sizes,
    summary: "save plan and advise as one HTML page that works offline",
    load: () => import("./commands/calculator.js"),
  },
  audit: {
    job: JOBS.theory,
    summary: "check the papers' statements, or prove your own inequalities",
    load: () => import("./commands/audit.js"),
  },
  bound: {
    job: JOBS.theory,
    summary: "evaluate one formula of the papers or of your theorem file",
    load: () => import("./commands/bound.js"),
  },
  construct: {
    job: JOBS.networks,
    summary: "build one of the paper's networks to a given error",
    load: () => import("./commands/construct.js"),
  },
  certify: {
    job: JOBS.networks,
    summary: "enclose a network's distance from a solution or a formula",
    load: () => import("./commands/certify.js"),
  },
  estimate: {
    job: JOBS.networks,
    summary: "a network's H^1 error: enclosed, or else estimated",
    load: () => import("./commands/estimate.js"),
  },
  eval: {
    job: JOBS.networks,
    summary: "a network's values and gradients at points",
    load: () => import("./commands/eval.js"),
  },
  train: {
    job: JOBS.training,
    summary: "train by the paper's projected gradient descent, or by Adam",
    load: () => import("./commands/train.js"),
  },
  solve: {
    job: JOBS.training,
    summary: "fit a network to a target error (not the paper's algorithm)",
    load: () => import("./commands/solve.js"),
  },
  report: {
    job: JOBS.training,
    summary: "one HTML page that sets a problem's theory beside a run",
    load: () => import("./commands/report.js"),
  },
  table: {
    job: JOBS.tables,
    summary: "tables and plots of the formulas over ranges of their inputs",
    load: () => import("./commands/table.js"),
  },
  experiment: {
    job: JOBS.tables,
    summary: "train deep against wide networks, as in Deeper or Wider",
    load: () => import("./commands/experiment.js"),
  },
};
