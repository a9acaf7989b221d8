import type { RealInput } from "../arithmetic/exact/read-real.js";
import { checkedLater, type OptionEntry } from "../core/options.js";
import type { Wording } from "../core/phrase.js";
import type { Input } from "./engine/definition.js";

/**
 * An option that supplies an input of a bound. The bound checks the value and fills in the default, because both the
 * range and the default may depend on other inputs, and because a result says which of its inputs were given.
 */
export function inputOption(input: Input, placeholder: string, help: Wording = input.meaning) {
  return { read: checkedLater<RealInput>(), placeholder, help, derivedDefault: input.default } satisfies OptionEntry;
}
