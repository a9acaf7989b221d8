import { Command } from "commander";
import { describe, expect, test } from "vitest";
import { addFlags } from "../../src/app/cli/flags.js";
import { asFlag } from "../../src/app/flag-spelling.js";
import { positiveDouble, seedOption } from "../../src/arithmetic/common-options.js";
import { InputError } from "../../src/core/input-error.js";
import { callback, optionsIn, readOptions, yesOrNo } from "../../src/core/options.js";
import { joined, optionName, phrase } from "../../src/core/phrase.js";

const table = {
  stepSize: { read: positiveDouble, placeholder: "lambda", help: "length of a step", required: true },
  seed: seedOption,
  rescale: { read: yesOrNo, help: "centre the domain", helpWhenOff: "keep the units" },
  onStep: { read: callback() },
};

function errorOf(job) {
  try {
    job();
  } catch (error) {
    return error;
  }
}

describe("a table of options", () => {
  test("reads values and fills in defaults", () => {
    expect(readOptions(table, { stepSize: "1/4", rescale: undefined })).toStrictEqual({ stepSize: 0.25, seed: 1 });
  });

  test.each([
    [{ stepSize: 1, Seed: 7 }, /"Seed" is unknown.*Did you mean seed\?/],
    [{ stepSize: 1, toString: 7 }, /"toString" is unknown/],
    [undefined, /^stepSize is required: length of a step\.$/],
    [{ stepSize: 1, rescale: "no" }, /^rescale must be true or false/],
    [{ stepSize: 1, onStep: 3 }, /^onStep must be a function/],
    [5, /^the options must be a mapping/],
  ])("refuses %j", (options, message) => {
    expect(() => readOptions(table, options)).toThrow(message);
  });

  test("names the option at fault as data", () => {
    const error = errorOf(() => readOptions(table, { stepSize: -1 }));
    expect(error.option).toBe("stepSize");
    expect(error.message).toBe("stepSize must be positive, got -1.");
    expect(error.spelled(asFlag)).toBe("--step-size must be positive, got -1.");
  });

  test("picks its own options from a larger set", () => {
    expect(optionsIn(table, { stepSize: 1, seed: undefined, eps: 2 })).toStrictEqual({ stepSize: 1 });
  });

  test("gives the flags and their help", () => {
    const command = addFlags(new Command(), table);
    expect(command.options.map(({ flags, description }) => [flags, description])).toEqual([
      ["--step-size <lambda>", "length of a step (required)"],
      ["--seed <number>", "seed of the random choices (default: 1)"],
      ["--rescale", "centre the domain"],
      ["--no-rescale", "keep the units"],
    ]);
    expect(command.parse(["--step-size", "2"], { from: "user" }).opts()).toStrictEqual({ stepSize: "2" });
  });
});

test("a message respells its mentions, and never the user's text", () => {
  const advice = joined([optionName("maxSteps", 10), optionName("eps")], " or ");
  const error = new InputError(phrase`got ${"maxSteps --eps"}; try ${advice}.`);
  expect(error.message).toBe("got maxSteps --eps; try maxSteps: 10 or eps.");
  expect(error.spelled(asFlag)).toBe("got maxSteps --eps; try --max-steps 10 or --eps.");
  expect(new InputError("no option").option).toBeUndefined();
});
