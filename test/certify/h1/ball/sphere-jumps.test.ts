import { expect, test } from "vitest";
import { openH1Enclosure } from "../../../../src/certify/h1/open.js";
import { InputError } from "../../../../src/core/input-error.js";

const open = (center, dirichlet) => openH1Enclosure({ domain: { ball: { center, radius: 2 } }, h: 0, dirichlet });

test.each([
  [[0, 0], "step(x)", /jumps from 1 to 0 at x = \(0, 2\)/],
  [[1, 1], "3*step(n1 - 0.6)", /jumps from 3 to 0 at x = \(2.2, 2.6\)/],
  [[0, 0, 0], "sign(z)", /jumps from 1 to -1/],
])("Dirichlet data that jump on a sphere are refused: %j, %s", (center, dirichlet, message) => {
  expect(() => open(center, dirichlet)).toThrow(InputError);
  expect(() => open(center, dirichlet)).toThrow(message);
});

test.each(["x*step(x)", "step(x - 3)", "sign(2 - x)", "step(x^2 + y^2 - 1)", "step(x^2 + y^2 - 4)"])(
  "%s does not jump on the circle of radius 2",
  (dirichlet) => {
    expect(() => open([0, 0], dirichlet)).not.toThrow();
  },
);
