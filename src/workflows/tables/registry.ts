import type { TableDefinition } from "./definition.js";

interface TableEntry {
  readonly title: string;
  /** Only the table that is asked for is loaded. */
  readonly load: () => Promise<TableDefinition>;
}

const drm = (name: keyof typeof import("./drm.js")) => async () => (await import("./drm.js"))[name];
const dow = (name: keyof typeof import("./deeper-or-wider.js")) => async () =>
  (await import("./deeper-or-wider.js"))[name];
const built = (name: keyof typeof import("./constructions.js")) => async () =>
  (await import("./constructions.js"))[name];

export const tables: Readonly<Record<string, TableEntry>> = {
  "drm/theorem-1": { title: "Sizes that Theorem 1 asks for a squared error eps", load: drm("requiredSizes") },
  "drm/theorem-1/exponents": { title: "Exponents of Theorem 1, printed against needed", load: drm("exponents") },
  "drm/theorem-3": { title: "Sizes of Theorem 3's approximant", load: drm("approximantSizes") },
  "drm/remark-6": { title: "Remark 6's rate in the sample count, beside the minimax rate", load: drm("rates") },
  "drm/proposition-2": { title: "Proposition 2's iteration error", load: drm("iterationError") },
  "drm/proposition-3": { title: "Proposition 3's initialisation error", load: drm("initialisationError") },
  "drm/theorem-5": { title: "Theorem 5's statistical error", load: drm("statisticalError") },
  "dow/table-1": { title: "Table 1: error terms of wide and deep networks", load: dow("errorTerms") },
  "dow/figure-1": { title: "Figure 1: samples from which the deep bound is the smaller", load: dow("phases") },
  "dow/sample-rates": { title: "Rates in the sample count of both papers", load: dow("sampleRates") },
  "construct/identity": { title: "Error and largest weight of the network for x", load: built("identity") },
  "construct/square": { title: "Error and largest weight of the network for x^2", load: built("square") },
  "construct/product": { title: "Error and largest weight of the network for a product", load: built("product") },
};
