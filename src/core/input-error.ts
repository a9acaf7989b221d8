import { Phrase, type Spelling, spell, type Wording } from "./phrase.js";

/**
 * The caller's input is at fault. The message says where, and sets the value given against what would do.
 * The command prints it and exits 2; any other error is a fault of ours.
 */
export class InputError extends Error {
  override readonly name = "InputError";
  /** The option at fault, by its name in the library: the first that the message mentions. */
  readonly option: string | undefined;

  constructor(
    readonly wording: Wording,
    errorOptions?: ErrorOptions,
  ) {
    super(spell(wording), errorOptions);
    this.option = wording instanceof Phrase ? wording.options[0] : undefined;
  }

  /** The message, with its options written as a front end writes them. */
  spelled(spelling: Spelling): string {
    return spell(this.wording, spelling);
  }
}

/** Quotes a user's text in a message, cut short so that a huge input cannot flood the terminal. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 80 ? `${text.slice(0, 77)}...` : text);
}
