// Raises the working precision until a computation on reals has decided all that it asks.
import { InputError } from "../../core/input-error.js";
import { optionName } from "../../core/phrase.js";
import { digitsOption } from "../common-options.js";
import { Undecided } from "../faults.js";
import { RealArithmetic } from "./real-arithmetic.js";

const GUARD_DIGITS = 16;
const LEAST_PRECISION = 28;
const MOST_PRECISION = 2500;

const arithmetics = new Map<string, RealArithmetic>();

/** One object for each setting, so that callers can key their caches on it. */
function arithmeticFor(digits: number, precision: number): RealArithmetic {
  const key = `${digits}/${precision}`;
  const real = arithmetics.get(key) ?? new RealArithmetic(digits, precision, precision === MOST_PRECISION);
  arithmetics.set(key, real);
  return real;
}

/**
 * Runs `compute`, and again at three times the precision whenever it throws Undecided. It must therefore have no side
 * effects. What is still undecided at 2,500 digits is refused.
 */
export function settle<Result>(digits: number, compute: (real: RealArithmetic) => Result): Result {
  const wanted = digitsOption.read(optionName("digits"), digits);
  let precision = Math.max(LEAST_PRECISION, wanted + GUARD_DIGITS);
  for (;;) {
    const real = arithmeticFor(digits, precision);
    try {
      return compute(real);
    } catch (fault) {
      if (!(fault instanceof Undecided)) throw fault;
      if (real.isLastAttempt) {
        throw new InputError(
          `Could not settle ${fault.message} with ${MOST_PRECISION} working digits, the limit. ` +
            "The inputs may sit exactly on a boundary, or be too extreme.",
        );
      }
    }
    // An attempt just short of the limit is skipped.
    precision = 4 * precision > MOST_PRECISION ? MOST_PRECISION : 3 * precision;
  }
}

/** The answer to a comparison; without one, `settle` raises the precision. `question` reads "whether ...". */
export function decide<Answer>(answer: Answer | undefined, question: string): Answer {
  if (answer === undefined) throw new Undecided(question);
  return answer;
}
