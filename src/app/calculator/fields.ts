export interface FormField {
  /** The flag of `ritzbound plan` or `advise` in camelCase, and the key in the URL. */
  readonly name: string;
  readonly label: string;
  /** The symbol, as text and as LaTeX. */
  readonly symbol?: readonly [text: string, latex: string];
  /** What a fresh page holds. */
  readonly initial?: string;
  /** What the library takes when the field is empty. A field with neither this nor choices must be filled. */
  readonly usual?: string;
  readonly choices?: readonly (readonly [value: string, label: string])[];
}

export const targetFields: readonly FormField[] = [
  { name: "dim", label: "Dimension", symbol: ["d", "d"], initial: "2" },
  { name: "smoothness", label: "Smoothness", symbol: ["n", "n"], initial: "3" },
  { name: "eps", label: "Squared H¹ error", symbol: ["eps", "\\varepsilon"], initial: "0.01" },
];

const norms = [
  ["H", "Hⁿ"],
  ["sup", "W^{n,inf}"],
] as const;

export const assumptionFields: readonly FormField[] = [
  { name: "norm", label: "Space of the solution", initial: "H", choices: norms },
  { name: "normBound", label: "Bound on its norm", symbol: ["F", "F"], usual: "1" },
  { name: "volume", label: "Volume", symbol: ["om", "|\\Omega|"], usual: "1" },
  { name: "surface", label: "Surface", symbol: ["sg", "|\\partial\\Omega|"], usual: "2d" },
  { name: "dataBound", label: "Bound on the data", symbol: ["B0", "B_0"], usual: "1" },
  { name: "coercivity", label: "Lower bound on w", symbol: ["c0", "c_0"], usual: "1" },
  { name: "failure", label: "Chance of failure", usual: "0.1" },
  { name: "beta", label: "Radius exponent", symbol: ["beta", "\\beta"], usual: "1" },
  { name: "eta", label: "Inner radius", symbol: ["eta", "\\eta"], usual: "eps^-beta" },
  { name: "mu", label: "Loss in the rate", symbol: ["mu", "\\mu"], usual: "0.1" },
  { name: "c", label: "Unknown constant", symbol: ["C", "C"], usual: "1" },
  { name: "cPrime", label: "In m's exponent", symbol: ["C'", "C'"], usual: "256" },
  { name: "cDoublePrime", label: "In T's exponent", symbol: ["C''", "C''"], usual: "257" },
  { name: "digits", label: "Significant digits", usual: "4" },
];

export const diagramFields: readonly FormField[] = [
  { name: "order", label: "Order of the loss", symbol: ["k", "k"], initial: "1" },
  { name: "parameters", label: "Parameters", symbol: ["W", "W"], initial: "100" },
  { name: "samples", label: "Samples", symbol: ["M", "M"], initial: "1e7" },
];

export const derivationField: FormField = {
  name: "derive",
  label: "Plan to derive",
  initial: "sharp",
  choices: ["printed", "repaired", "sharp", "runnable"].map((mode) => [mode, mode]),
};

export const fields = [...targetFields, ...assumptionFields, ...diagramFields, derivationField];

/** What the fields hold, by name. */
export type Entries = Readonly<Record<string, string>>;

/** The parts of the page that are worked out, and their titles. */
export const partTitles = { plans: "Plans", advice: "Deeper or wider", derivation: "Derivation" } as const;

export type PartName = keyof typeof partTitles;

export interface Part {
  readonly html: string;
  /** Empty when there is no result. */
  readonly latex: string;
  /** Why there is no result, and the field to blame if there is one. */
  readonly fault?: { readonly message: string; readonly field?: string };
}

export type Answer = Readonly<Record<PartName, Part>>;
