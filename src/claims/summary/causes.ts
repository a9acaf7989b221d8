// The causes under which a paper's summary groups its findings. Each is told in a few sentences, so that the summary
// fits two pages.

/** The numbers of a witness, from the run: its inputs, and its two sides in words such as "about 1.56". */
export interface WitnessNumbers {
  readonly input: Readonly<Record<string, unknown>>;
  readonly left: string;
  readonly right: string;
}

/** The stored witness that illustrates a cause. */
export interface Example {
  readonly claim: string;
  /** Which of the claim's witnesses, if not the first. */
  readonly index?: number;
  readonly describe: (numbers: WitnessNumbers) => string;
}

export interface CauseEntry {
  /** A sentence that names the cause. */
  readonly title: string;
  /** A cause that both papers share has one for each. */
  readonly examples: readonly Example[];
  readonly repair: string;
}

const drmCauses = {
  "unlisted-dependence": {
    title: "The constant of Theorem 1 depends on more than the theorem lists.",
    examples: [
      {
        claim: "drm/theorem-1/smoothness",
        index: 2,
        describe: ({ input, left, right }) =>
          `With the source h = cos(${input.k} pi x) on (0, 1), the solution's H^3 norm is ${left}, but the proof needs at most ` +
          `${right}. This breaks a step; we know no counterexample to the conclusion.`,
      },
    ],
    repair: "Add the conditions above. The exponents do not change.",
  },
  "short-runs": {
    title: "The bound for gradient descent needs T >= K/2 steps, where K is the gradient's Lipschitz constant.",
    examples: [
      {
        claim: "drm/lemma-20",
        describe: ({ input, left, right }) =>
          `After ${input.T} steps on a quadratic the excess loss is ${left}, but Lemma 20 allows ${right}.`,
      },
    ],
    repair: "Assume T >= K/2. Theorem 1 takes that many steps.",
  },
  "choice-of-q": {
    title: "The proof repeats each random draw Q times, which needs more sub-networks m than stated.",
    examples: [
      {
        claim: "drm/theorem-1/exponents/choice-of-q",
        describe: ({ input, left, right }) =>
          `For d = ${input.d} and a very large beta, m needs an exponent of ${left}, but is given ${right}.`,
      },
    ],
    repair: "A smaller Q, logarithmic in the chance of failure, is enough.",
  },
  "lost-factor": {
    title: "A factor in the approximation error is dropped between Theorems 6 and 7.",
    examples: [
      {
        claim: "drm/theorem-7/weight-exponent",
        describe: ({ input, left, right }) =>
          `For d = ${input.d} and n = ${input.n}, the bound on the weights then needs an exponent of ${left}, but is ` +
          `given ${right}.`,
      },
    ],
    repair: "Sum the local norms by Hölder's inequality, which gives the stated exponent.",
  },
  "small-gaps": {
    title: "Some unrelated steps have small gaps.",
    examples: [
      {
        claim: "drm/lemma-6/bias-bound",
        describe: ({ left, right }) =>
          `A network of Lemma 6 has a bias of size ${left}, but the proof allows ${right}.`,
      },
    ],
    repair: "That bound needs the grid size N in place of d. The other gaps have local repairs too.",
  },
  "small-class": {
    title: "Some bounds fail for very small networks, chiefly as the bound M on the outer weights tends to 0.",
    examples: [
      {
        claim: "drm/theorem-5",
        describe: ({ input, left, right }) =>
          `For M = ${input.M} the statistical error is at least ${left}, but Theorem 5 with our constant allows ${right}.`,
      },
    ],
    repair: "Assume M >= 1, weight bound B >= 1 and width W >= 2.",
  },
  "large-radius": {
    title: "A radius may be larger than the whole range of the weights.",
    examples: [
      {
        claim: "drm/lemma-25",
        describe: ({ input, left }) =>
          `For delta = ${input.delta} and B = ${input.B}, Lemma 25 states a probability of ${left}.`,
      },
    ],
    repair: "Assume delta <= 2B, and in Lemma 16 eps <= 2B sqrt(d).",
  },
  "many-inputs": {
    title: "The dimension d may far exceed the width W, against the paper's own convention.",
    examples: [
      {
        claim: "drm/lemma-7",
        describe: ({ input, left, right }) =>
          `One neuron with ${input.d} inputs has a slope of ${left} in its weights, but Lemma 7 allows ${right}.`,
      },
    ],
    repair: "Assume d <= 2W - 1.",
  },
} satisfies Record<string, CauseEntry>;

const dowCauses = {
  "boundary-penalty": {
    title: "The boundary penalty moves the minimiser of the Ritz energy away from the solution.",
    examples: [
      {
        claim: "dow/equation-44",
        index: 1,
        describe: ({ left, right }) =>
          `For the source 1 on (0, 1), the energy gap (the minimiser's energy less the solution's) is ${left}, but Equation 44 gives ${right}.`,
      },
    ],
    repair: "Compare with that minimiser instead. We have not proved a rate for its sampling error.",
  },
  "sampled-ritz-loss": {
    title: "The sampled Ritz loss has an extra 1/2 and lacks the measures of the domain and its boundary.",
    examples: [
      {
        claim: "dow/theorem-4.2",
        describe: ({ input, left }) =>
          `On (0, ${input.ell}) the energy gap tends to ${left}, while the bound tends to 0.`,
      },
    ],
    repair: "Drop the 1/2, and multiply each mean by its measure.",
  },
  "unstated-hypotheses": {
    title: "The theorems leave out hypotheses that their proofs use.",
    examples: [
      {
        claim: "dow/theorem-3.2/any-bound",
        describe: ({ input, left }) =>
          `Networks bounded by B = ${input.B} fit the constant 1 with a risk of at least ${left}.`,
      },
    ],
    repair: "Add the conditions above.",
  },
  "wide-covers": {
    title: "The covering numbers of wide networks are too small for derivatives and for squared ReLU layers.",
    examples: [
      {
        claim: "dow/equation-49",
        describe: ({ input, left, right }) =>
          `Moving a bias by ${input.delta} changes a derivative by ${left}, but Equation 49 allows ${right}.`,
      },
    ],
    repair: "Compare networks at the sample points only, and add the conditions above.",
  },
  "missing-squares": {
    title: "A norm or bound stands where its square is needed, at times without a factor of d.",
    examples: [
      {
        claim: "dow/proposition-c.4",
        describe: ({ input, left, right }) =>
          `For d = ${input.d} a risk is at least ${left}, but Proposition C.4 allows ${right}.`,
      },
    ],
    repair: "Put in the squares and the factors. The proofs then give the stated exponents.",
  },
  "sign-counts": {
    title: "The bounds on the pseudo-dimension lose factors of the width and depth.",
    examples: [
      {
        claim: "dow/equation-32",
        describe: ({ left, right }) =>
          `The proof's count allows a pseudo-dimension of ${left}, but Equation 32 only ${right}.`,
      },
    ],
    repair: "Keep the factors. The theorems absorb them, but Corollary 3.9 changes.",
  },
  "overstated-remarks": {
    title: "The rate is called nearly optimal, and the Laplacian loss an H^2 norm.",
    examples: [
      {
        claim: "dow/remark-3.6",
        describe: ({ input, left, right }) =>
          `With ${input.M} exact labels, a nearest-neighbour fit has a risk bound of ${right}, far below the rate ${left}.`,
      },
    ],
    repair: "Claim optimality for noisy labels only, and rename the loss.",
  },
  "edge-cases": {
    title: "Some auxiliary results are stated too widely.",
    examples: [
      {
        claim: "dow/lemma-b.3",
        describe: ({ left, right }) => `For a large radius, Lemma B.3 bounds a covering number of ${left} by ${right}.`,
      },
    ],
    repair: "Limit that radius to 2B, and restrict the other results likewise.",
  },
} satisfies Record<string, CauseEntry>;

const slips: CauseEntry = {
  title: "There are slips of notation or counting, some perhaps only in the text that we read.",
  examples: [
    {
      claim: "drm/equation-2",
      describe: ({ left, right }) =>
        `Equation 2 counts ${right} weights in a network that has ${left}; its formula lacks W - d.`,
    },
    {
      claim: "dow/corollary-3.5/printed-size",
      describe: ({ left, right }) =>
        `The proof of Corollary 3.5 reaches the exponent ${right} in place of ${left}; it has n for n - k.`,
    },
  ],
  repair: "The full list of findings gives each correction.",
};

const entries = { ...drmCauses, ...dowCauses, slips };

export type Cause = keyof typeof entries;

/** Causes of equal weight are shown in this order. */
export const causes: Readonly<Record<Cause, CauseEntry>> = entries;

/** Which of a claim's witnesses a summary quotes. It is the first for a claim that no summary quotes. */
export function quotedWitnessIndex(id: string): number {
  const examples = Object.values(causes).flatMap((cause) => cause.examples);
  return examples.find(({ claim }) => claim === id)?.index ?? 0;
}
