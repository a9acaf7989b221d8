// The reference for a known function on a box is a model of it.
import { normsOf } from "../models/distance.js";
import { type Model, Modeller } from "../models/model.js";
import type { ModelledFunction } from "../models/modelled-function.js";
import type { Box } from "../polynomials/cells.js";
import type { Effort } from "../reference.js";
import { PolynomialReference } from "./polynomial-reference.js";
import { LEAST_TOLERANCE, roughlyResolved } from "./roughly-resolved.js";

export class ModelReference extends PolynomialReference {
  private modeller: Modeller;

  constructor(
    private readonly known: ModelledFunction,
    box: Box,
  ) {
    super(box);
    this.modeller = new Modeller(known, box, { norm: "h1" });
  }

  refine(effort: Effort): void {
    let model = this.modelFor(effort);
    if (model.error === Infinity && performance.now() < effort.deadline) {
      // A function without a bound on its slopes can still serve in L2.
      this.modeller = new Modeller(this.known, this.box, { norm: "l2" });
      model = this.modelFor(effort);
    }
    this.offer(model.polynomial, model.errors);
  }

  private modelFor({ tolerance, deadline }: Effort): Model {
    if (tolerance < Infinity)
      return this.modeller.refine({ tolerance: Math.max(tolerance, LEAST_TOLERANCE), deadline });
    return roughlyResolved((rough) => {
      const result = this.modeller.refine({ tolerance: rough, deadline });
      return { result, error: result.error, size: normsOf(result.polynomial).l2[1] };
    });
  }
}
