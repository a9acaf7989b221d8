import { escapeXml } from "../plot/markup.js";
import { htmlInline, tag } from "../render/html.js";
import { pageStyle } from "./style.js";

interface Page {
  readonly title: string;
  /** Markup. */
  readonly body: string;
  readonly style?: string;
  /** The only script that may run, with its SHA-256 in base 64. */
  readonly script?: { readonly source: string; readonly hash: string };
}

/** Keeps line breaks, which `escapeXml` does not. */
export const escapeLines = (text: string) =>
  text
    .split(/\r\n?|\n/)
    .map(escapeXml)
    .join("\n");

export const preformatted = (text: string) => tag("pre", escapeLines(text));

/**
 * One element, `content`, that a screen shows only on request. What lies inside a closed `details` is never printed, so
 * the content follows it, and the style hides it.
 */
export function folded(title: string, content: string): string {
  return tag("details", tag("summary", htmlInline(title)), { class: "fold" }) + content;
}

/** A whole HTML file. Its policy makes the browser refuse every request, and every script but its own. */
export function htmlPage({ title, body, style = "", script }: Page): string {
  const scripts = script ? `; script-src 'sha256-${script.hash}'; worker-src blob:` : "";
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:${scripts}">
<link rel="icon" href="data:,">
${tag("title", escapeXml(title))}
${tag("style", pageStyle + style)}
</head>
<body>
${body}
${script ? tag("script", script.source) : ""}
</body>
</html>
`;
}
