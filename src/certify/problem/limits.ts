import { toDouble } from "../../arithmetic/exact/double.js";
import type { Rational } from "../../arithmetic/exact/rational.js";
import { float64 } from "../../arithmetic/float64.js";
import { InputError } from "../../core/input-error.js";
import { compile } from "../../formula/evaluate.js";
import { binary, type Expression, literal } from "../../formula/expression.js";
import { coordinateNames } from "../../formula/vocabulary.js";
import { pointText } from "../../problems/data.js";
import { unitCube } from "../../problems/domain.js";
import { encloseMaximum } from "../search/range.js";

export interface Subject {
  readonly label: string;
  readonly formula: Expression;
  /** For a formula on a face, whose coordinate has been put in already. */
  readonly face?: readonly [axis: number, end: number];
}

interface Outcome {
  /** `holds` and `fails` rest on enclosures; `sampled` means that they did not close, and no point was found outside. */
  readonly status: "holds" | "sampled" | "fails";
  readonly detail?: string;
}

/** Plain intervals settle most limits that are attained, which no search can close. So they go first, alone. */
const BOX_BUDGETS = [1, 200];

const exactly = ({ num, den }: Rational) => binary("/", literal(num), literal(den));

/** Whether each formula stays from `least` to `most` on the unit cube. */
export function compareWithLimits(
  subjects: readonly Subject[],
  dimension: number,
  least: Rational,
  most: Rational,
): Outcome {
  const variables = coordinateNames(dimension);
  const cube = unitCube(dimension);
  const limits = `[${toDouble(least)}, ${toDouble(most)}]`;
  const open = new Set<string>();

  function breachOf({ label, formula, face }: Subject, excess: Expression): string | undefined {
    for (const maxBoxes of BOX_BUDGETS) {
      const { lower, upper, point } = encloseMaximum(excess, cube, {
        relative: 0.5,
        absolute: 0,
        maxBoxes,
        name: label,
      });
      if (upper <= 0) return undefined;
      if (!(lower > 0)) continue;
      const value = Number(compile(formula, float64, { variables })(point).toPrecision(6));
      return `${label} is about ${value} at x = ${pointText(face ? point.with(...face) : point)}, outside ${limits}`;
    }
    open.add(label);
    return undefined;
  }

  try {
    for (const subject of subjects) {
      const { formula } = subject;
      const detail =
        breachOf(subject, binary("-", formula, exactly(most))) ??
        breachOf(subject, binary("-", exactly(least), formula));
      if (detail) return { status: "fails", detail };
    }
  } catch (fault) {
    // A formula that may be unbounded supports no guarantee.
    if (fault instanceof InputError) return { status: "fails", detail: fault.message.replace(/\.+$/, "") };
    throw fault;
  }
  if (open.size === 0) return { status: "holds" };
  return { status: "sampled", detail: `enclosures did not confine ${[...open].join(", ")} to ${limits}` };
}
