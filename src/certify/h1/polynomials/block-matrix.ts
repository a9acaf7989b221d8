// Matrices that are zero outside a few dense blocks, such as one for each cell of an axis.

/** Its entries are stored row by row. Each true entry lies within its radius of its midpoint. */
export interface DenseMatrix {
  readonly rows: number;
  readonly columns: number;
  readonly midpoints: Float64Array;
  readonly radii: Float64Array;
}

export interface Block {
  readonly firstRow: number;
  readonly firstColumn: number;
  readonly entries: DenseMatrix;
}

/** The sum of its blocks, which may overlap. */
export interface BlockMatrix {
  readonly rows: number;
  readonly columns: number;
  readonly blocks: readonly Block[];
}

/** The matrix with these entries, row by row. Without radii they are exact. */
export function denseMatrix(rows: number, columns: number, midpoints: Float64Array, radii?: Float64Array): DenseMatrix {
  if (midpoints.length !== rows * columns)
    throw new RangeError(`A ${rows} by ${columns} matrix needs ${rows * columns} entries.`);
  return { rows, columns, midpoints, radii: radii ?? new Float64Array(midpoints.length) };
}

export function singleBlock(entries: DenseMatrix): BlockMatrix {
  return { rows: entries.rows, columns: entries.columns, blocks: [{ firstRow: 0, firstColumn: 0, entries }] };
}

export function blockDiagonal(parts: readonly DenseMatrix[]): BlockMatrix {
  const blocks: Block[] = [];
  let rows = 0;
  let columns = 0;
  for (const entries of parts) {
    blocks.push({ firstRow: rows, firstColumn: columns, entries });
    rows += entries.rows;
    columns += entries.columns;
  }
  return { rows, columns, blocks };
}

/** The most terms in any entry of a product with this matrix. */
export function longestRow(matrix: BlockMatrix): number {
  const lengths = new Int32Array(matrix.rows);
  for (const { firstRow, entries } of matrix.blocks) {
    for (let row = 0; row < entries.rows; row++) lengths[firstRow + row] += entries.columns;
  }
  return lengths.reduce((longest, length) => Math.max(longest, length), 0);
}
