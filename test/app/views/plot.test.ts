import { expect, test } from "vitest";
import { fitScale } from "../../../src/app/views/plot/axis.js";
import { colouring, drawCells } from "../../../src/app/views/plot/heat-map.js";
import { drawSeries, penOf } from "../../../src/app/views/plot/series.js";
import { renderSvg } from "../../../src/app/views/plot/svg.js";

const axis = { label: "x" };
const same = (value) => value;
const labels = ({ ticks }) => ticks.flatMap(({ label }) => label ?? []);
const chart = (series, y = axis) => renderSvg({ title: "Chart", panels: [{ x: axis, y, series }] });

test("a logarithmic axis spaces decades evenly", () => {
  const scale = fitScale({ ...axis, scale: "log", domain: [1e-8, 1e-4] }, []);
  expect(scale.place(1e-7)).toBeCloseTo(0.25, 12);
  expect(labels(scale)).toEqual(["10^{−8}", "10^{−7}", "10^{−6}", "10^{−5}", "10^{−4}"]);
});

test("logarithms place numbers outside float64", () => {
  expect(labels(fitScale({ ...axis, scale: "log10" }, [[0, 2570]]))).toContain("10^{2500}");
});

test("negative energies turn a logarithmic axis linear instead of vanishing", () => {
  expect(fitScale({ ...axis, scale: "log" }, [[-1, 3]]).place(1)).toBeCloseTo(0.5, 12);
});

test("thinning keeps a spike of one point in 100,000", () => {
  const x = Float64Array.from({ length: 1e5 }, (_, index) => index / 1000);
  const series = { x, y: x.map((_, index) => (index === 54_321 ? 777 : index % 2)) };
  const markup = drawSeries(series, penOf(series, 0), same, same, 0);
  expect(markup).toContain("54.32,777");
  expect(markup.split("L").length).toBeLessThanOrEqual(400);
});

test("a missing value breaks the line, and an error bar spans its ends", () => {
  const errors = { lower: [0, 0, 0, 0, 4], upper: [2, 2, 2, 2, 9] };
  const series = { x: [1, 2, 3, 4, 5], y: [1, 2, NaN, 4, 5], errors };
  const markup = drawSeries(series, penOf(series, 0), same, same, 0);
  expect(markup).toContain("M1,1L2,2M4,4L5,5");
  expect(markup).toMatch(/M5 9[^MV]*V4/);
});

test.each([[[]], [[0]], [[2, 2]], [[NaN, Infinity]], [[1e-320, 1e300]]])("%j still draws", (y) => {
  for (const scale of ["linear", "log", "log10"]) {
    expect(chart([{ x: y.map((_, index) => index), y }], { ...axis, scale })).not.toMatch(/NaN|Infinity|undefined/);
  }
});

test("text stays text, and the figure has an accessible title", () => {
  const svg = chart([{ label: '<script>"&', x: [1], y: [1] }]);
  expect(svg).toContain("&#60;script&#62;&#34;&#38;");
  expect(svg).toMatch(/role="img".*\n<title>Chart<\/title>/);
});

test("a heat map merges equal cells, skips masked ones and starts at the bottom", () => {
  const values = [
    [0, 0, 1],
    [NaN, 1, 1],
  ];
  const markup = drawCells(values, colouring({ values, colours: { regions: ["wide", "deep"] } }).colourOf, 30, 20);
  expect([...markup.matchAll(/ d="(.*?)"/g)].map(([, d]) => d)).toEqual(["M0 0H2v1H0z", "M2 0H3v1H2zM1 1H3v1H1z"]);
  expect(markup).toContain("matrix(10 0 0 -10 0 20)");
});

test("a count on a logarithmic axis has whole ticks", () => {
  expect(labels(fitScale({ ...axis, scale: "log" }, [[1, 2, 4]]))).toEqual(["1", "2", "3", "4"]);
});

test("a mark in the corner of a heat map is not clipped", () => {
  const side = { ...axis, domain: [0, 1] };
  const series = [{ x: [1], y: [1], style: "points" }];
  const svg = renderSvg({
    title: "Map",
    panels: [{ x: side, y: side, series, heat: { values: [[1]], colours: axis } }],
  });
  expect(svg.indexOf('transform="translate(330 0)"')).toBeGreaterThan(svg.indexOf("</svg>"));
});

test("a signed field is centred on zero", () => {
  expect(colouring({ values: [[-1, 4]], colours: axis }).bar.scale.place(0)).toBe(0.5);
});

test("a fine field keeps its peak", () => {
  const values = [Float64Array.from({ length: 3000 }, (_, index) => (index === 1234 ? -9 : 1))];
  expect(drawCells(values, (value) => (value === -9 ? "red" : undefined), 1, 1)).toContain("M123 0H124");
});
