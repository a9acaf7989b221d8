/** Nodes in ascending order, and their weights. */
export interface LineRule {
  readonly nodes: Float64Array;
  readonly weights: Float64Array;
}

/** P_n(x) and its derivative, by the three-term recurrence. */
function legendre(order: number, x: number): [value: number, slope: number] {
  let previous = 1;
  let value = x;
  for (let n = 2; n <= order; n++) {
    const next = ((2 * n - 1) * x * value - (n - 1) * previous) / n;
    previous = value;
    value = next;
  }
  return [value, (order * (x * value - previous)) / ((x - 1) * (x + 1))];
}

const NEWTON_STEPS = 4;

/** The rule of `order` nodes on [low, high], exact for polynomials of degree below 2 order. */
export function gaussLegendre(order: number, low = -1, high = 1): LineRule {
  const middle = (low + high) / 2;
  const half = (high - low) / 2;
  const nodes = new Float64Array(order);
  const weights = new Float64Array(order);
  for (let index = 0; 2 * index < order; index++) {
    // Tricomi's estimate of the root is good to three digits, and each step doubles them.
    let root = (1 - (order - 1) / (8 * order ** 3)) * Math.cos((Math.PI * (index + 0.75)) / (order + 0.5));
    for (let step = 0; step < NEWTON_STEPS; step++) {
      const [value, slope] = legendre(order, root);
      root -= value / slope;
    }
    const mirror = order - 1 - index;
    nodes[index] = middle - half * root;
    nodes[mirror] = middle + half * root;
    weights[index] = (2 * half) / ((1 - root) * (1 + root) * legendre(order, root)[1] ** 2);
    weights[mirror] = weights[index];
  }
  return { nodes, weights };
}
