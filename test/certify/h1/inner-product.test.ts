import { Decimal } from "decimal.js";
import { expect, test } from "vitest";
import { Axis } from "../../../src/certify/h1/polynomials/axis.js";
import { momentMatrix } from "../../../src/certify/h1/polynomials/inner-product.js";

const Precise = Decimal.clone({ precision: 80 });
const precise = (x) => new Precise(x.toPrecision(80));

test.each([0.7, 1.9, 3.3])(
  "the moments of an inner product on [0, %d] enclose those of the three-point rule",
  (width) => {
    const outer = precise(3).div(5).sqrt();
    const nodes = [outer.neg(), precise(0), outer];
    const weights = [5, 8, 5].map((share) => precise(width).times(share).div(18));
    // The nodes are the roots of the last of these Legendre polynomials.
    const basis = [() => 1, (t) => t, (t) => t.pow(2).times(3).minus(1).div(2), () => 0];
    const [{ entries }] = momentMatrix(new Axis([0, width], [4]), new Axis([0, width], [3]), 0).blocks;
    for (const [k, legendre] of basis.entries()) {
      for (const [place, node] of nodes.entries()) {
        const miss = weights[place].times(legendre(node)).minus(precise(entries.midpoints[3 * k + place]));
        expect(miss.abs().toNumber()).toBeLessThanOrEqual(entries.radii[3 * k + place]);
      }
    }
  },
);
