/** Products of the monomials numbered below this are looked up in a table. */
const TABULATED = 1024;
const NO_ROW = new Int32Array(0);

/** Numbers the monomials in t_1..t_d as they turn up. Number 0 is the constant, and i + 1 is the variable of axis i. */
export class Monomials {
  /** Each monomial as axis, exponent, axis, exponent, ..., by rising axis. */
  readonly factors: number[][] = [];
  readonly degrees: number[] = [];
  /** On the present box, a bound on each monomial's partial derivatives in x: max_i exponent_i / radius_i. */
  readonly slopes: number[] = [];
  private inverseRadii: readonly number[];
  private readonly ids = new Map<string, number>();
  /** Each entry is the number of a product plus 1, or 0 while that is unknown. */
  private readonly table: Int32Array[] = [];
  private readonly otherProducts: Map<number, number>[] = [];

  constructor(dimension: number) {
    this.inverseRadii = new Array(dimension).fill(0);
    this.idOf([]);
    for (let axis = 0; axis < dimension; axis++) this.idOf([axis, 1]);
  }

  moveTo(inverseRadii: readonly number[]): void {
    this.inverseRadii = inverseRadii;
    for (let id = 0; id < this.factors.length; id++) this.slopes[id] = this.slopeOf(this.factors[id]);
  }

  /** The table's row for a monomial. Rows are made as they are needed, since most searches meet few monomials. */
  rowOf(id: number): Int32Array {
    if (id >= TABULATED) return NO_ROW;
    while (this.table.length <= id) this.table.push(new Int32Array(TABULATED));
    return this.table[id];
  }

  product(a: number, b: number): number {
    const row = this.rowOf(a);
    if (b < row.length) {
      if (row[b] === 0) row[b] = this.multiply(a, b) + 1;
      return row[b] - 1;
    }
    this.otherProducts[a] ??= new Map();
    const known = this.otherProducts[a];
    const id = known.get(b) ?? this.multiply(a, b);
    known.set(b, id);
    return id;
  }

  private multiply(a: number, b: number): number {
    const left = this.factors[a];
    const right = this.factors[b];
    const merged: number[] = [];
    let i = 0;
    let j = 0;
    while (i < left.length || j < right.length) {
      const leftAxis = i < left.length ? left[i] : Infinity;
      const rightAxis = j < right.length ? right[j] : Infinity;
      const axis = Math.min(leftAxis, rightAxis);
      let exponent = 0;
      if (leftAxis === axis) {
        exponent += left[i + 1];
        i += 2;
      }
      if (rightAxis === axis) {
        exponent += right[j + 1];
        j += 2;
      }
      merged.push(axis, exponent);
    }
    return this.idOf(merged);
  }

  private slopeOf(factors: readonly number[]): number {
    let slope = 0;
    for (let n = 0; n < factors.length; n += 2) slope = Math.max(slope, factors[n + 1] * this.inverseRadii[factors[n]]);
    return slope;
  }

  /** The number of a monomial, which is given one if it is new. */
  private idOf(factors: number[]): number {
    const key = String.fromCharCode(...factors);
    const known = this.ids.get(key);
    if (known !== undefined) return known;
    const id = this.factors.length;
    let degree = 0;
    for (let n = 1; n < factors.length; n += 2) degree += factors[n];
    this.ids.set(key, id);
    this.factors.push(factors);
    this.degrees.push(degree);
    this.slopes.push(this.slopeOf(factors));
    return id;
  }
}
