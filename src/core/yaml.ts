import { Lexer, parseDocument } from "yaml";
import { InputError } from "./input-error.js";
import { type Place, phrase } from "./phrase.js";

const MOST_CHARACTERS = 1_000_000;
/** A box in 1,000 dimensions has 3,000 dashes, or as many brackets and commas. */
const MOST_LISTS = 5000;

export interface YamlLimits {
  /** What the file holds, such as "a problem". */
  readonly kind: string;
  /** The parser takes quadratic time in the keys. */
  readonly mostKeys: number;
}

/** A problem has about ten keys. */
const problemLimits: YamlLimits = { kind: "a problem", mostKeys: 100 };

function checkSize(text: string, place: Place, { kind, mostKeys }: YamlLimits): void {
  const refuse = (excess: string) =>
    new InputError(phrase`${place} has ${excess}, which is past the limit for ${kind}.`);
  if (text.length > MOST_CHARACTERS) throw refuse(`more than ${MOST_CHARACTERS} characters`);
  let keys = 0;
  let listMarks = 0;
  for (const token of new Lexer().lex(text)) {
    if (token === ":" || token === "?" || token === "{") keys++;
    if (token === "[" || token === "-" || token === ",") listMarks++;
    if (keys > mostKeys) throw refuse(`more than ${mostKeys} keys`);
    if (listMarks > MOST_LISTS) throw refuse(`more than ${MOST_LISTS} lists and entries`);
  }
}

/** The data in a YAML file. Every scalar stays text, so that 1e-400 and 0.1 stay exact. */
export function parseYaml(given: string, place: Place, limits = problemLimits): unknown {
  // Text pasted from a web page has no-break spaces, which YAML takes for letters.
  const text = given.replace(/\r\n?/g, "\n").replaceAll("\u00a0", " ");
  checkSize(text, place, limits);
  const invalid = (reason: string) => new InputError(phrase`${place} is not valid YAML: ${reason}.`);
  const tooDeep = "it is nested too deeply";
  try {
    const document = parseDocument(text, { schema: "failsafe", stringKeys: true, logLevel: "error" });
    const [fault] = document.errors;
    if (!fault) return document.toJS();
    if (fault.code === "RESOURCE_EXHAUSTION") throw invalid(tooDeep);
    const advice = 'Write each line as "key: value", and quote a formula that starts with a sign and a space';
    throw invalid(`${fault.message.replace(/:?\n.*/s, "").replace(/(\S{80})\S+/g, "$1...")}. ${advice}`);
  } catch (error) {
    if (error instanceof RangeError) throw invalid(tooDeep);
    throw error instanceof ReferenceError ? invalid(error.message.slice(0, 200)) : error;
  }
}
