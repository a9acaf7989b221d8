import type { Statement } from "../../certify/prover/statement.js";

/** An inequality as its author wrote it. */
export interface InequalityWords {
  /** Tells a claim's inequalities apart. */
  readonly label: string;
  readonly claim: string;
  /** The ranges and assumptions that bear on it. */
  readonly conditions: readonly string[];
  readonly integers: readonly string[];
}

export interface RangeInequality {
  readonly words: InequalityWords;
  /** With every step written out in the inputs. It is missing if the claim itself cannot be. */
  readonly statement?: Statement;
  /** Names whose values are no formulas. A condition that needs one is left out, so no point can be a witness. */
  readonly opaque?: readonly string[];
}
