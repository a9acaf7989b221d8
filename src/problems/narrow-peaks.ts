// Whether a problem's data may hold a peak that falls between the points of a quadrature rule.
import { strip } from "../arithmetic/strips/strip.js";
import { call, type Expression } from "../formula/expression.js";
import { LargestValues } from "../formula/largest-values.js";
import { coordinateNames } from "../formula/vocabulary.js";
import { conditionsOf, cutOf } from "./boundary.js";
import { onSide, onSphere } from "./boundary-formulas.js";
import { type Bounds, boundingBox, boxesOf } from "./domain.js";
import type { EllipticProblem } from "./problem.js";

/** A peak is more than this many times as high as any value that was seen. */
const PEAK_FACTOR = 4;
/** The boxes of a region share this many halvings. */
const CUTS = 512;

type Placed = { readonly formula: Expression; readonly bounds: Bounds };

function mayPeak(parts: readonly Placed[], seen: number): boolean {
  const limit = PEAK_FACTOR * seen;
  return parts.some(({ formula, bounds }) => {
    const sizes = new LargestValues([call("abs", formula)], coordinateNames(bounds.length));
    sizes.cover(bounds.map(([low, high]) => strip(low, high)));
    sizes.subdivide([limit], Math.ceil(CUTS / parts.length));
    const [bound] = sizes.bounds;
    return limit < bound && bound < Infinity;
  });
}

/** `seen` has the largest sizes of h and of the boundary data at the points. A pole is no peak. */
export function mayHoldPeak({ domain, boundary, h }: EllipticProblem, seen: Record<"h" | "g", number>): boolean {
  const boxes = domain.kind === "ball" ? [boundingBox(domain)] : boxesOf(domain);
  const sources = boxes.map((bounds) => ({ formula: h, bounds }));
  const fluxes =
    domain.kind === "ball"
      ? [{ formula: onSphere(conditionsOf(boundary)[0].value, domain), bounds: boxes[0] }]
      : cutOf(domain, boundary).pieces.map((piece) => ({
          formula: onSide(piece.condition.value, piece),
          bounds: piece.bounds,
        }));
  return mayPeak(sources, seen.h) || mayPeak(fluxes, seen.g);
}
