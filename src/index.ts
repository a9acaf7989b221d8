export { type Calibration, calibrate } from "./app/calibration-flags.js";
export { plotConstruction } from "./app/views/figures/construction.js";
export { plotError } from "./app/views/figures/error-plot.js";
export { plotExperiment } from "./app/views/figures/experiments.js";
export { type Markers, plotAdvice } from "./app/views/figures/phase-diagram.js";
export { plotTable } from "./app/views/figures/table-plot.js";
export { reportHtml } from "./app/views/page/report-page.js";
export type { RealInput } from "./arithmetic/exact/read-real.js";
export type { Quantity } from "./arithmetic/reals/quantity.js";
export type { Replacements } from "./bounds/analysis/options.js";
export type { PowerRate, Rate, Rates } from "./bounds/analysis/rates/rates.js";
export type { Factor, Sensitivity } from "./bounds/analysis/sensitivity.js";
export {
  type BoundList,
  type BoundOptions,
  type DescribedBound,
  describeBound,
  type EvaluatedBound,
  evaluateBound,
  listBounds,
  type Subject,
} from "./bounds/catalogue/catalogue.js";
export { type Advice, advise } from "./bounds/deeper-or-wider/advise.js";
export type { AdviseOptions } from "./bounds/deeper-or-wider/options.js";
export { type ExploredPlan, type ExploredPlans, type ExplorePlanOptions, explorePlan } from "./bounds/plans/explore.js";
export type { Shortfall } from "./bounds/plans/inversion.js";
export type { ModeName } from "./bounds/plans/modes.js";
export type { PlanOptions } from "./bounds/plans/options.js";
export { type Plan, type PlanResult, plan } from "./bounds/plans/plan.js";
export {
  type ExploreBoundOptions,
  type ExploredBound,
  exploreBound,
  type SolveBoundOptions,
  type SolvedBound,
  solveBound,
} from "./bounds/theorems/explore-bound.js";
export { defineTheorem as defineBound, readTheorem } from "./bounds/theorems/file/read.js";
export { writeTheorem } from "./bounds/theorems/file/write.js";
export { planTheorem, type TheoremPlan, type TheoremPlanOptions } from "./bounds/theorems/plan-theorem.js";
export type { Theorem } from "./bounds/theorems/theorem.js";
export type { Change } from "./bounds/theorems/what-if.js";
export type {
  EnclosedError,
  EnclosureRequest,
  ErrorEnclosure,
  H1Enclosure,
  NoEnclosure,
} from "./certify/h1/enclosed-error.js";
export { openH1Enclosure } from "./certify/h1/open.js";
export type { Certificate, NoCertificate, ProblemCertificate } from "./certify/network-error/certificate.js";
export { type CertifyOptions, type CertifyProblemOptions, certify } from "./certify/network-error/certify.js";
export { judgedErrors as solutionErrors } from "./certify/problem/judged-errors.js";
export { type AuditedClaim, type AuditOptions, type AuditResult, audit } from "./claims/audit.js";
export type { Calculator } from "./claims/engine/calculator.js";
export * as checks from "./claims/engine/check.js";
export { type Claim, defineClaim, type Finding, type Verdict } from "./claims/engine/claim.js";
export { proportionInterval } from "./claims/engine/confidence.js";
export type { Draw } from "./claims/engine/draw.js";
export type { ClaimResult } from "./claims/engine/result.js";
export type { PaperSummary } from "./claims/summary/summarise.js";
export type { AnalyticBound, ConstructionChoices as Choices, Sizes, Variant } from "./constructions/blueprint.js";
export { type Construction, construct } from "./constructions/construct.js";
export type { ConstructionKind } from "./constructions/kinds.js";
export type { ConstructOptions } from "./constructions/options.js";
export { type Citation, citationText } from "./core/citation.js";
export { InputError } from "./core/input-error.js";
export { type Standing, standingLabels } from "./core/standing.js";
export { version } from "./core/version.js";
export { type Formula, formula } from "./formula/formula.js";
export {
  type EvaluateOptions,
  type Evaluation,
  evaluateNetwork,
  type PointValue,
} from "./network/evaluation/evaluate.js";
export type { ReferenceComparison } from "./network/evaluation/evaluation.js";
export { type Precision, precisionNeeded } from "./network/evaluation/precision.js";
export { checkAnyNetwork } from "./network/files/check-graph.js";
export { readPointsCsv, readReferenceCsv } from "./network/files/points-csv.js";
export { readNetwork } from "./network/files/read.js";
export { type NetworkFileOptions, readAnyNetwork } from "./network/files/read-any.js";
export { writeNetwork } from "./network/files/write.js";
export type {
  Activation,
  AnyNetwork,
  Layer,
  Network,
  NetworkGraph,
  Neuron,
  ProductNeuron,
  Subnetwork,
  Weight,
} from "./network/network.js";
export { type NetworkSizes, sizesOf } from "./network/sizes.js";
export type { Domain } from "./problems/domain.js";
export type { EnclosedErrors, SolutionErrors } from "./problems/errors.js";
export type { Problem, ProblemSource } from "./problems/problem.js";
export { checkProblem, readProblem } from "./problems/read.js";
export {
  type ArrayEvaluation,
  type ArrayOptions,
  evaluateArrays,
  evaluateInFloat64,
} from "./training/backends/float64-evaluation.js";
export { openTraining } from "./training/run/open-training.js";
export type { TrainingOptions } from "./training/run/options.js";
export type { Training } from "./training/run/run-state.js";
export type { Settings as TrainSettings } from "./training/run/settings.js";
export type { StopReason, TrainResult } from "./training/run/train.js";
export type { CalibrateOptions } from "./workflows/calibrate/options.js";
export type { Comparison } from "./workflows/deep-vs-wide/comparison.js";
export { type EqualSizeOptions, type EqualSizeResult, runEqualSize } from "./workflows/deep-vs-wide/equal-size.js";
export { runTable2, type Table2Options, type Table2Result } from "./workflows/deep-vs-wide/table-2.js";
export { type Decomposition, type DecompositionOptions, decomposeError } from "./workflows/error-terms/decompose.js";
export type { SweepOptions } from "./workflows/jobs/sweep.js";
export { type AllPlans, planAllModes } from "./workflows/plan/all-plans.js";
export type { Hypothesis } from "./workflows/plan/hypothesis.js";
export type { AllPlanOptions, ProblemPlanOptions } from "./workflows/plan/options.js";
export { type ProblemPlan, planProblem } from "./workflows/plan/plans.js";
export {
  type RandomStartRun,
  type TrainRandomStartOptions,
  trainRandomStart,
} from "./workflows/planned-run/train-random-start.js";
export { type RunnableOptions, type RunnableResult, trainRunnable } from "./workflows/planned-run/train-runnable.js";
export type { RandomStartPlan } from "./workflows/random-start/describe.js";
export { type PlanRandomStartOptions, planRandomStart, type RandomStartResult } from "./workflows/random-start/plan.js";
export type { ReportOptions } from "./workflows/report/options.js";
export { type Report, report } from "./workflows/report/report.js";
export { type ErrorEstimator, estimateError, openErrorEstimator } from "./workflows/solve/estimate.js";
export type { SearchOptions, SolveOptions } from "./workflows/solve/options.js";
export { type SolveResult, solve } from "./workflows/solve/solve.js";
export type { ErrorEstimate } from "./workflows/solve/summary.js";
export type { TableCell, TableColumn, TableResult } from "./workflows/tables/definition.js";
export type { TableOptions } from "./workflows/tables/options.js";
export type { Range } from "./workflows/tables/range.js";
export { listTables, type TableSummary, table } from "./workflows/tables/table.js";
export { type TrainOptions, train } from "./workflows/train/train.js";
