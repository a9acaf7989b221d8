import { unknownChoice } from "../core/choice.js";
import { InputError, quote } from "../core/input-error.js";
import { type Place, phrase } from "../core/phrase.js";
import { builtIns } from "./functions.js";

/** The names that a formula may use, besides `pi`, `e` and the built-in functions. */
export interface Vocabulary {
  /** What messages call the formula, such as an option or a key of a file. */
  readonly place?: Place;
  /** When this is left out, every name that is not a function or a constant is a variable. */
  readonly variables?: readonly string[];
  /** Other spellings of the variables, in lower case. With these, the letter case of variables is forgiven. */
  readonly aliases?: ReadonlyMap<string, string>;
  /** Why a name that looks right, in lower case, is not among the variables. */
  readonly whyUnknown?: (name: string) => string | undefined;
  /** Matches one factor of a product that is typed as a single word, such as xy. It has the flags g and y. */
  readonly factor?: RegExp;
  /** The caller's own functions, each with its number of arguments. */
  readonly functions?: Readonly<Record<string, number>>;
}

const synonyms = new Map([
  ["ln", "log"],
  ["arctan2", "atan2"],
  ["sgn", "sign"],
  ["ceiling", "ceil"],
  ["π", "pi"],
  ["√", "sqrt"],
]);

function standardSpelling(name: string): string {
  const lower = name.toLowerCase();
  return synonyms.get(lower) ?? lower.replace(/^arc(?=(sin|cos|tan)h?$)/, "a");
}

/** The least and the greatest number of arguments of a function, if there is one of this name. */
export function arityOf(name: string, { functions = {} }: Vocabulary): readonly [number, number] | undefined {
  if (Object.hasOwn(functions, name)) return [functions[name], functions[name]];
  const known = builtIns.get(name);
  return known && (known.arity ?? [1, 1]);
}

export interface Meaning {
  readonly kind: "function" | "variable" | "constant";
  readonly name: string;
}

/** What a name stands for. `called` says that a bracket follows it. */
export function meaningOf(given: string, called: boolean, vocabulary: Vocabulary): Meaning {
  const { place = "formula", variables, aliases, functions = {} } = vocabulary;
  const standard = standardSpelling(given);
  const functionName = [given, standard].find((name) => arityOf(name, vocabulary));
  if (called && functionName) return { kind: "function", name: functionName };
  const declared = aliases?.get(given.toLowerCase()) ?? variables?.find((name) => name === given);
  if (declared) return { kind: "variable", name: declared };
  if (standard === "pi" || given === "e" || (given === "E" && variables)) return { kind: "constant", name: standard };
  if (functionName) {
    throw new InputError(phrase`${place}: ${quote(given)} needs its argument in brackets, as in ${functionName}(x)^2.`);
  }
  if (!variables && !called) return { kind: "variable", name: given };
  const reason = vocabulary.whyUnknown?.(given.toLowerCase());
  if (reason) throw new InputError(phrase`${place}: the name ${quote(given)} is unknown; ${reason}.`);
  const values = [...(variables ?? []), "pi", "e"];
  const callable = [...builtIns.keys(), ...Object.keys(functions)];
  if (called) throw unknownChoice(phrase`${place}: the function`, given, callable);
  // A name as short as "t" is no misspelt function, but "sinx" is.
  throw unknownChoice(phrase`${place}: the name`, given, given.length > 3 ? [...values, ...callable] : values);
}

const numbered = (letter: string, count: number) => Array.from({ length: count }, (_, axis) => `${letter}${axis + 1}`);

/** x1, ..., xd. */
export const coordinateNames = (dimension: number): string[] => numbered("x", dimension);

/** n1, ..., nd: the components of the outward normal. */
export const normalNames = (dimension: number): string[] => numbered("n", dimension);

/** The variables of a function on a domain, with the other ways in which people write them. */
export function spatialVocabulary(dimension: number, normals: boolean): Vocabulary {
  const variables = [...coordinateNames(dimension), ...(normals ? normalNames(dimension) : [])];
  const aliases = new Map<string, string>();
  for (const name of variables) {
    aliases.set(name, name).set(`${name[0]}_${name.slice(1)}`, name);
    if (dimension > 3) continue;
    const letter = "xyz"[Number(name[1]) - 1];
    for (const alias of name[0] === "x" ? [letter] : [`n${letter}`, `n_${letter}`]) aliases.set(alias, name);
  }
  // These stand only until `overCoordinates` has written the formula out.
  aliases.set("d", "d").set("i", "i").set("xi", "xi").set("x_i", "xi");
  if (normals) aliases.set("ni", "ni").set("n_i", "ni");
  const whyUnknown = (name: string) => {
    const isCoordinate = /^(x_?\d+|[xyz])$/.test(name);
    const isNormal = /^n_?(\d+|[xyzi])$/.test(name);
    if (!isCoordinate && !isNormal) return undefined;
    if (isNormal && !normals) return "only a formula on the boundary may use the normal";
    const names = isNormal ? normalNames(dimension) : coordinateNames(dimension);
    return `with d = ${dimension}, expected ${dimension > 3 ? `${names[0]} to ${names.at(-1)}` : names.join(" or ")}`;
  };
  return { variables, aliases, whyUnknown, functions: { sum: 1, prod: 1 }, factor: /pi|x_?(?:\d+|i)|[xyz]/giy };
}
