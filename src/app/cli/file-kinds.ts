// How each command knows its own files.
import { escapeXml } from "../views/plot/markup.js";

export interface FileKind {
  /** As in "it is not a plot from table". */
  readonly description: string;
  readonly extension?: { readonly pattern: RegExp; readonly wording: string };
  /** Whether a file that starts so is of this kind. */
  recognises(start: string): boolean;
  /** Adds what `recognises` needs, where the text would not show it. */
  mark?(text: string): string;
}

export const certificateFile: FileKind = {
  description: "a certificate",
  recognises: (start) => /^\{\s*"format":\s*"ritzbound-certificate"/.test(start),
};

export const constructedNetworkFile: FileKind = {
  description: "a network from construct",
  recognises: (start) => /^\{"format": "ritzbound-network", "version": \d+, "metadata": \{"construction":/.test(start),
};

/** NumPy itself writes blanks in the header, so an array that it saved is never taken for one of these. */
export const valuesFile: FileKind = {
  description: "an array from eval",
  extension: { pattern: /\.npy$/i, wording: "an .npy file" },
  recognises: (start) => /^.NUMPY.{3,4}\{'descr':'<f8','fortran_order':False,'shape':\(\d+,\d+\)\}/s.test(start),
};

function pageFile(description: string, title: string): FileKind {
  return {
    description,
    extension: { pattern: /\.html?$/i, wording: "an .html file" },
    recognises: (start) =>
      start.startsWith("<!doctype html>") && start.includes(`<link rel="icon" href="data:,">\n<title>${title}`),
  };
}

export const reportFile = pageFile("a page from report", "Error report for ");
export const calculatorFile = pageFile("the calculator page", "ritzbound calculator");

const PLOT_START = /^<svg [^>]* role="img" font-family="Helvetica, Arial, sans-serif"[^>]*>\n/;

/** The title of the plots of both `certify` and `construct`. */
export const ERROR_PLOT_TITLE = "The network's error";

/** A plot names its command in a comment. One of version 0.1.0 has none, and is known by one of these titles. */
export function plotFile(command: string, titles: () => readonly string[]): FileKind {
  const comment = `<!-- Drawn by ritzbound ${command} -->\n`;
  return {
    description: `a plot from ${command}`,
    extension: { pattern: /\.svg$/i, wording: "a .svg file" },
    mark: (svg) => svg.replace("\n", `\n${comment}`),
    recognises(start) {
      if (!PLOT_START.test(start)) return false;
      const content = start.replace(PLOT_START, "");
      return (
        content.startsWith(comment) ||
        titles().some((title) => content.startsWith(`<title>${escapeXml(title)}</title>`))
      );
    },
  };
}
