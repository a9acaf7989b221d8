import { displayWidth, oneLine, wrap } from "../render/layout.js";

export const INK = "#222";
export const HALO = { stroke: "#fff", "stroke-width": 3, "paint-order": "stroke" };
export const FONT_SIZE = 12;
export const LINE_HEIGHT = 14;
/** As a share of the font's size. It allows for the wide fonts that stand in for Helvetica. */
const LETTER_WIDTH = 0.58;

/** Safe as the content or a quoted attribute of an XML or HTML element. */
export function escapeXml(text: string): string {
  return oneLine(text)
    .replace(/[\p{Cs}\ufffe\uffff]/gu, "\ufffd")
    .replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

type Attributes = Readonly<Record<string, string | number | undefined>>;

export const rounded = (pixels: number) => Math.round(pixels * 100) / 100;

/** `content` is markup. */
export function element(name: string, attributes: Attributes, content = ""): string {
  const written = Object.entries(attributes)
    .map(([key, value]) =>
      value === undefined ? "" : ` ${key}="${typeof value === "number" ? rounded(value) : escapeXml(value)}"`,
    )
    .join("");
  return content ? `<${name}${written}>${content}</${name}>` : `<${name}${written}/>`;
}

/** Plain text, except that `^{...}` is raised and `_{...}` is lowered. */
export function text(content: string, x: number, y: number, attributes: Attributes = {}): string {
  const scripted = escapeXml(content).replace(/([\^_])\{([^{}]+)\}([^^_]*)/g, (_, mark, script, rest) => {
    const shift = mark === "^" ? -5 : 3;
    // Shifts add up and only a glyph can carry one back, hence the zero-width space.
    // It also keeps a space that follows, which some renderers drop at the start of a span.
    return `<tspan dy="${shift}" font-size="75%">${script}</tspan><tspan dy="${-shift}">\u200b${rest}</tspan>`;
  });
  return element("text", { x, y, ...attributes }, scripted);
}

/** An estimate: there is no font to measure without a DOM. */
export function textWidth(content: string): number {
  return LETTER_WIDTH * FONT_SIZE * displayWidth(content.replace(/[\^_]\{([^{}]+)\}/g, "$1"));
}

/** Broken at spaces into lines of at most `width` pixels. */
export function linesWithin(content: string, width: number, size = FONT_SIZE): string[] {
  if ((textWidth(content) * size) / FONT_SIZE <= width) return [content];
  return wrap(content, width / (LETTER_WIDTH * size));
}
