/** The look of every page. Only fonts that are already on the reader's machine are named. */
export const pageStyle = `
:root { color-scheme: light; --ink: #1f2328; --quiet: #565e68; --rule: #d5d9de; --tint: #f4f6f8; --accent: #0b5cad; }
* { box-sizing: border-box; }
body { max-width: 64rem; margin: 0 auto; padding: 1.5rem 1rem 3rem; color: var(--ink); background: #fff;
  font: 16px/1.55 system-ui, "Segoe UI", Helvetica, Arial, sans-serif; overflow-wrap: break-word; }
h1 { margin: 0 0 .5rem; font-size: 1.7rem; line-height: 1.25; }
h2 { margin: 2.5rem 0 .75rem; padding-bottom: .25rem; border-bottom: 1px solid var(--rule); font-size: 1.3rem; }
h3 { margin: 1.5rem 0 .5rem; font-size: 1.05rem; }
a { color: var(--accent); }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 1px; }
nav { display: flex; flex-wrap: wrap; gap: .25rem 1.25rem; }
ul { padding-left: 1.25rem; }
li { margin: .3rem 0; }
figure { margin: 1.5rem 0; }
figcaption { margin-bottom: .4rem; font-weight: 600; }
/* A shadow marks an edge with more beyond it; the white patch scrolls with the content and hides it at the end. */
.scroll { overflow-x: auto; background: linear-gradient(#fff, #fff) right / 1.5rem 100% no-repeat local,
  linear-gradient(to left, #0004, #0000) right / .75rem 100% no-repeat; }
.notes, footer { color: var(--quiet); font-size: .875rem; }
footer { margin-top: 3rem; }
table { border-collapse: collapse; border-block: 2px solid var(--ink); font-size: .92rem; }
thead { border-bottom: 1px solid var(--ink); }
th, td { padding: .25rem .7rem; text-align: left; vertical-align: baseline; }
tbody th { font-weight: normal; }
tbody tr:nth-child(even) { background: #2040600d; }
.group { text-align: center; }
.right { text-align: right; }
.number { font-variant-numeric: tabular-nums; }
td .number { white-space: nowrap; }
sup, sub { line-height: 0; }
.unseen { font-size: 0; }
pre, code, kbd { font: .875rem/1.5 ui-monospace, Menlo, Consolas, monospace; }
pre { overflow-x: auto; padding: .75rem; border-radius: 6px; background: var(--tint); white-space: pre-wrap; overflow-wrap: anywhere; }
pre > span { white-space: nowrap; }
summary { cursor: pointer; }
.opening { margin: 1rem 0; padding: .1rem .9rem; border-left: 4px solid var(--accent); background: var(--tint); }
.opening p { margin: .6rem 0; }
.opening .number, main > figure tbody th { white-space: nowrap; }
@media screen { .fold:not([open]) + * { display: none; } }
.aside { padding: .6rem .9rem; border-left: 4px solid #c98a00; background: #fff8e6; }
.tiles { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 22rem), 1fr)); }
.tiles > svg { width: 100%; height: auto; }
math { font-family: "Cambria Math", "STIX Two Math", "Latin Modern Math", "Noto Sans Math", math; font-size: 1.1em;
  font-weight: normal; line-height: normal; }
/* Browsers do not break MathML, so Temml cuts a formula into rows where TeX would break it. */
math:has(> mrow + mrow) { display: inline-flex; flex-wrap: wrap; align-items: baseline; max-width: 100%; }
li:has(math), .equation { overflow: auto hidden; padding-block: .15rem; }
.notes, ul:has(math) { padding-left: 0; list-style: none; }
.equation { text-align: center; }
.statement { display: flex; flex-wrap: wrap; justify-content: center; align-items: baseline; gap: .5rem 2rem; }
.statement > span { max-width: 100%; }
.equation:has(code) { max-height: 9rem; overflow: auto; text-align: left; }
.equation math, .derivation math { math-style: normal; }
.derivation > * + p { margin-bottom: 0; font-weight: 600; }
/* Laying out formulas is slow, so those off the screen wait. */
.derivation > ul { content-visibility: auto; contain-intrinsic-size: auto 15rem; }
/* Figures of one panel pair up, and the others take a row. */
.plots { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 22rem), 1fr)); }
.plots > :is(p, :has(svg + svg)) { grid-column: 1 / -1; }
.tml-prime { font-feature-settings: "ssty"; }
.tml-sml-pad, .tml-med-pad, .tml-lrg-pad { padding-left: .08em; }
@media screen and (max-width: 40rem) {
  h1 { font-size: 1.35rem; }
  /* A table scrolls rather than break each line after one word. */
  table { width: max-content; font-size: .85rem; }
  th, td { max-width: 12.5rem; padding-inline: .4rem; }
  tbody th:has(math) { position: sticky; left: 0; background: #fff; }
  th:has(math) + td { max-width: 8rem; }
  td:has(.number) { max-width: none; }
}
@media print {
  html { font-size: 13px; }
  body { padding: 0; font-size: 1rem; }
  nav { display: none; }
  footer { margin-top: 1rem; }
  figure, pre, li { break-inside: avoid; }
  h2, h2 + p, h3, .fold, .derivation > p { break-after: avoid; }
  .fold { margin-top: 1.5rem; font-weight: 600; }
  .fold summary { list-style: none; }
  /* Paper does not scroll. */
  .scroll, li:has(math), .equation, .equation:has(code) { max-height: none; overflow: visible; background: none; }
  .derivation > ul { content-visibility: visible; }
}
`;
