import { boundSummaryView } from "../../src/app/views/bound.ts";
import { renderMarkdown } from "../../src/app/views/render/markdown.ts";
import { describeBound, listBounds } from "../../src/bounds/catalogue/catalogue.ts";

const fence = "```";
const introduction = `# The catalogue of bounds

This page lists every formula that \`ritzbound bound\` can evaluate: those of the two papers, and our corrections and
improvements of them. Name a formula by its id, and give its inputs as NAME=VALUE. These commands list the ids, evaluate
the statistical error of Theorem 5, and show every step of Remark 6 to 30 digits:

${fence}sh
npx ritzbound bound
npx ritzbound bound drm/theorem-5 d=2 W=8 L=4 B=2 M=10 Ns=1e30 xi=0.05
npx ritzbound bound drm/remark-6 d=2 n=3 --digits 30 --explain
${fence}

${fence}js
import { evaluateBound } from "ritzbound";

const { outputs, standing } = evaluateBound("drm/remark-6", { d: 2, n: 3, mu: "1/10" });
console.log(outputs.rate.exact, standing); // => 19/2300 printed
${fence}

| Flag | Library | Effect |
| --- | --- | --- |
| no id, or a paper such as \`drm\` | \`listBounds(prefix)\` | Lists the entries |
| \`--describe\` | \`describeBound(id)\` | Shows the formula, inputs and assumptions without evaluating |
| \`--digits\` | \`digits\` | Significant digits, rounded to nearest, up to 1,000. The default is 12, but the first screen rounds up to 3 |
| \`--explain\` | \`explain\` | Shows the formulas, their assumptions, and every step with its value |
| \`--lenient\` | \`lenient\` | Evaluates the formula even if an assumption fails, says so, and exits 1 |
| \`--solve\`, \`--target\` | \`solveBound(id, inputs, options)\` | [The least value of an input](theorem-files.md#solving-for-an-input) that meets a target |
| \`--set\`, \`--sensitivity\` | \`exploreBound(id, inputs, options)\` | [Replaces a step](theorem-files.md#what-if), or shows which factors make a result large |
| \`--export\` | \`writeTheorem(id)\` | Prints the entry as a [theorem file](theorem-files.md), which works wherever an id does |
| \`--format\` | | Chooses an [output format](files.md#output) |

## Reading an entry

- Inputs are read exactly, so \`0.1\` is 1/10. Upper and lower case differ: m and M are different things. Defaults are in
  brackets, and \`--describe\` gives each input's meaning and range. [Notation](notation.md) explains the common letters and norms.
- Where a paper writes log with no base, we take the natural logarithm.
- Each entry has a [standing](standing.md), which says how far to trust it. If the paper omits a hypothesis that the formula
  needs, the entry lists it among its assumptions. Inputs that break an assumption are refused.
- An id with \`/repaired\` corrects the printed formula, and one with \`/sharp\` is our tighter version. One with \`/sup\`
  assumes that the solution is smooth in the W^{n,inf} norm, instead of H^n.
- Our explicit constants for the loss assume that the domain lies in the unit cube and that 0 <= w <= B0.

\`npm run docs\` generates this page from the formulas' definitions.
`;

export function boundsPage() {
  const { bounds } = listBounds();
  const entry = ({ id }) => `#${renderMarkdown(boundSummaryView(describeBound(id)))}`;
  const section = (title) => [`## ${title}\n`, ...bounds.filter((bound) => bound.section === title).map(entry)];
  return [introduction, ...[...new Set(bounds.map((bound) => bound.section))].flatMap(section)].join("\n");
}
