import { expect, test, vi } from "vitest";
import { problemFrom } from "../../../src/problems/read.js";
import { solvedInTime } from "../../../src/workflows/random-start/reference.js";

const problem = problemFrom({ domain: { cube: 4 }, w: 2, h: 6, neumann: 0 });
const request = { tolerance: 0.005, mostError: 0.25, maxSeconds: 20 };

test("a rough reference stands in for one whose check ran out of time", async () => {
  const rough = { seconds: 1 };
  const attempt = vi.fn().mockResolvedValueOnce({ seconds: 20.5, whyUnreliable: "late" }).mockResolvedValueOnce(rough);
  expect(await solvedInTime(problem, request, attempt)).toBe(rough);
  const [, { tolerance, maxSeconds }] = attempt.mock.calls[1];
  expect(tolerance).toBeGreaterThan(10 * request.tolerance);
  expect(tolerance).toBeLessThan(request.mostError);
  expect(maxSeconds).toBeLessThan(request.maxSeconds);
});

test.each([{ seconds: 1, whyUnreliable: "the rules disagree" }, { seconds: 20.5 }])(
  "no rough reference is tried after %o",
  async (accurate) => {
    const attempt = vi.fn().mockResolvedValueOnce(accurate);
    expect(await solvedInTime(problem, request, attempt)).toBe(accurate);
  },
);
