import * as built from "./constructions.js";
import * as dow from "./deeper-or-wider.js";
import type { ComputeTable } from "./definition.js";
import * as drm from "./drm.js";

interface TableEntry {
  readonly title: string;
  readonly compute: ComputeTable;
}

/** The ready-made tables, by id. */
export const tables: Readonly<Record<string, TableEntry>> = {
  "drm/theorem-1": { title: "Sizes that Theorem 1 asks for a squared error eps", compute: drm.requiredSizes },
  "drm/theorem-1/exponents": { title: "Exponents of Theorem 1, printed against needed", compute: drm.exponents },
  "drm/theorem-3": { title: "Sizes of Theorem 3's approximant", compute: drm.approximantSizes },
  "drm/remark-6": { title: "Remark 6's rate in the sample count, beside the minimax rate", compute: drm.rates },
  "drm/proposition-2": { title: "Proposition 2's iteration error", compute: drm.iterationError },
  "drm/proposition-3": { title: "Proposition 3's initialisation error", compute: drm.initialisationError },
  "drm/theorem-5": { title: "Theorem 5's statistical error", compute: drm.statisticalError },
  "dow/table-1": { title: "Table 1: error terms of wide and deep networks", compute: dow.errorTerms },
  "dow/figure-1": { title: "Figure 1: samples from which the deep bound is the smaller", compute: dow.phases },
  "dow/sample-rates": { title: "Rates in the sample count of both papers", compute: dow.sampleRates },
  "construct/identity": { title: "Error and largest weight of the network for x", compute: built.identity },
  "construct/square": { title: "Error and largest weight of the network for x^2", compute: built.square },
  "construct/product": { title: "Error and largest weight of the network for a product", compute: built.product },
  "construct/product-tree": { title: "The same for three or more factors (Lemma 5)", compute: built.productTree },
  "construct/bump-monomial": { title: "The same for a bump times a monomial (Lemma 6)", compute: built.bumpMonomial },
};
