import { distance } from "fastest-levenshtein";
import { InputError, quote } from "./input-error.js";
import { type Place, phrase } from "./phrase.js";

const MOST_LISTED = 12;

/** The nearest choice, if it shares at least half its letters with `given`. Letter case only breaks a tie. */
function nearestChoice(given: string, choices: readonly string[]): string | undefined {
  const edits = (choice: string) => distance(given.toLowerCase(), choice.toLowerCase());
  return choices
    .filter((choice) => 2 * edits(choice) <= Math.max(given.length, choice.length))
    .sort((a, b) => edits(a) - edits(b) || distance(given, a) - distance(given, b))[0];
}

/** The error for a name that is not among `choices`; it suggests the nearest. */
export function unknownChoice(place: Place, given: string, choices: readonly string[]): InputError {
  const listed = choices.length <= MOST_LISTED ? `; expected one of ${choices.join(", ")}` : "";
  const nearest = nearestChoice(given.slice(0, 200), choices);
  return new InputError(
    phrase`${place} ${quote(given)} is unknown${listed}.${nearest ? ` Did you mean ${nearest}?` : ""}`,
  );
}

/** The choice that `given` names. Letter case is forgiven unless it tells two choices apart. */
export function choose<Choice extends string>(place: Place, given: string, choices: readonly Choice[]): Choice {
  const text = String(given).trim();
  const exact = choices.find((choice) => choice === text);
  if (exact !== undefined) return exact;
  const alike = choices.filter((choice) => choice.toLowerCase() === text.toLowerCase());
  if (alike.length === 1) return alike[0];
  throw unknownChoice(place, text, choices);
}
