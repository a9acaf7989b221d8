import type { Document } from "../views/document.js";
import { renderHtml } from "../views/render/html.js";
import { renderLatex } from "../views/render/latex.js";
import type { Part } from "./parts.js";

export const rendered = (document: Document): Part => ({ html: renderHtml(document), latex: renderLatex(document) });
