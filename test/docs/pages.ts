import { readdirSync, readFileSync } from "node:fs";

interface Block {
  language: string;
  /** The word after the fence's language. */
  mark?: string;
  code: string;
  line: number;
}

const FENCE = /^```(\S*) ?(.*)\n([\s\S]*?)^```$/gm;

export const readPage = (path: string) => readFileSync(path, "utf8").replaceAll("\r\n", "\n");

export const pages = [
  "README.md",
  "CHANGELOG.md",
  ...readdirSync("docs", { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name.replaceAll("\\", "/")}`),
];

export function blocksOf(page: string): Block[] {
  const text = readPage(page);
  return [...text.matchAll(FENCE)].map(({ 1: language, 2: mark, 3: code, index }) => ({
    language,
    mark: mark || undefined,
    code,
    line: text.slice(0, index).split("\n").length,
  }));
}

export const proseOf = (page: string) => readPage(page).replace(FENCE, "");
