// Functions whose values, gradients and formulas are all written out by hand, so that they owe nothing to the product.

/** Functions of one variable. `breaks` are where a quadrature rule must be cut, and `texts` gives two derivatives too. */
export const profiles = {
  linear: { value: (t) => t, slope: () => 1, texts: (t) => [t, "1", "0"] },
  sin: { value: Math.sin, slope: Math.cos, texts: (t) => [`sin(${t})`, `cos(${t})`, `(-sin(${t}))`] },
  decay: {
    value: (t) => Math.exp(-t),
    slope: (t) => -Math.exp(-t),
    texts: (t) => [`exp(-${t})`, `(-exp(-${t}))`, `exp(-${t})`],
    breaks: [1, 3, 6, 10, 16],
  },
  spike: {
    value: (t) => Math.exp(-t * t),
    slope: (t) => -2 * t * Math.exp(-t * t),
    texts: (t) => [`exp(-${t}^2)`, `(-2*${t}*exp(-${t}^2))`, `((4*${t}^2 - 2)*exp(-${t}^2))`],
    breaks: [-6, -3, -1.5, 0, 1.5, 3, 6],
  },
  /** Its second derivative has a kink. */
  kink: {
    value: (t) => Math.abs(t) ** 3,
    slope: (t) => 3 * t * Math.abs(t),
    texts: (t) => [`abs(${t})^3`, `(3*${t}*abs(${t}))`, `(6*abs(${t}))`],
    breaks: [0],
  },
  /** Its second derivative jumps. */
  jump: {
    value: (t) => t * Math.abs(t),
    slope: (t) => 2 * Math.abs(t),
    texts: (t) => [`(${t}*abs(${t}))`, `(2*abs(${t}))`, `(4*step(${t}) - 2)`],
    breaks: [0],
  },
  tanh: { value: Math.tanh, slope: (t) => 1 / Math.cosh(t) ** 2 },
  relu: { value: (t) => Math.max(t, 0), slope: (t) => (t > 0 ? 1 : 0), breaks: [0] },
};

/** tanh(t + shift) - tanh(t), in a form that does not cancel. */
export function tanhDifference(shift) {
  const value = (t) => Math.sinh(shift) / (Math.cosh(t + shift) * Math.cosh(t));
  return { value, slope: (t) => -value(t) * (Math.tanh(t + shift) + Math.tanh(t)) };
}

export const dot = (a, b) => a.reduce((sum, entry, axis) => sum + entry * b[axis], 0);

/** The profile of weights . (x - origin). */
export const ridge = (profile, weights, origin) => ({ profile, weights, origin });

/** A product of ridges whose weights are orthogonal. */
export const term = (amplitude, ...ridges) => ({ amplitude, ridges });

/** The value of a sum of terms, and then its partial derivatives. */
export function jetOf(terms, point) {
  const jet = new Array(point.length + 1).fill(0);
  for (const { amplitude, ridges } of terms) {
    const places = ridges.map(({ weights, origin }) =>
      weights.reduce((sum, a, i) => sum + a * (point[i] - origin[i]), 0),
    );
    const values = ridges.map(({ profile }, index) => profile.value(places[index]));
    jet[0] += values.reduce((product, value) => product * value, amplitude);
    for (const [index, { profile, weights }] of ridges.entries()) {
      const others = values.reduce((product, value, at) => (at === index ? product : product * value), amplitude);
      const slope = others * profile.slope(places[index]);
      for (let axis = 0; axis < point.length; axis++) jet[axis + 1] += slope * weights[axis];
    }
  }
  return jet;
}

export const sumText = (parts) => `(${parts.join(" + ") || "0"})`;

const linearText = (weights, factorOf) =>
  sumText(weights.flatMap((weight, axis) => (weight === 0 ? [] : `(${weight})*${factorOf(axis)}`)));

/** The formulas of a sum of terms: its value, its derivative along the normal, and its Laplacian. */
export function formulasOf(terms) {
  const parts = { value: [], flux: [], laplacian: [] };
  for (const { amplitude, ridges } of terms) {
    const texts = ridges.map(({ profile, weights, origin }) =>
      profile.texts(linearText(weights, (axis) => `(x${axis + 1} - (${origin[axis]}))`)),
    );
    const productWith = (index, order) =>
      [`(${amplitude})`, ...texts.map((text, at) => text[at === index ? order : 0])].join("*");
    parts.value.push(productWith(0, 0));
    for (const [index, { weights }] of ridges.entries()) {
      parts.flux.push(`${linearText(weights, (axis) => `n${axis + 1}`)}*${productWith(index, 1)}`);
      if (texts[index][2] !== "0") parts.laplacian.push(`${dot(weights, weights)}*${productWith(index, 2)}`);
    }
  }
  return { value: sumText(parts.value), flux: sumText(parts.flux), laplacian: sumText(parts.laplacian) };
}
