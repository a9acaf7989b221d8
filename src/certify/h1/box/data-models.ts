// Models the data of an equation on a box, each as closely as its weight in Lemma 2 calls for.
import { sumOf } from "../../../core/arrays.js";
import type { Box as BoxDomain } from "../../../problems/domain.js";
import type { PlainProblem } from "../../../problems/problem.js";
import { formulaFunction } from "../functions/formula-function.js";
import { normsOf } from "../models/distance.js";
import { volumeOf } from "../models/interpolation-error.js";
import { type Model, type ModelEffort, Modeller } from "../models/model.js";
import { lowered } from "../polynomials/rounding.js";
import { coercivityOn } from "../reaction-range.js";
import { type Effort, NotEnclosable } from "../reference.js";
import { residualBound, traceBound } from "../residual-bound.js";
import type { BoxConstants, BoxData } from "./box-data.js";
import { type Face, facesOf } from "./faces.js";
import { boundaryResiduals } from "./majorant.js";
import { roughlyResolved } from "./roughly-resolved.js";

const MOST_NODES_PER_SIDE = 24;
/** The residual is evaluated on all of a model's mesh at once. */
const MOST_COEFFICIENTS = 1_000_000;
/** A pole uses up all the cells that it is given. */
const MOST_FIRST_CELLS = 4096;

function constantsOf({ w, boundary }: PlainProblem, domain: BoxDomain): BoxConstants {
  const sides = domain.bounds.map(([low, high]) => high - low);
  // Math.PI is below pi.
  const eigenvalue = lowered(sumOf(sides.map((side) => (Math.PI / side) * (Math.PI / side))));
  return {
    box: domain.bounds,
    condition: boundary.kind,
    coercivity: coercivityOn(domain, w, boundary.kind === "dirichlet" ? eigenvalue : 0),
    tau: traceBound(sumOf(sides.map((side) => 2 / side)), domain.dimension),
  };
}

function bounded(name: string, model: Model): Model {
  if (model.error + model.oscillation < Infinity) return model;
  throw new NotEnclosable(`${name} could not be modelled: ${model.reason}`);
}

export class DataModels {
  private readonly constants: BoxConstants;
  private readonly w: Modeller;
  private readonly h: Modeller;
  private readonly faces: readonly (Face & { readonly modeller: Modeller })[];
  /** What an error of 1 in h, or on every face, adds to the bound. */
  private readonly sourceWeight: number;
  private readonly faceWeight: number;

  constructor(problem: PlainProblem, domain: BoxDomain) {
    const { bounds, dimension } = domain;
    this.constants = constantsOf(problem, domain);
    const inL2 = { norm: "l2", mostNodesPerSide: MOST_NODES_PER_SIDE } as const;
    const onFace = { ...inL2, norm: problem.boundary.kind === "dirichlet" ? "h1" : "l2" } as const;
    this.w = new Modeller(formulaFunction(problem.w, dimension), bounds, inL2);
    this.h = new Modeller(formulaFunction(problem.h, dimension), bounds, { ...inL2, isLoad: true });
    this.faces = facesOf(problem.boundary.value, bounds).map((face) => ({
      ...face,
      modeller: new Modeller(face.values, face.box, onFace),
    }));
    const { coercivity } = this.constants;
    const units = this.faces.map(({ axis }) => ({ axis, value: 1, slope: 1 }));
    this.sourceWeight = residualBound(coercivity, { imbalance: 1 });
    this.faceWeight = residualBound(coercivity, boundaryResiduals(this.constants, units));
  }

  /** Models whose errors add about `tolerance` to the bound, for a solution whose values reach `supremum`. */
  refine(effort: Effort, supremum: number): BoxData {
    const third = { ...effort, tolerance: effort.tolerance / 3 };
    return { ...this.constants, w: this.reaction(third, supremum), ...this.loads(third) };
  }

  /** Cheap models that still show the size of the solution. */
  first(deadline: number): BoxData {
    const loads = roughlyResolved((tolerance) => {
      const { h, faces } = this.loads({ tolerance, deadline, mostCells: MOST_FIRST_CELLS });
      const weighted = (measure: (model: Model) => number) =>
        this.sourceWeight * measure(h) + this.faceWeight * Math.max(...faces.map(({ model }) => measure(model)));
      return {
        result: { h, faces },
        error: weighted((model) => model.error + model.oscillation) / 2,
        size: weighted((model) => normsOf(model.polynomial).l2[1]),
      };
    });
    // The error of w counts in proportion to the solution, so here that is taken to have a norm of 1.
    const w = this.reaction(
      { tolerance: 0.01, deadline, mostCells: MOST_FIRST_CELLS },
      1 / Math.sqrt(volumeOf(this.constants.box)),
    );
    return { ...this.constants, w, ...loads };
  }

  private reaction({ tolerance, ...limits }: ModelEffort, supremum: number): Model {
    const effort = { ...limits, mostCoefficients: MOST_COEFFICIENTS };
    return bounded("w", this.w.refine({ ...effort, tolerance: tolerance / (this.sourceWeight * supremum) }));
  }

  private loads({ tolerance, ...limits }: ModelEffort): Pick<BoxData, "h" | "faces"> {
    const effort = { ...limits, mostCoefficients: MOST_COEFFICIENTS };
    const faces = this.faces.map((face) => {
      const model = face.modeller.refine({ ...effort, tolerance: tolerance / this.faceWeight });
      return { ...face, model: bounded("the boundary data", model) };
    });
    return { faces, h: bounded("h", this.h.refine({ ...effort, tolerance: tolerance / this.sourceWeight })) };
  }
}
