// The cheapest sizes whose error is at most eps: relax, branch on whole numbers, round, and verify. Only the last is trusted.
import { type RealInput, shown } from "../../../arithmetic/exact/read-real.js";
import { settle } from "../../../arithmetic/reals/settle.js";
import { InputError } from "../../../core/input-error.js";
import { optionName, phrase } from "../../../core/phrase.js";
import { dependenceOn, type FreeInputs } from "../free-inputs.js";
import { logNumberOf } from "../log-numbers.js";
import type { Rate, Rates } from "../rates/rates.js";
import { Defeated } from "../terms.js";
import type { Box, Optimum } from "./ellipsoid.js";
import { Relaxation } from "./relaxation.js";
import { Rounding, type Verified } from "./rounding.js";

export interface Balance {
  /** Exact decimals, by the names of the sizes. */
  readonly sizes: Readonly<Record<string, string>>;
  /** Only for a convex problem: the share by which the cost may exceed the least, estimated in float64. */
  readonly gap?: number;
}

interface Branch {
  readonly box: Box;
  readonly optimum: Optimum;
}

/** Half-widths of the boxes that are tried in turn, in natural logarithms. */
const RADII = [64, 1024, 16_384, 262_144];
const MOST_BRANCHES = 120;
/** Past e to this power, rounding a size changes the cost too little to branch on. */
const LARGEST_BRANCHED = 20;
const NEGLIGIBLE = 1e-11;

/** Each size must enter the error, or be tied to one that does by a range or an assumption. */
function requireSizesMatter(free: FreeInputs): void {
  const dependences = free.names.map((size) => dependenceOn((name) => name === size));
  const mattering = new Set(dependences.filter((depends) => depends(free.output("error").node)));
  for (const known of mattering) {
    for (const { left, right } of free.conditions.filter(({ left, right }) => known(left) || known(right))) {
      for (const depends of dependences) if (depends(left) || depends(right)) mattering.add(depends);
    }
  }
  const idle = free.names.find((_, at) => !mattering.has(dependences[at]));
  if (idle === undefined) return;
  throw new InputError(`${free.bound.id}: sizes.${idle}: the error does not depend on it. Move it to the inputs.`);
}

/** The logarithm of a size of this rate, or 0 if the rate is unknown. */
function expectedLog(rate: Rate, logOverEps: number): number {
  const known = "least" in rate ? rate.least : rate;
  if (known === undefined || !("p" in known)) return 0;
  const [p, q] = [known.p, known.q].map((fraction) =>
    fraction
      .split("/")
      .map(Number)
      .reduce((a, b) => a / b),
  );
  return p * logOverEps + q * Math.log(logOverEps);
}

/** Widens the box until the optimum is well inside it, or no longer improves. */
function rootBranch(relaxation: Relaxation, expected: readonly number[], id: string): Branch | undefined {
  const { lower, upper } = relaxation.box;
  const centre = expected.map((log, at) => Math.min(Math.max(log, lower[at]), upper[at]));
  let root: Branch | undefined;
  for (const radius of RADII) {
    const box = {
      lower: centre.map((log, at) => Math.max(lower[at], log - radius)),
      upper: centre.map((log, at) => Math.min(upper[at], log + radius)),
    };
    const optimum = relaxation.optimumIn(box, centre);
    if (root && !(optimum && optimum.objective < root.optimum.objective - 1e3 * NEGLIGIBLE)) return root;
    root = optimum && { box, optimum };
    if (optimum?.point.every((log, at) => Math.abs(log - centre[at]) < radius / 2)) return root;
  }
  if (root) throw new InputError(`${id}: cost has no least value, as it falls without end. Give each size a range.`);
  return undefined;
}

/** The two branches on the smallest size that should be whole and is not. */
function branchesOf(relaxation: Relaxation, names: readonly string[], { box, optimum }: Branch): Branch[] | undefined {
  const { point } = optimum;
  const isFractional = (at: number) => {
    const value = Math.exp(point[at]);
    const isNearlyWhole = Math.abs(value - Math.round(value)) < 1e-7 + NEGLIGIBLE * value;
    return relaxation.isInteger(names[at]) && point[at] < LARGEST_BRANCHED && !isNearlyWhole;
  };
  const [at] = [...point.keys()].filter(isFractional).sort((a, b) => point[a] - point[b]);
  if (at === undefined) return undefined;
  const below = Math.floor(Math.exp(point[at]));
  const boxes = [
    { ...box, upper: box.upper.with(at, Math.log(below)) },
    { ...box, lower: box.lower.with(at, Math.log(below + 1)) },
  ];
  return boxes.flatMap((part) => {
    const found = relaxation.optimumIn(part, point);
    if (found === undefined) return [];
    return { box: part, optimum: { ...found, lowerBound: Math.max(found.lowerBound, optimum.lowerBound) } };
  });
}

/** Best first. `lowerBound` is the least of those of the branches that were not split. */
function branchAndBound(relaxation: Relaxation, rounding: Rounding, names: readonly string[], root: Branch) {
  let best: Verified | undefined;
  let lowerBound = Infinity;
  const open = [root];
  for (let count = 0; open.length > 0; count += 2) {
    open.sort((a, b) => b.optimum.lowerBound - a.optimum.lowerBound);
    const branch = open.pop() as Branch;
    const { optimum } = branch;
    const mayImprove = best === undefined || optimum.lowerBound < best.logCost - NEGLIGIBLE;
    const parts = mayImprove && count < MOST_BRANCHES ? branchesOf(relaxation, names, branch) : undefined;
    const isSplit = parts !== undefined && !relaxation.isExhausted;
    if (mayImprove && (branch === root || !isSplit)) best = rounding.cheaper(best, rounding.near(optimum.point));
    if (isSplit) open.push(...parts);
    else lowerBound = Math.min(lowerBound, optimum.lowerBound);
  }
  return best && { best: rounding.tightened(best), lowerBound };
}

/** The sizes are the free inputs. The `rates` only tell the search where to start. */
export function balance(free: FreeInputs, eps: RealInput, rates: Rates, digits: number): Balance {
  const { names, bound } = free;
  requireSizesMatter(free);
  const { relaxation, logOverEps } = settle(1, (real) => {
    const target = real.read(optionName("eps"), eps);
    try {
      return {
        relaxation: new Relaxation(free, real, target),
        logOverEps: Math.max(1, -logNumberOf(real, target).log),
      };
    } catch (error) {
      if (!(error instanceof Defeated)) throw error;
      throw new InputError(`${bound.id} cannot be balanced: ${error.step} ${error.message}.`);
    }
  });
  const { lower, upper } = relaxation.box;
  const empty = names.find((_, at) => lower[at] > upper[at] || upper[at] === -Infinity);
  if (empty) throw new InputError(`${bound.id}: sizes.${empty} has no positive value in its range.`);

  const root = rootBranch(
    relaxation,
    names.map((name) => expectedLog(rates[name], logOverEps)),
    bound.id,
  );
  const found = root && branchAndBound(relaxation, new Rounding(free, eps, digits), names, root);
  if (found === undefined) {
    const sought = `values of ${names.join(", ")} that keep to their ranges and the assumptions, at a positive cost,`;
    throw new InputError(
      phrase`${optionName("eps", shown(eps))} is out of reach of ${bound.id}: no ${sought} were found to bring error to it.`,
    );
  }
  const sizes = Object.fromEntries(names.map((name, at) => [name, found.best.values[at]]));
  const gap = Math.max(NEGLIGIBLE, Math.expm1(found.best.logCost - found.lowerBound));
  return relaxation.isConvex && Number.isFinite(gap) ? { sizes, gap: Number(gap.toPrecision(2)) } : { sizes };
}
