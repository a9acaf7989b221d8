import { boundSummaryView } from "../../src/app/views/bound.ts";
import { renderMarkdown } from "../../src/app/views/render/markdown.ts";
import { describeBound, listBounds } from "../../src/bounds/catalogue/catalogue.ts";

const fence = "```";
const introduction = `# The catalogue of bounds

\`ritzbound bound\` lists and evaluates the papers' formulas. This page is generated from their definitions by
\`npm run docs\`.

${fence}sh
npx ritzbound bound
npx ritzbound bound drm/theorem-5 d=2 W=8 L=4 B=2 M=10 Ns=1e30 xi=0.05
npx ritzbound bound drm/remark-6 d=2 n=3 --digits 30 --explain --format json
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
| \`--digits\` | \`digits\` | Significant digits, rounded to nearest: 12 by default, at most 1,000 |
| \`--explain\` | \`explain\` | Adds every step with its value |
| \`--lenient\` | \`lenient\` | Evaluates the formula where an assumption fails, marks it, and exits 1 |
| \`--solve\`, \`--target\` | \`solveBound(id, inputs, options)\` | [The least value of an input](theorem-files.md#solving-for-an-input) that meets a target |
| \`--set\`, \`--sensitivity\` | \`exploreBound(id, inputs, options)\` | [Replaces a step](theorem-files.md#what-if), or splits each logarithm among its factors |
| \`--export\` | \`writeTheorem(id)\` | Prints the entry as a [theorem file](theorem-files.md), which works wherever an id does |
| \`--format\` | | \`text\`, \`json\`, \`csv\` (the values alone), \`markdown\` or \`latex\` |

## Reading an entry

- Inputs are exact: \`0.1\` is 1/10. Their letter case matters, since m and M are different things. The unnamed
  logarithm is the natural one. Defaults stand in brackets, and \`--describe\` gives each input's meaning and range.
- Each entry has a [standing](standing.md). Where the paper omits a hypothesis, the entry assumes it and says so, and
  inputs that break it are refused.
- \`/repaired\` mends a printed form, and \`/sharp\` tightens it. \`/sup\` measures the target in W^{n,inf}, not in H^n.
- Explicit constants for the loss assume that the domain lies in the unit cube and that 0 <= w <= B0.
`;

export function boundsPage() {
  const { bounds } = listBounds();
  const entry = ({ id }) => `#${renderMarkdown(boundSummaryView(describeBound(id)))}`;
  const section = (title) => [`## ${title}\n`, ...bounds.filter((bound) => bound.section === title).map(entry)];
  return [introduction, ...[...new Set(bounds.map((bound) => bound.section))].flatMap(section)].join("\n");
}
