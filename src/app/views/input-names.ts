// The names that a reader sees for the inputs of the plans, whose formulas spell them more tersely.
import type { Typeset } from "./document.js";

const PLAIN_NAMES: Readonly<Record<string, string>> = {
  om: "volume",
  sg: "surface",
  fail: "chance of failure",
  Cp: "C'",
  Cpp: "C''",
};

export const inputName = ({ text, latex }: Typeset): Typeset => ({ text: PLAIN_NAMES[text] ?? text, latex });
