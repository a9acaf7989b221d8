import { STRIP } from "./kernels.js";
import { stripCount, type Triangle } from "./triangle.js";
import type { Workspace } from "./workspace.js";

/** A' A, for a matrix A whose rows arrive in any number of parts and are not kept. */
export class GramMatrix {
  readonly upper: Triangle;

  constructor(
    private readonly workspace: Workspace,
    readonly columns: number,
  ) {
    this.upper = workspace.triangle("gram", columns);
  }

  /** Takes rows of A, one after another. */
  add(rows: Float64Array): void {
    const { workspace, columns, upper } = this;
    const strips = stripCount(columns);
    workspace.set({ strips });
    workspace.inBlocks(rows, columns, (count) =>
      workspace.run("gram", upper, strips, (count * (strips * STRIP) ** 2) / 2),
    );
  }

  at(row: number, column: number): number {
    return this.upper.at(Math.min(row, column), Math.max(row, column));
  }
}
