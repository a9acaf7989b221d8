// The collocation rows of a problem that is not plain: conditions by part, Robin data, w = 0, or boxes left out.
import type { RandomStream } from "../../core/random.js";
import { boundaryValues, interiorData } from "../../problems/data.js";
import { halfSides } from "../../problems/domain.js";
import type { EllipticProblem } from "../../problems/problem.js";
import type { Rules } from "../../problems/quadrature-policy.js";
import { type Collocation, DIRICHLET_WEIGHT, emptyRows, rulesFor } from "./collocation.js";

export class GeneralRows {
  private readonly interiorData: ReturnType<typeof interiorData>;
  private readonly boundaryValues: ReturnType<typeof boundaryValues>;
  /** The length by which the rows are given the units of an H^1 norm. */
  private readonly length: number;

  constructor(private readonly problem: EllipticProblem) {
    this.interiorData = interiorData(problem);
    this.boundaryValues = boundaryValues(problem);
    this.length = Math.min(...halfSides(problem.domain));
  }

  /** For a fit with about so many rows inside. */
  draw(count: number, stream: RandomStream): Collocation {
    return this.on(rulesFor(this.problem, count, stream));
  }

  on(rules: Rules): Collocation {
    const { length } = this;
    const { interior, boundary } = rules;
    const { w, h } = this.interiorData(interior.points);
    const rows = emptyRows(rules, w.length);
    const { dimension } = rows;
    for (let row = 0; row < w.length; row++) {
      const scale = Math.sqrt(interior.weights[row] / (w[row] + 1 / length ** 2));
      rows.value[row] = scale * w[row];
      rows.curvature[row] = -scale;
      rows.target[row] = scale * h[row];
    }
    const { isDirichlet, robin, value } = this.boundaryValues(boundary);
    // A large w makes a boundary layer of width 1 / sqrt(w), and Dirichlet data then weigh more.
    const dirichletWeight = DIRICHLET_WEIGHT / length + Math.sqrt(w.reduce((most, entry) => Math.max(most, entry), 0));
    for (let index = 0, row = w.length; index < value.length; index++, row++) {
      // As the Robin coefficient grows, its row tends to that of Dirichlet data.
      const weight = isDirichlet[index] ? dirichletWeight : 1 / (1 / length + robin[index] ** 2 / dirichletWeight);
      const scale = Math.sqrt(boundary.weights[index] * weight);
      rows.target[row] = scale * value[index];
      rows.value[row] = isDirichlet[index] ? scale : scale * robin[index];
      if (isDirichlet[index]) continue;
      for (let axis = 0; axis < dimension; axis++) {
        rows.flux[row * dimension + axis] = scale * boundary.normals[index * dimension + axis];
      }
    }
    return rows;
  }
}
