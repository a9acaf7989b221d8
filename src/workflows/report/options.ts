import type { RealInput } from "../../arithmetic/exact/read-real.js";

export const planKeys = ["eps", "smoothness", "norm", "normBound", "dataBound", "coercivity", "failure"] as const;
export const runKeys = ["subnetworks", "width", "depth", "samples", "steps", "eta", "zeta", "seed"] as const;
/** Every option that can change a report. */
export const decisiveKeys = [...planKeys, ...runKeys, "maxSeconds"] as const;

type Numeric = Exclude<(typeof decisiveKeys)[number], "norm">;

/** The flags of `ritzbound report` in camelCase. Those that `plan` or `train` also has mean the same there. */
export interface ReportOptions extends Readonly<Partial<Record<Numeric, RealInput>>> {
  /** The target for the squared H^1 error. */
  readonly eps: RealInput;
  readonly norm?: string;
  /** It changes only the speed. */
  readonly threads?: RealInput;
  onProgress?(fraction: number, stage: string): void;
}

export const picked = <Key extends keyof ReportOptions>(options: ReportOptions, keys: readonly Key[]) =>
  Object.fromEntries(keys.flatMap((key) => (options[key] === undefined ? [] : [[key, options[key]]]))) as Pick<
    ReportOptions,
    Key
  >;
