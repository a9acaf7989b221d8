// Which quantities make up the logarithm of an output: each step is read as a product of powers of those that it names.

import type { Real } from "../../arithmetic/reals/real.js";
import type { RealArithmetic } from "../../arithmetic/reals/real-arithmetic.js";
import { settle } from "../../arithmetic/reals/settle.js";
import type { Computation } from "../engine/computation.js";
import type { Bound } from "../engine/definition.js";
import { formulaFrom } from "../engine/graph.js";
import type { GivenInputs } from "../engine/read-inputs.js";
import type { ScopeEntry } from "../engine/scope.js";
import { FreeInputs } from "./free-inputs.js";
import { type LogNumber, logFunction, logInput, logNumberOf, logOperations } from "./log-numbers.js";
import { type Term, tracedFormula } from "./terms.js";

/** A quantity's part in the logarithm of an output. The figures are estimates, in float64. */
export interface Factor {
  readonly name: string;
  readonly meaning: string;
  readonly lemma?: string;
  /** Through this step, the output grows as the quantity to this power, near the present values. */
  readonly power: number;
  /** The power times log10 of the quantity: how many of the output's decades it accounts for. */
  readonly decades: number;
  /** Those of the quantities in its formula, largest first. Constants and sums make up the rest. */
  readonly factors: readonly Factor[];
}

export type Sensitivity = Readonly<Record<string, Factor>>;

/** A factor is listed, and then taken apart, if it has at least these shares of the output's logarithm. */
const LISTED_SHARE = 0.005;
const OPENED_SHARE = 0.1;
const MOST_DEPTH = 5;

const DIGITS = 6;
const short = (value: number) => Number(value.toPrecision(DIGITS));

/** In a^b the exponent counts as the power of a, and not as a factor. */
const withFixedExponents = {
  ...logOperations,
  pow: (base: LogNumber, exponent: LogNumber) => logOperations.pow?.(base, { ...exponent, gradient: [] }) as LogNumber,
};

/** The step whose formula gives this entry its value, past any renaming. */
function origin(entry: ScopeEntry): ScopeEntry {
  const isRenamed = entry.needs.length === 1 && entry.needs[0].node === entry.node;
  return isRenamed ? origin(entry.needs[0]) : entry;
}

/** The power of each of the quantities that a step's formula names. */
function localPowers(
  real: RealArithmetic,
  { rule, needs }: ScopeEntry,
  values: readonly LogNumber[],
): readonly number[] {
  if (rule.kind !== "formula") return [];
  const terms = needs.map((_, at): Term => ({ kind: "input", name: String(at), operands: [], step: "" }));
  const term = tracedFormula(formulaFrom(rule.formula), real, "")(terms);
  const inputs = values.map((value, at) => [at, { ...logInput(value.log, at, values.length), sign: value.sign }]);
  return logFunction(real, [term], withFixedExponents).at(Object.fromEntries(inputs))[0].gradient;
}

function breakdown(real: RealArithmetic, computation: Computation<Real>, output: ScopeEntry): Factor {
  const logOf = ({ node }: ScopeEntry) => logNumberOf(real, computation.values(node)[0]);
  const total = Math.abs(logOf(output).log) / Math.LN10;
  const opened = new Set<ScopeEntry>();

  function factorOf(entry: ScopeEntry, power: number, depth: number): Factor {
    const { name, meaning, lemma } = entry;
    const decades = (power * logOf(entry).log) / Math.LN10;
    const step = origin(entry);
    const isOpened = depth < MOST_DEPTH && Math.abs(decades) >= OPENED_SHARE * total && !opened.has(step);
    const factors = isOpened ? factorsOf(step, power, depth + 1) : [];
    return { name, meaning, ...(lemma && { lemma }), power: short(power), decades: short(decades), factors };
  }

  function factorsOf(step: ScopeEntry, power: number, depth: number): Factor[] {
    opened.add(step);
    const values = step.needs.map(logOf);
    return localPowers(real, step, values)
      .map((local, at) => ({
        need: step.needs[at],
        local,
        size: Math.abs((power * local * values[at].log) / Math.LN10),
      }))
      .filter(({ size }) => Number.isFinite(size) && size > LISTED_SHARE * total)
      .sort((a, b) => b.size - a.size)
      .map(({ need, local }) => factorOf(need, power * local, depth));
  }

  return factorOf(output, 1, 0);
}

/** An output that is 0 has no logarithm, and is left out. */
export function sensitivityOf(bound: Bound, given: GivenInputs, outputs: readonly string[]): Sensitivity {
  const free = new FreeInputs(bound, given, [], outputs, { lenient: true });
  return settle(DIGITS, (real) => {
    const computation = free.fixed(real);
    const nonzero = free.program.outputs.filter(([, { node }]) => real.sign(computation.values(node)[0]));
    return Object.fromEntries(nonzero.map(([name, entry]) => [name, breakdown(real, computation, entry)]));
  });
}
