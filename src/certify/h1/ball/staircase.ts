// Unions of rectangles inside and round a disc. A norm over the disc lies between those over the two.
import { exactValue } from "../../../arithmetic/exact/double.js";
import { upTo } from "../../../core/arrays.js";
import { shapeOf } from "../../search/shape.js";
import type { Box } from "../polynomials/cells.js";
import type { BallFrame } from "./ball-frame.js";

const STEPS = 48;

/** What to leave out of the disc's box to get the inner union, and to get the outer one. */
export function staircases({ ball, box }: BallFrame): Record<"inner" | "outer", Box[]> {
  const { holds, meets } = shapeOf(ball);
  const [xs, ys] = box.map(([low, high]) => [...upTo(STEPS).map((step) => low + ((high - low) * step) / STEPS), high]);
  const [exactXs, exactYs] = [xs, ys].map((breaks) => breaks.map(exactValue));
  const isMet = (i: number, j: number) =>
    meets([
      [exactXs[i], exactXs[i + 1]],
      [exactYs[j], exactYs[j + 1]],
    ]);
  const isHeld = (i: number, j: number) =>
    exactXs.slice(i, i + 2).every((x) => exactYs.slice(j, j + 2).every((y) => holds([x, y])));

  /** The disc is convex, so the kept cells of a column are adjacent. */
  function leftOut(isKept: (i: number, j: number) => boolean): Box[] {
    return upTo(STEPS).flatMap((i): Box[] => {
      const kept = upTo(STEPS).filter((j) => isKept(i, j));
      const first = kept[0] ?? STEPS;
      const gaps = [
        [0, first],
        [first + kept.length, STEPS],
      ];
      return gaps
        .filter(([from, to]) => from < to)
        .map(([from, to]) => [
          [xs[i], xs[i + 1]],
          [ys[from], ys[to]],
        ]);
    });
  }

  return { inner: leftOut(isHeld), outer: leftOut(isMet) };
}
