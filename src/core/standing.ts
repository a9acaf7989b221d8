/** How far a result can be trusted, strongest first. */
export const standingLabels = {
  enclosed: "enclosed rigorously",
  printed: "as printed",
  derived: "derived here (not machine-checked)",
  "unknown-constant": "up to an unknown constant",
  supplied: "as supplied by the user (not checked)",
  estimated: "estimated",
} as const;

export type Standing = keyof typeof standingLabels;

const strongestFirst = Object.keys(standingLabels);

/** A result is no firmer than the weakest thing that it rests on. */
export function weakestStanding(first: Standing, ...others: Standing[]): Standing {
  return others.reduce((a, b) => (strongestFirst.indexOf(b) > strongestFirst.indexOf(a) ? b : a), first);
}
