/** The positive decimals of a given length, numbered in order. */
export class DecimalGrid {
  /** The least integer of that length, such as 100. */
  private readonly first: bigint;
  readonly perDecade: bigint;

  constructor(private readonly digits: number) {
    this.first = 10n ** BigInt(digits - 1);
    this.perDecade = 9n * this.first;
  }

  decimalAt(index: bigint): string {
    const offset = ((index % this.perDecade) + this.perDecade) % this.perDecade;
    const figures = String(this.first + offset);
    return `${figures[0]}.${figures.slice(1)}e${(index - offset) / this.perDecade}`.replace(/\.?0*e/, "e");
  }

  indexOf(decimal: string): bigint {
    const [, whole, fraction = "", exponent = "0"] = /^(\d+)(?:\.(\d+))?(?:e(.+))?$/.exec(decimal) as string[];
    const figures = (whole + fraction).replace(/^0+/, "");
    const decade = BigInt(exponent) + BigInt(figures.length - fraction.length - 1);
    return decade * this.perDecade + BigInt(figures.padEnd(this.digits, "0").slice(0, this.digits)) - this.first;
  }
}
