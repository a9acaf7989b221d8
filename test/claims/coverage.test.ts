import { expect, test } from "vitest";
import { catalogue } from "../../src/claims/catalogue.js";

const upTo = (last) => Array.from({ length: last }, (_, index) => index + 1);

// Typed from the papers' own headings.
const numbered = {
  drm: { lemma: upTo(26), proposition: upTo(5), theorem: upTo(8), corollary: [1] },
  dow: {
    lemma: "4.1 4.3 b.1 b.3 c.6 c.7 d.1 d.2 e.1 e.2 e.3 f.2 f.3 f.4".split(" "),
    proposition: "3.7 a.1 a.2 a.3 c.2 c.3 c.4 c.8 c.9 c.10 f.5 f.6 f.7 f.8 f.9 f.10".split(" "),
    theorem: ["3.2", "4.2", "4.4", "5.1"],
    corollary: ["3.5", "3.9"],
  },
};
const statements = Object.entries(numbered).flatMap(([paper, kinds]) =>
  Object.entries(kinds).flatMap(([kind, numbers]) => numbers.map((number) => `${paper}/${kind}-${number}`)),
);
const methods = new Map(catalogue.map(({ id, check }) => [id, check.method]));

test("every numbered statement of both papers has a claim under its own id", () => {
  const others = ["drm/equation-2", "drm/equation-44", "drm/remark-6", "drm/appendix-d"];
  expect([...statements, ...others].filter((id) => !methods.has(id))).toEqual([]);
});

test("every claim has a real check, but for the one statement that quotes an existence result", () => {
  const unchecked = [...methods.keys()].filter((id) => methods.get(id) === "none");
  expect(unchecked).toEqual(["dow/proposition-a.3"]);
});
