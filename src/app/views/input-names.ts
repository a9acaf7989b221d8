// The names that a reader sees for the inputs of the plans, whose formulas spell them more tersely.
import { plainName } from "../../bounds/engine/describe.js";
import type { Typeset } from "./document.js";

export const inputName = ({ text, latex }: Typeset): Typeset => ({ text: plainName(text), latex });
