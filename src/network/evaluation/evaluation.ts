// What evaluating a network gives.
import type { Weight } from "../network.js";

/** Each result is a correctly rounded decimal. "0" is exactly zero, and "0e-112" is smaller than 1e-112. */
export interface PointValue {
  readonly x: readonly Weight[];
  readonly value: string;
  readonly gradient: readonly string[];
  readonly reference?: Weight;
  /** value - reference, within one unit of its last digit, and with no digit below the value's last. */
  readonly difference?: string;
}

/** The differences from reference values, over the points alone. They bound nothing between the points. */
export interface ReferenceComparison {
  readonly standing: "estimated";
  readonly largestDifference: string;
  readonly worstPoint: readonly Weight[];
  readonly rootMeanSquare: string;
  /** Over the root mean square of the reference values, unless that or the difference is zero to the digits known. */
  readonly relativeRootMeanSquare?: string;
}

export interface Evaluation {
  readonly dimension: number;
  readonly digits: number;
  readonly standing: "enclosed" | "estimated";
  /** In float64, the error of any result before it is rounded. No digit below it is given. */
  readonly float64Error?: number;
  readonly points: readonly PointValue[];
  readonly comparison?: ReferenceComparison;
}
