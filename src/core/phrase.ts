/**
 * How a front end writes an option, alone or with a value: the library as `stepSize: 0.1`, the command as a flag,
 * the calculator page by its label.
 */
export type Spelling = (option: string, value?: string) => string;

export const librarySpelling: Spelling = (option, value) => (value === undefined ? option : `${option}: ${value}`);

interface Mention {
  readonly option: string;
  readonly value?: string;
}

/** Text that mentions options. They stay data until a front end spells them, so that nothing has to parse a message. */
export class Phrase {
  constructor(readonly parts: readonly (string | Mention)[]) {}

  /** The options that it mentions, in order. */
  get options(): string[] {
    return this.parts.flatMap((part) => (typeof part === "string" ? [] : [part.option]));
  }

  spelled(spelling: Spelling = librarySpelling): string {
    return this.parts.map((part) => (typeof part === "string" ? part : spelling(part.option, part.value))).join("");
  }

  toString(): string {
    return this.spelled();
  }
}

/** Plain text, or text that mentions options. */
export type Wording = string | Phrase;

/** What a message calls a value: an option, a key of a file, a line. */
export type Place = Wording;

const partsOf = (piece: unknown) => (piece instanceof Phrase ? piece.parts : [String(piece)]);

/** A mention of an option, by its name in the library, and with a value if one is given. */
export function optionName(option: string, value?: string | number | bigint): Phrase {
  return new Phrase([value === undefined ? { option } : { option, value: String(value) }]);
}

/** A template that keeps the mentions in it: phrase`${optionName("eps")} must be positive.` */
export function phrase(texts: TemplateStringsArray, ...insertions: unknown[]): Phrase {
  return new Phrase(texts.flatMap((text, index) => (index === 0 ? [text] : [...partsOf(insertions[index - 1]), text])));
}

/** `Array.join` that keeps the mentions. */
export function joined(pieces: readonly Wording[], separator = ""): Phrase {
  return new Phrase(pieces.flatMap((piece, index) => (index === 0 ? partsOf(piece) : [separator, ...partsOf(piece)])));
}

export function spell(wording: Wording, spelling?: Spelling): string {
  return typeof wording === "string" ? wording : wording.spelled(spelling);
}
