// The reference for a known function on boxes is a model of it.
import { normsOf } from "../models/distance.js";
import { type Model, Modeller } from "../models/model.js";
import type { ModelledFunction } from "../models/modelled-function.js";
import type { Region } from "../parts/region.js";
import { type Effort, halfwayTo } from "../reference.js";
import { PolynomialReference } from "./polynomial-reference.js";
import { LEAST_TOLERANCE, roughlyResolved } from "./roughly-resolved.js";

export class ModelReference extends PolynomialReference {
  private readonly inH1: Modeller;
  private readonly inL2: Modeller;
  /** Whether its slopes were found to have no bound, with time to spare. */
  private lacksSlopes = false;

  constructor(known: ModelledFunction, region: Region) {
    super(region);
    const { box, excluded } = region;
    this.inH1 = new Modeller(known, box, { norm: "h1", excluded });
    this.inL2 = new Modeller(known, box, { norm: "l2", excluded });
  }

  refine(effort: Effort): void {
    const lateFrom = halfwayTo(effort.deadline);
    let model = this.lacksSlopes ? undefined : this.modelBy(this.inH1, effort);
    if (!model || model.error === Infinity) {
      this.lacksSlopes ||= performance.now() < lateFrom;
      model = this.modelBy(this.inL2, effort);
    }
    this.offer(model.polynomial, model.errors);
  }

  private modelBy(modeller: Modeller, { tolerance, deadline }: Effort): Model {
    if (tolerance < Infinity) return modeller.refine({ tolerance: Math.max(tolerance, LEAST_TOLERANCE), deadline });
    return roughlyResolved((rough) => {
      const result = modeller.refine({ tolerance: rough, deadline });
      return { result, error: result.error, size: normsOf(result.polynomial, result.excluded).l2[1] };
    });
  }
}
