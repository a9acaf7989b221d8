// Text with mathematics in it, as results hold it and as every renderer takes it.

/** Mathematics in two spellings. `latex` is trusted, so it must never hold a user's text unescaped. */
export interface Typeset {
  readonly text: string;
  /** Set in math mode, without dollar signs. */
  readonly latex: string;
  /** On a number that may outgrow a spreadsheet; CSV gives it a column of its own. */
  readonly log10?: string;
}

/** A string is always plain text, and every renderer escapes it. */
export type Inline = string | Typeset | readonly (string | Typeset)[];

export function pieces(inline: Inline): readonly (string | Typeset)[] {
  return typeof inline === "string" || "text" in inline ? [inline] : inline;
}

export function plainText(inline: Inline): string {
  if (typeof inline === "string") return inline;
  return "text" in inline ? inline.text : inline.map(plainText).join("");
}

export function joined(items: readonly Inline[], separator: string): (string | Typeset)[] {
  return items.flatMap((item, index) => (index === 0 ? pieces(item) : [separator, ...pieces(item)]));
}
