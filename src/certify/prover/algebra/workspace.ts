// What one attempt at a proof shares: its atoms and monomials, each made once, and its count of steps.

/** The algebra cannot do what was asked, so the rule that asked does not apply. */
export class Stuck extends Error {}

export class OutOfSteps extends Error {}

interface Workspace {
  readonly shared: Map<string, unknown>;
  readonly mostSteps: number;
  steps: number;
}

let current: Workspace = { shared: new Map(), mostSteps: 0, steps: 0 };

/** Runs `work`, which must not be asynchronous, with no atoms and no steps taken. */
export function inWorkspace<Result>(mostSteps: number, work: () => Result): Result {
  const outer = current;
  current = { shared: new Map(), mostSteps, steps: 0 };
  try {
    return work();
  } finally {
    current = outer;
  }
}

/** A step is about one operation on one term. Work is counted in these, so that no verdict depends on a clock. */
export function spend(steps: number): void {
  current.steps += steps;
  if (current.steps > current.mostSteps) throw new OutOfSteps();
}

export const stepsTaken = (): number => current.steps;

/** The one value with this key. `make` gets a number that no earlier atom or monomial has. */
export function shared<Value>(key: string, make: (id: number) => Value): Value {
  if (!current.shared.has(key)) current.shared.set(key, make(current.shared.size));
  return current.shared.get(key) as Value;
}

/** A function of an object that never changes, computed once for each. */
export function cached<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as Value;
  };
}

export function unlessStuck<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (fault) {
    if (fault instanceof Stuck) return undefined;
    throw fault;
  }
}
