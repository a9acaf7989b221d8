// The transition network of equations 16 to 20, which copies the approximant onto sub-networks of a random start.
import { range } from "../../engine/grid.js";

/** For each target, whether each drawn sub-network is within delta of it. */
type Nearness = readonly (readonly boolean[])[];

/** `draws` holds sub-network after sub-network. */
export function nearnessOf(targets: readonly (readonly number[])[], draws: ArrayLike<number>, delta: number): Nearness {
  return targets.map((target) =>
    range(0, draws.length / target.length - 1).map((draw) =>
      target.every((weight, index) => Math.abs(draws[draw * target.length + index] - weight) <= delta),
    ),
  );
}

/** The indices of equation 16: each target in turn takes its first R near draws that are still free, if there are R. */
export function greedyIndices(near: Nearness, R: number): number[][] {
  const taken = new Set<number>();
  return near.map((row) => {
    const own = row.flatMap((isNear, draw) => (isNear && !taken.has(draw) ? [draw] : [])).slice(0, R);
    for (const draw of own) taken.add(draw);
    return own;
  });
}

export const isComplete = (indices: readonly (readonly number[])[], R: number) =>
  indices.every(({ length }) => length === R);

/** The most copies that can have a near draw each, by augmenting paths. Definition 1's event is that all can. */
export function mostCopies(near: Nearness, R: number): number {
  const owners = new Map<number, number>();
  // Gives the target one more draw, moving that draw's owner to another if need be.
  const assign = (target: number, seen: Set<number>): boolean => {
    for (const [draw, isNear] of near[target].entries()) {
      if (!isNear || seen.has(draw)) continue;
      seen.add(draw);
      const owner = owners.get(draw);
      if (owner === undefined || assign(owner, seen)) {
        owners.set(draw, target);
        return true;
      }
    }
    return false;
  };
  for (const target of near.keys()) {
    for (let copy = 0; copy < R; copy++) assign(target, new Set());
  }
  return owners.size;
}

/** Equations 18 and 19: the copies of a target share its coefficient, and the other sub-networks get 0. */
export function transitionCoefficients<T>(
  indices: readonly (readonly number[])[],
  shares: readonly T[],
  zero: T,
  m: number,
): T[] {
  const coefficients = new Array<T>(m).fill(zero);
  for (const [target, own] of indices.entries()) {
    for (const draw of own) coefficients[draw] = shares[target];
  }
  return coefficients;
}

/** The approximant, and how it is copied. The trained network has m = mbar R Q sub-networks. */
export interface Copying extends Readonly<Record<"R" | "Q" | "delta", number>> {
  readonly targets: readonly (readonly number[])[];
  readonly cbar: readonly number[];
}

export const copyingSizes = ({ targets, R, Q, delta }: Copying) => ({ mbar: targets.length, R, Q, delta });
export const subnetworkCount = ({ targets, R, Q }: Copying) => targets.length * R * Q;

/** The parameters of the transition network (equation 20) and of the approximant, padded to m sub-networks. */
export function transitionFrom(start: Float64Array, copying: Copying) {
  const { targets, cbar, R, delta } = copying;
  const m = subnetworkCount(copying);
  const inner = start.subarray(0, -m);
  const greedy = greedyIndices(nearnessOf(targets, inner, delta), R);
  const hasAllCopies = isComplete(greedy, R);
  const indices = hasAllCopies ? greedy : targets.map((_, k) => range(k * R, (k + 1) * R - 1));
  const approximant = new Float64Array(start.length);
  approximant.set(targets.flat());
  approximant.set(cbar, inner.length);
  const shares = cbar.map((entry) => entry / R);
  const outer = transitionCoefficients(indices, shares, 0, m);
  return { hasAllCopies, approximant, transition: Float64Array.of(...inner, ...outer) };
}
