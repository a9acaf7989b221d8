export const papers = {
  drm: {
    shortTitle: "DRM Revisited",
    subtitle: "A Complete Error Analysis",
    authors: "Jiao, Li, Wu, Yang and Zhang",
    published: "JMLR 26, 2025",
  },
  dow: {
    shortTitle: "Deeper or Wider",
    subtitle: "A Perspective from Optimal Generalization Error with Sobolev Loss",
    authors: "Yang and He",
    published: "ICML 2024",
  },
  /** Not a paper: docs/derivations/runnable.md states and proves it. */
  runnable: { shortTitle: "The runnable guarantee (ours)", authors: "ritzbound" },
  /** Not a paper either: docs/derivations/random-start.md states and proves it. */
  "random-start": { shortTitle: "The random start (ours)", authors: "ritzbound" },
} as const;

export type Paper = keyof typeof papers;

export interface Citation {
  /** "user" is for a theorem that the user supplies. */
  readonly paper: Paper | "user";
  /** As the paper numbers it, such as "Lemma 7"; or the source that the user gives. */
  readonly place: string;
}

export function cite(paper: Citation["paper"], place: string): Citation {
  return { paper, place };
}

export function citationText({ paper, place }: Citation): string {
  return paper === "user" ? place : `${papers[paper].shortTitle}, ${place}`;
}
