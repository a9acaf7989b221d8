// What passes between the page and its worker: the entries one way, and the parts of the answer the other.

/** What the fields hold, by name. */
export type Entries = Readonly<Record<string, string>>;

/** The parts of the page that are worked out, and their titles. */
export const partTitles = {
  plans: "Plans",
  advice: "Deeper or wider",
  derivation: "Derivation",
  sizes: "Sizes and rates",
  values: "Values",
  verdicts: "Verdicts",
} as const;

export type PartName = keyof typeof partTitles;

/** The parts that keep their details in a fold, and what each fold is called. */
export const foldTitles: Readonly<Partial<Record<PartName, string>>> = {
  plans: "Every size and assumption",
  derivation: "Every step",
};

export interface Part {
  readonly html: string;
  /** The markup inside the fold. */
  readonly folded?: string;
  /** Empty when there is no result. */
  readonly latex: string;
  /** Why there is no result, and the field to blame if there is one. */
  readonly fault?: { readonly message: string; readonly field?: string };
}

/** Each job has a worker of its own, so that a slow proof holds up nothing else. */
export const partsOfJob = {
  papers: ["plans", "advice", "derivation"],
  numbers: ["sizes", "values"],
  proofs: ["verdicts"],
} as const satisfies Record<string, readonly PartName[]>;

export type JobName = keyof typeof partsOfJob;

export interface Request {
  readonly job: JobName;
  readonly entries: Entries;
}

/** The parts of one job. */
export type Answer = Readonly<Partial<Record<PartName, Part>>>;
