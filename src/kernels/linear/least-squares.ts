import { operand, STRIP } from "./kernels.js";
import { placeOf, stripCount, type Triangle } from "./triangle.js";
import type { Workspace } from "./workspace.js";

/**
 * Minimises |A x - b|^2 + sum of (ridge_k x_k)^2 by blocked Householder QR. The factor starts as the ridge's diagonal
 * and absorbs rows as they arrive, so memory does not grow with their number, and the ridge costs no extra rows.
 */
export class LeastSquares {
  private readonly factor: Triangle;

  constructor(
    private readonly workspace: Workspace,
    ridge: Float64Array,
  ) {
    this.factor = workspace.triangle("qr", ridge.length + 1);
    for (let index = 0; index < ridge.length; index++) this.factor.entries[placeOf(index, index)] = ridge[index];
  }

  /** Takes rows of A, one after another, each followed by its entry of b. */
  add(rows: Float64Array): void {
    const { workspace, factor } = this;
    const strips = stripCount(factor.size);
    workspace.inBlocks(rows, factor.size, (count) => {
      for (let panel = 0; panel < strips; panel++) {
        workspace.set({ panel });
        this.factorPanel(panel * STRIP);
        const remaining = strips - panel - 1;
        workspace.run("reflect", factor, remaining, 2 * remaining * count * STRIP ** 2);
      }
    });
  }

  /** Clears the block's panel by one reflection for each column, and leaves their compact form for `reflect`. */
  private factorPanel(corner: number): void {
    const { workspace, factor } = this;
    const { numbers } = workspace;
    const { entries } = factor;
    const { vector, heads, tile } = operand;
    const width = Math.min(STRIP, factor.size - corner);
    numbers.fill(0, heads, operand.end);
    for (let column = 0; column < width; column++) {
      workspace.set({ column });
      workspace.run("columnProducts", factor, 1, 0);
      if (numbers[vector + column] === 0) continue;
      const row = placeOf(corner + column, corner);
      const pivot = entries[row + column];
      const length = (pivot < 0 ? -1 : 1) * Math.sqrt(pivot * pivot + numbers[vector + column]);
      const head = pivot + length;
      const scale = 1 / (length * head);
      entries[row + column] = -length;
      numbers[heads + column] = head;
      numbers[tile + column * STRIP + column] = scale;
      for (let above = 0; above < column; above++) {
        let sum = 0;
        for (let k = above; k < column; k++) sum += numbers[tile + above * STRIP + k] * numbers[vector + k];
        numbers[tile + above * STRIP + column] = -scale * sum;
      }
      for (let done = 0; done <= column; done++) numbers[vector + done] = 0;
      for (let later = column + 1; later < width; later++) {
        const multiple = scale * (head * entries[row + later] + numbers[vector + later]);
        entries[row + later] -= multiple * head;
        numbers[vector + later] = multiple;
      }
      workspace.run("subtractColumn", factor, 1, 0);
    }
  }

  solutions(): NestedSolutions {
    return new NestedSolutions(this.factor.copy());
  }
}

/** One factor solves the problem for every number of leading columns of A. */
export class NestedSolutions {
  readonly columns: number;

  constructor(private readonly factor: Triangle) {
    this.columns = factor.size - 1;
  }

  minimiser(count = this.columns): Float64Array {
    return this.factor.solve(Float64Array.from({ length: count }, (_, row) => this.factor.at(row, this.columns)));
  }

  /** The root of the least value, the ridge's part included. */
  residual(count = this.columns): number {
    let sum = 0;
    for (let row = count; row <= this.columns; row++) sum += this.factor.at(row, this.columns) ** 2;
    return Math.sqrt(sum);
  }
}
