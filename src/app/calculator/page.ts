import { version } from "../../core/version.js";
import { escapeLines, folded, htmlPage, preformatted } from "../views/page/page.js";
import { escapeXml } from "../views/plot/markup.js";
import { htmlInline, tag } from "../views/render/html.js";
import {
  assumptionFields,
  derivationField,
  diagramFields,
  type FormField,
  targetFields,
  theoremFields,
} from "./fields.js";
import { foldTitles, type PartName, partTitles } from "./parts.js";

const style = `
.fields { display: grid; grid-template-columns: repeat(auto-fill, minmax(9.5rem, 1fr)); gap: .6rem 1rem; margin: .75rem 0; }
@media (min-width: 40rem) { .fields { grid-template-columns: repeat(4, 1fr); } }
label { display: block; height: 1.6rem; color: var(--quiet); font-size: .875rem; white-space: nowrap; }
input, select, button, textarea { height: 2.4rem; padding: 0 .6rem; border: 1px solid #868e98; border-radius: 6px; color: inherit;
  background: #fff; font: inherit; }
input, select { width: 100%; }
textarea { display: block; width: 100%; height: 24rem; padding: .6rem; resize: vertical;
  font: .875rem/1.4 ui-monospace, Menlo, Consolas, monospace; }
#own-theorem .fields > :first-child { grid-column: 1 / -1; }
@media (min-width: 40rem) { #own-theorem .fields > :first-child { grid-column: span 2; } }
.error, .aside { white-space: pre-line; }
button { height: 2rem; color: var(--accent); font-size: .875rem; cursor: pointer; }
button:disabled { color: #868e98; cursor: default; }
[aria-invalid="true"] { border-color: #b3261e; background: #fff6f5; }
.error { margin: .2rem 0 0; color: #b3261e; font-size: .85rem; line-height: 1.35; overflow-wrap: anywhere; }
.aside:empty, .fold:has(+ .result:empty) { display: none; }
.heading { display: flex; align-items: baseline; gap: .75rem; margin: 2rem 0 .75rem; padding-bottom: .4rem;
  border-bottom: 1px solid var(--rule); }
.heading :is(h2, h3) { flex: 1; margin: 0; padding: 0; border: 0; }
[aria-busy="true"] .result { opacity: .35; transition: opacity .2s .2s; }
.advice { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 24rem), 1fr)); column-gap: 2rem; }
.advice > p { grid-column: 1 / -1; margin-bottom: 0; }
@media print { button, .fold:has(+ .plans) { display: none; } textarea, .fields { break-inside: avoid; } label, .heading { break-after: avoid; } }
`;

const errorBeside = (name: string) => tag("p", "", { id: `${name}-error`, class: "error", "aria-live": "polite" });

function field({ name, label, symbol, initial, whenEmpty, choices }: FormField): string {
  const common = { id: name, "data-initial": initial, "aria-describedby": `${name}-error`, autocomplete: "off" };
  const control = choices
    ? tag("select", choices.map(([value, text]) => tag("option", escapeXml(text), { value })).join(""), common)
    : tag("input", "", { ...common, placeholder: whenEmpty, spellcheck: "false", autocapitalize: "off" });
  const title = htmlInline(symbol ? [`${label} `, symbol] : label);
  return tag("div", tag("label", title, { for: name }) + control + errorBeside(name));
}

const grid = (fields: readonly FormField[]) => tag("div", fields.map(field).join("\n"), { class: "fields" });

/** It is outside the result, so that it stays open when the entries change. */
function fold(name: PartName): string {
  const title = foldTitles[name];
  if (!title) return "";
  return folded(title, tag("div", "", { id: `${name}-folded`, class: `result ${name}` }));
}

function part(name: PartName, lead = "", level = "h2"): string {
  const button = { id: `${name}-copy`, type: "button", "aria-label": `Copy as LaTeX: ${partTitles[name]}` };
  const heading = [
    tag(level, partTitles[name]),
    tag("span", "", { id: `${name}-copied`, class: "notes", role: "status" }),
    tag("button", "Copy as LaTeX", button),
  ];
  const content = [
    tag("div", heading.join(""), { class: "heading" }),
    lead,
    tag("p", "", { id: `${name}-fault`, class: "aside" }),
    tag("div", "", { id: `${name}-result`, class: `result ${name}` }),
    fold(name),
  ];
  return tag("section", content.join("\n"));
}

function theoremSection(example: string): string {
  const attributes = {
    id: "theorem",
    "aria-describedby": "theorem-error",
    wrap: "off",
    autocomplete: "off",
    spellcheck: "false",
    autocapitalize: "off",
  };
  return `<section id="own-theorem">
<h2>Your own theorem</h2>
<p>Edit this theorem file, or paste another. The plan chooses each size to which you give no value.
Only the claims are proved: nothing checks that the steps bound what you say they do.</p>
<label for="theorem">Theorem file</label>
${tag("textarea", escapeLines(example), attributes)}
${errorBeside("theorem")}
${grid(theoremFields)}
<div id="numbers" aria-busy="true">${part("sizes", "", "h3")}${part("values", "", "h3")}</div>
<div id="proofs" aria-busy="true">${part("verdicts", "", "h3")}</div>
</section>`;
}

/** The page around its script. `notices` are the licences of the code in that script, and `example` is a theorem file. */
export function calculatorPage(script: { source: string; hash: string }, notices: string, example: string): string {
  const diagram = `<p>Which has the smaller bound in <cite>Deeper or Wider</cite> (Yang, He), for the same d and n?
The order is 0 for an L² loss, 1 for an H¹ loss and 2 for a PINN. Here W counts parameters; above, it is a width.</p>`;
  const body = `<header>
<h1>ritzbound calculator</h1>
<p>How many sub-networks, gradient steps and samples guarantee an error for the deep Ritz method?</p>
<noscript><p class="aside">The calculator needs JavaScript.</p></noscript>
</header>
<main>
<div id="results" aria-busy="true">
${grid(targetFields)}
<details><summary>More options</summary>${grid(assumptionFields)}</details>
${part("plans")}
<p>These are the sizes of Theorem 1 in <cite>DRM Revisited</cite> (Jiao, Li, Wu, Yang, Zhang), and of three theorems of our own.
Entries are read exactly: 0.1, 1/3 and 1e-400 all work. In the table of plans, the error and the chance of failure are rounded up. Sizes are rounded to nearest.</p>
<p><button id="to-theorem" type="button">Go to your own theorem</button></p>
${part("advice", diagram + grid(diagramFields))}
${part("derivation", grid([derivationField]))}
</div>
${theoremSection(example)}
</main>
<footer>
<p>ritzbound ${escapeXml(version)}. The page works offline and sends nothing. Its address holds your entries.</p>
<details><summary>Licences of the code in this page</summary>${preformatted(notices)}</details>
</footer>`;
  return htmlPage({ title: "ritzbound calculator", body, style, script });
}
