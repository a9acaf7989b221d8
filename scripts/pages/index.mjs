import { boundsPage } from "./bounds.mjs";
import { errataPage } from "./errata.mjs";

/** Each generated page, and the function that returns its text. `npm run docs` writes them; a test compares them. */
export const generatedPages = {
  "docs/reference/bounds.md": boundsPage,
  "docs/reference/errata.md": errataPage,
};
