// Models the data of an equation on boxes, each as closely as its weight in Lemma 2 calls for.
import { cutOf } from "../../../problems/boundary.js";
import { boundingBox, type FlatSidedDomain } from "../../../problems/domain.js";
import type { EllipticProblem } from "../../../problems/problem.js";
import { formulaFunction } from "../functions/formula-function.js";
import { normsOf } from "../models/distance.js";
import { type Model, type ModelEffort, Modeller } from "../models/model.js";
import { type Effort, NotEnclosable } from "../reference.js";
import { residualBound } from "../residual-bound.js";
import { constantsOf } from "./box-constants.js";
import type { BoxConstants, BoxData, FaceData } from "./box-data.js";
import { requireContinuity } from "./dirichlet-jumps.js";
import { type Face, faceOf } from "./faces.js";
import { boundaryResiduals } from "./majorant.js";
import { roughlyResolved } from "./roughly-resolved.js";

const MOST_NODES_PER_SIDE = 24;
/** The residual is evaluated on all of a model's mesh at once. */
const MOST_COEFFICIENTS = 1_000_000;
/** A pole uses up all the cells that it is given. */
const MOST_FIRST_CELLS = 4096;

type Loads = Pick<BoxData, "h" | "faces">;

interface FaceModellers {
  readonly face: Face;
  readonly ofValues: Modeller;
  readonly ofRobin?: Modeller;
}

function bounded(name: string, model: Model): Model {
  if (model.error + model.oscillation < Infinity) return model;
  throw new NotEnclosable(`${name} could not be modelled: ${model.reason}`);
}

export class DataModels {
  private readonly constants: BoxConstants;
  private readonly w: Modeller;
  private readonly h: Modeller;
  private readonly faces: readonly FaceModellers[];
  /** What an error of 1 in h adds to the bound. */
  private readonly sourceWeight: number;
  /** The same for an error of 1 on every Dirichlet face, and on every other face. */
  private readonly dirichletWeight: number;
  private readonly fluxWeight: number;

  constructor(problem: EllipticProblem, domain: FlatSidedDomain) {
    const { dimension } = domain;
    const { boxes, pieces } = cutOf(domain, problem.boundary);
    const box = boundingBox(domain);
    const faces = pieces.map((piece) => faceOf(piece, box));
    const dirichlet = faces.filter(({ kind }) => kind === "dirichlet");
    requireContinuity(dirichlet);
    this.constants = constantsOf(problem, domain, boxes, faces);
    const { excluded, coercivity } = this.constants;
    const inL2 = { norm: "l2", mostNodesPerSide: MOST_NODES_PER_SIDE } as const;
    this.w = new Modeller(formulaFunction(problem.w, dimension), box, { ...inL2, excluded });
    this.h = new Modeller(formulaFunction(problem.h, dimension), box, { ...inL2, excluded, isLoad: true });
    this.faces = faces.map((face) => {
      const onFace = { ...inL2, excluded: face.excluded };
      return {
        face,
        ofValues: new Modeller(face.values, face.section, { ...onFace, norm: face.kind === "dirichlet" ? "h1" : "l2" }),
        ofRobin: face.coefficient && new Modeller(face.coefficient, face.section, onFace),
      };
    });
    const weightOf = (some: readonly Face[]) => {
      const units = some.map((face) => ({ ...face, value: 1, slope: 1 }));
      return residualBound(coercivity, boundaryResiduals(this.constants, units));
    };
    this.sourceWeight = residualBound(coercivity, { imbalance: 1 });
    this.dirichletWeight = weightOf(dirichlet);
    this.fluxWeight = weightOf(faces.filter(({ kind }) => kind !== "dirichlet"));
  }

  /** Models whose errors add about `tolerance` to the bound, for a solution whose values reach `supremum`. */
  refine(effort: Effort, supremum: number): BoxData {
    const kinds = new Set(this.faces.map(({ face }) => face.kind));
    const termCount = 2 + kinds.size + (kinds.has("robin") ? 1 : 0);
    const share = { ...effort, tolerance: effort.tolerance / termCount };
    return this.withCoefficients(this.loads(share), share, supremum);
  }

  /** Cheap models that still show the size of the solution. */
  first(deadline: number): BoxData {
    const loads = roughlyResolved((tolerance) => {
      const { h, faces } = this.loads({ tolerance, deadline, mostCells: MOST_FIRST_CELLS });
      const weighted = (measure: (model: Model) => number) =>
        this.sourceWeight * measure(h) + Math.max(...faces.map((face) => this.weightOn(face) * measure(face.model)));
      return {
        result: { h, faces },
        error: weighted((model) => model.error + model.oscillation) / 2,
        size: weighted((model) => normsOf(model.polynomial, model.excluded).l2[1]),
      };
    });
    // The errors of the coefficients count in proportion to the solution, so here that is taken to have a norm of 1.
    const effort = { tolerance: 0.01, deadline, mostCells: MOST_FIRST_CELLS };
    return this.withCoefficients(loads, effort, 1 / Math.sqrt(this.constants.volume));
  }

  private weightOn({ kind }: Face): number {
    return kind === "dirichlet" ? this.dirichletWeight : this.fluxWeight;
  }

  private withCoefficients(loads: Loads, { tolerance, ...limits }: ModelEffort, supremum: number): BoxData {
    const effortFor = (weight: number) => ({
      ...limits,
      mostCoefficients: MOST_COEFFICIENTS,
      tolerance: tolerance / (weight * supremum),
    });
    const faces = loads.faces.map((face, index): FaceData => {
      const { ofRobin } = this.faces[index];
      return ofRobin ? { ...face, robin: bounded("robin", ofRobin.refine(effortFor(this.fluxWeight))) } : face;
    });
    return { ...this.constants, w: bounded("w", this.w.refine(effortFor(this.sourceWeight))), h: loads.h, faces };
  }

  private loads({ tolerance, ...limits }: ModelEffort): Loads {
    const effort = { ...limits, mostCoefficients: MOST_COEFFICIENTS };
    const faces = this.faces.map(({ face, ofValues }) => {
      const model = ofValues.refine({ ...effort, tolerance: tolerance / this.weightOn(face) });
      return { ...face, model: bounded("the boundary data", model) };
    });
    return { faces, h: bounded("h", this.h.refine({ ...effort, tolerance: tolerance / this.sourceWeight })) };
  }
}
