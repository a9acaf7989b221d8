import { forProofs } from "../wasm/assembler.js";
import { createMachine, type Machine, type Program, threadCount } from "../wasm/machine.js";
import { argument, BLOCK_ROWS, type KernelName, operand, STRIP, writeKernels, writeQrKernels } from "./kernels.js";
import { stripCount, Triangle, triangleLength } from "./triangle.js";

type Arguments = Partial<Record<keyof typeof argument, number>>;
type Purpose = "estimates" | "least squares" | "proofs";

const PROGRAMS: Record<Purpose, Pick<Program<string>, "key" | "write" | "wide">> = {
  estimates: { key: "linear", write: writeKernels },
  "least squares": { key: "linear, QR alone", write: writeQrKernels },
  proofs: { key: "linear, for proofs", write: () => forProofs(writeKernels), wide: false },
};

const TRIANGLE_KINDS = ["gram", "cholesky", "qr"] as const;

/** Memory and threads for one Gram matrix, one Cholesky factor and one QR factor at a time. */
export class Workspace {
  readonly numbers: Float64Array;
  private readonly block: number;
  private readonly triangles: number;

  private constructor(
    private readonly machine: Machine<KernelName>,
    private readonly mostColumns: number,
    threads: number,
  ) {
    this.numbers = machine.numbers;
    const { block, triangles } = layout(mostColumns, threads);
    this.block = block;
    this.triangles = triangles;
    this.set({ block: 8 * this.block, scratch: 8 * operand.end });
  }

  /**
   * Results never depend on the number of threads. Memory that smaller matrices do not touch costs nothing.
   * Whatever is enclosed needs a workspace for `proofs`, which gives the same bits without V8's experimental vectors.
   * One for `least squares` starts sooner, and serves only `LeastSquares`.
   */
  static async create(mostColumns: number, askedThreads?: number, purpose: Purpose = "estimates"): Promise<Workspace> {
    const threads = await threadCount(askedThreads);
    const bytes = 8 * layout(mostColumns, threads).end;
    const machine = await createMachine({ ...PROGRAMS[purpose], bytes, threads });
    return new Workspace(machine, mostColumns, threads);
  }

  /** A triangle of zeros, in place of the last one of its kind. */
  triangle(kind: (typeof TRIANGLE_KINDS)[number], size: number): Triangle {
    if (size > this.mostColumns) throw new RangeError(`The workspace holds ${this.mostColumns} columns, not ${size}.`);
    const start = this.triangles + TRIANGLE_KINDS.indexOf(kind) * triangleLength(this.mostColumns);
    return new Triangle(size, this.numbers.subarray(start, start + triangleLength(size)).fill(0));
  }

  /** Copies rows, given one after another, into the block, and calls `use` with their number each time it is full. */
  inBlocks(rows: Float64Array, columns: number, use: (count: number) => void): void {
    const { numbers } = this;
    const total = rows.length / columns;
    for (let first = 0; first < total; first += BLOCK_ROWS) {
      const count = Math.min(BLOCK_ROWS, total - first);
      // The kernels take rows in pairs.
      const even = count + (count % 2);
      for (let left = 0; left < columns; left += STRIP) {
        const start = this.block + left * BLOCK_ROWS;
        const width = Math.min(STRIP, columns - left);
        if (width < STRIP || even > count) numbers.fill(0, start, start + even * STRIP);
        for (let row = 0; row < count; row++) {
          const from = (first + row) * columns + left;
          const to = start + row * STRIP;
          for (let column = 0; column < width; column++) numbers[to + column] = rows[from + column];
        }
      }
      this.set({ rows: even });
      use(even);
    }
  }

  /** Runs a kernel on `tasks` strips of a triangle; `work` is about its number of multiply-adds. */
  run(kernel: KernelName, triangle: Triangle, tasks: number, work: number): void {
    this.machine.integers[argument.triangle] = triangle.entries.byteOffset;
    this.machine.run(kernel, tasks, work);
  }

  set(values: Arguments): void {
    for (const name in values) {
      this.machine.integers[argument[name as keyof Arguments]] = values[name as keyof Arguments] as number;
    }
  }

  dispose(): void {
    this.machine.dispose();
  }
}

/** Where the block of rows and the triangles start, as places among the numbers. */
function layout(columns: number, threads: number) {
  const block = operand.end + 2 * threads * STRIP ** 2;
  const triangles = block + stripCount(columns) * STRIP * BLOCK_ROWS;
  return { block, triangles, end: triangles + TRIANGLE_KINDS.length * triangleLength(columns) };
}
