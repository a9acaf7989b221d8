// A function declares its options once, in a table. Their type, their defaults, the refusal of unknown names, and the
// command's flags and help all come from that table.
import { choose, unknownChoice } from "./choice.js";
import { InputError } from "./input-error.js";
import { optionName, type Phrase, type Place, phrase, type Spelling } from "./phrase.js";
import { isMapping, mismatch } from "./structure.js";

/** Checks what the user gave, and returns it as the function needs it. */
export type OptionReader<Given, Value> = (place: Place, given: Given) => Value;

export interface OptionEntry {
  readonly read: OptionReader<never, unknown>;
  /** What it means. An option without help, such as a callback, is for the library alone and has no flag. */
  readonly help?: Phrase | string;
  /** What the help calls its value, such as "lambda". A switch has none. */
  readonly placeholder?: string;
  /** For a switch that can be turned off: what that means. */
  readonly helpWhenOff?: string;
  /** It is read like a value that the user gave. */
  readonly default?: string | number | boolean;
  /** In place of `default`, when the function works one out: what the help says of it. */
  readonly derivedDefault?: string;
  readonly required?: true;
}

export type OptionTable = Readonly<Record<string, OptionEntry>>;

type GivenTo<Entry extends OptionEntry> = Parameters<Entry["read"]>[1];

/** What a caller passes. */
export type OptionsOf<Table extends OptionTable> = {
  readonly [Name in keyof Table as Table[Name] extends { required: true } ? Name : never]: GivenTo<Table[Name]>;
} & {
  readonly [Name in keyof Table as Table[Name] extends { required: true } ? never : Name]?: GivenTo<Table[Name]>;
};

type AlwaysSet = { required: true } | { default: string | number | boolean };

/** What `readOptions` returns. */
export type ValuesOf<Table extends OptionTable> = {
  readonly [Name in keyof Table as Table[Name] extends AlwaysSet ? Name : never]: ReturnType<Table[Name]["read"]>;
} & {
  readonly [Name in keyof Table as Table[Name] extends AlwaysSet ? never : Name]?: ReturnType<Table[Name]["read"]>;
};

function missingOption(name: string, { help }: OptionEntry): InputError {
  const meaning = help === undefined ? "" : phrase`: ${help}`;
  return new InputError(phrase`${optionName(name)} is required${meaning}.`);
}

/** Checks every option and fills in the defaults. An unknown name is refused, since it would otherwise be ignored. */
export function readOptions<Table extends OptionTable>(table: Table, options?: OptionsOf<Table>): ValuesOf<Table> {
  const given: unknown = options ?? {};
  if (!isMapping(given)) throw mismatch("the options", "a mapping from names to values", given);
  const unknown = Object.keys(given).find((name) => !Object.hasOwn(table, name));
  if (unknown !== undefined) throw unknownChoice("the option", unknown, Object.keys(table));

  const values: Record<string, unknown> = {};
  for (const [name, entry] of Object.entries(table)) {
    const value = given[name] ?? entry.default;
    if (value !== undefined) values[name] = entry.read(optionName(name), value as never);
    else if (entry.required) throw missingOption(name, entry);
  }
  return values as ValuesOf<Table>;
}

/** Those of `options` that `table` declares, for a function that hands some of its options on to another. */
export function optionsIn<Table extends OptionTable>(table: Table, options: OptionsOf<Table>): OptionsOf<Table> {
  const declared = Object.entries(options).filter(([name, value]) => Object.hasOwn(table, name) && value !== undefined);
  return Object.fromEntries(declared) as OptionsOf<Table>;
}

export function oneOf<Choice extends string>(choices: readonly Choice[]): OptionReader<string, Choice> {
  return (place, given) => choose(place, given, choices);
}

export const yesOrNo: OptionReader<boolean, boolean> = (place, given) => {
  if (typeof given !== "boolean") throw mismatch(place, "true or false", given);
  return given;
};

/** For a value that can be checked only against other inputs, by the function itself. */
export function checkedLater<Given>(): OptionReader<Given, Given> {
  return (_, given) => given;
}

export function callback<Callback extends (...values: never[]) => unknown>(): OptionReader<Callback, Callback> {
  return (place, given) => {
    if (typeof given !== "function") throw mismatch(place, "a function", given);
    return given;
  };
}

/** For a function whose result holds sentences that mention options, such as warnings: how to write those options. */
export const spellingOption = { read: callback<Spelling>() } satisfies OptionEntry;
