import type { Spelling } from "../core/phrase.js";

/** An option as the command spells it: "--step-size" for stepSize, or "--step-size 0.1" with a value. */
export const asFlag: Spelling = (option, value) => {
  const flag = `--${option.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
  return value === undefined ? flag : `${flag} ${value}`;
};
