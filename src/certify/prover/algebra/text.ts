// Sums as formulas that a reader can type back in.
import { Rational } from "../../../arithmetic/exact/rational.js";
import { isAbsoluteValue } from "./enclose.js";
import { type Atom, constantOf, HALF, type Powers, type Sum } from "./sum.js";
import { cached } from "./workspace.js";

/** Shared atoms can make a text exponentially longer than its sum. */
const MOST_CHARACTERS = 4000;

const operandsText = (atom: Atom) => atom.operands.map(sumText).join(", ");

export function atomText(atom: Atom): string {
  if (atom.kind === "variable") return atom.name;
  if (atom.kind === "pi") return "pi";
  if (atom.kind === "prime") return operandsText(atom);
  if (atom.kind === "bracket") return `(${operandsText(atom)})`;
  if (atom.kind === "logFactorial") return `log(factorial(${operandsText(atom)}))`;
  if (atom.kind === "exp" && constantOf(atom.operands[0])) return "e";
  return isAbsoluteValue(atom) ? `abs(${sumText(atom.operands[0])})` : `${atom.kind}(${operandsText(atom)})`;
}

function powerText(atom: Atom, exponent: Rational): string {
  if (exponent.equals(Rational.ONE)) return atomText(atom);
  if (exponent.equals(HALF)) return `sqrt(${atom.kind === "bracket" ? operandsText(atom) : atomText(atom)})`;
  return `${atomText(atom)}^${exponent.isInteger() ? exponent : `(${exponent})`}`;
}

/** Without its sign. */
function termText(powers: Powers, coefficient: Rational): string {
  const factors = (whole: bigint, sign: number) => [
    ...(whole === 1n ? [] : [String(whole)]),
    ...[...powers]
      .filter(([, exponent]) => exponent.sign() === sign)
      .map(([atom, exponent]) => powerText(atom, exponent.abs())),
  ];
  const top = factors(coefficient.abs().num, 1).join("*") || "1";
  const bottom = factors(coefficient.den, -1);
  if (bottom.length === 0) return top;
  return bottom.length === 1 ? `${top}/${bottom[0]}` : `${top}/(${bottom.join("*")})`;
}

/** Positive terms come first. */
export const sumText = cached((sum: Sum): string => {
  const terms = [...sum].sort(([, a], [, b]) => b.sign() - a.sign());
  const signed = terms.map(
    ([{ powers }, coefficient]) => `${coefficient.sign() > 0 ? "+" : "-"} ${termText(powers, coefficient)}`,
  );
  const text = signed.join(" ").replace(/^\+ /, "").replace(/^- /, "-") || "0";
  return text.length > MOST_CHARACTERS ? `${text.slice(0, MOST_CHARACTERS)} ...` : text;
});
