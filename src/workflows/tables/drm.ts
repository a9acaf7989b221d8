// The ready-made tables of DRM Revisited.
import { sweep } from "./sweep.js";

/** A printed bound and its variants, whose ids extend its own. */
const modesOf = (id: string, ...variants: string[]) => ({
  printed: id,
  ...Object.fromEntries(variants.map((variant) => [variant, `${id}/${variant}`])),
});

function titleOfSizes(modes: readonly string[]): string {
  const ours = "our runnable theorem";
  const papers = modes.includes("printed") ? "Theorem 1" : "our form of Theorem 1";
  const theorems = new Set(modes.map((mode) => (mode === "runnable" ? ours : papers)));
  return `Sizes for a target eps, by ${[...theorems].join(" and by ")}`;
}

export const requiredSizes = sweep({
  modes: { ...modesOf("drm/theorem-1", "repaired", "sharp"), runnable: "runnable/theorem" },
  foreignModes: ["runnable"],
  title: titleOfSizes,
  caveats: {
    printed: "Mode printed guarantees a squared error of C eps sqrt(ln(C/eps)), not eps, with an unknown C.",
    repaired: "Mode repaired is our repair of Theorem 1.",
    sharp: "Mode sharp is our sharper form of Theorem 1.",
    runnable: "Mode runnable is our theorem, not the paper's: its inner weights are fixed, not random.",
  },
  shortNotes: {
    printed: [],
    runnable: [
      "It needs the unit cube, d <= 3, n >= max(2, d), derivatives up to order n of at most F in the sup norm, " +
        "and exact training.",
    ],
  },
  ranges: { d: "1,2,3,5,10", n: "2,3", eps: "0.1,0.01" },
  columns: ["W", "L", "m", "T", "Ns"],
  shared: ["W", "L"],
  notes: ["The sizes are sufficient, not necessary. The guarantee is for the exact sizes, not for these rounded ones."],
});

export const exponents = sweep({
  modes: { printed: "drm/theorem-1/exponents", needed: "drm/theorem-1/exponents/needed" },
  shortNotes: { printed: [] },
  ranges: { d: "1,2,3,5,10", n: "2,3,5" },
  columns: ["C1", "C2", "C3", "em", "eT", "eN", "CpNeeded"],
  panels: {
    C1: "exponent of m",
    C2: "exponent of T",
    C3: "exponent of Ns",
    em: "exponent of m",
    eT: "exponent of T",
    eN: "exponent of Ns",
  },
});

export const approximantSizes = sweep({
  modes: modesOf("drm/theorem-3", "repaired", "sharp"),
  ranges: { d: "1,2,3,5,10", n: "2,3", eps: "0.1,0.01" },
  columns: ["W", "L", "mbar", "Mbar", "B"],
  shared: ["W", "L"],
});

export const rates = sweep({
  modes: modesOf("drm/remark-6"),
  ranges: { d: "1..7", n: "2,3,5" },
  fractions: ["rate", "minimax"],
  caveats: { printed: "The minimax rate is for another problem and another method." },
  panels: { rate: "rate in Ns", minimax: "rate in Ns" },
});

export const iterationError = sweep({
  modes: modesOf("drm/proposition-2", "repaired"),
  ranges: { R: "1e22..1e26:x100", T: "1e41..1e45" },
  columns: ["bound", "lambda"],
});

export const initialisationError = sweep({
  modes: modesOf("drm/proposition-3", "repaired"),
  ranges: { d: "1", W: "2", L: "2", delta: "0.4,0.2", Q: "1e8..1e18:x100" },
  columns: ["bound", "failure"],
  notes: ["A failure bound of 1 or more says nothing."],
});

export const statisticalError = sweep({
  modes: modesOf("drm/theorem-5", "repaired", "sharp"),
  ranges: { M: "1,10", Ns: "1e6..1e30:x1e6" },
  columns: ["bound"],
});
