import { expect, test, vi } from "vitest";
import { problemFrom } from "../../../src/problems/read.js";
import { openReference } from "../../../src/workflows/random-start/reference.js";
import { solve } from "../../../src/workflows/solve/solve.js";

vi.mock("../../../src/workflows/solve/solve.js", { spy: true });

const problem = problemFrom({ domain: { cube: 4 }, w: 2, h: 6, neumann: 0 });
const request = { tolerance: 0.005, mostError: 0.25, maxSeconds: 600, threads: 1 };

/** The next call of `solve` ends after so long, with an error that is unknown. */
const endUnreliably = (seconds: number, whyUnreliable: string) =>
  vi.mocked(solve).mockResolvedValueOnce({ seconds, whyUnreliable } as Awaited<ReturnType<typeof solve>>);

test("a rough reference stands in for one whose check ran out of time", async () => {
  endUnreliably(601, "the time ran out");
  const reference = await openReference(problem, request);
  expect(reference.error).toBeLessThan(request.mostError);
  // The solution is h/w.
  expect(reference.at(Float64Array.of(0.5, 0.5, 0.5, 0.5)).value[0]).toBeCloseTo(3, 1);
  reference.dispose();
});

test("a reference that is unreliable for another reason is refused", async () => {
  endUnreliably(1, "the rules disagree");
  await expect(openReference(problem, request)).rejects.toThrow(/error is unknown: the rules disagree/);
});
