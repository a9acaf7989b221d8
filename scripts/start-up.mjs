// Work that the build does once so that the command need not do it at every start.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { build } from "esbuild";

/** Imports a TypeScript module of the project. */
export async function importSource(file, alias) {
  const { outputFiles } = await build({
    entryPoints: [file],
    alias,
    bundle: true,
    platform: "node",
    format: "esm",
    write: false,
  });
  return import(`data:text/javascript;base64,${Buffer.from(outputFiles[0].text).toString("base64")}`);
}

/** A string, after the label, if any, which shows that it is no formula. */
const QUOTED = /(\bstep\(\s*|\b(?:name|kind|meaning|latex|standing|id): )?"((?:[^"\\\n]|\\.)*)"/g;

/** Has an operator, and no two words side by side as prose has. */
const looksLikeFormula = (text) => /^[\w.]+$|[-+*/^(<>=]/.test(text) && !/\w \w|^\.|^\w+\/[a-z]+-/.test(text);

/** An esbuild plugin by which each file of bounds brings its formulas ready parsed: see src/formula/preparsed.ts. */
export async function preparseFormulas(alias) {
  const { parseFormula, parseCondition } = await importSource("src/formula/parse.ts", alias);
  const { recordingOf } = await importSource("src/formula/tape.ts");
  const entryFor = (text) => {
    try {
      const saved = /[<>=]/.test(text) ? parseCondition(text) : recordingOf(parseFormula(text));
      // Only plain fractions are read back.
      if (saved.tape?.steps.some(({ kind }) => kind === "scaled")) return [];
      return [[text, JSON.stringify(saved, (_, value) => (typeof value === "bigint" ? `${value}` : value))]];
    } catch (error) {
      if (error.name === "InputError") return [];
      throw error;
    }
  };
  const table = JSON.stringify(resolve("src/formula/preparsed.ts"));
  return {
    name: "preparse-formulas",
    setup({ onLoad }) {
      onLoad({ filter: /[\\/]src[\\/]bounds[\\/].*\.ts$/ }, ({ path }) => {
        const source = readFileSync(path, "utf8");
        const strings = [...source.matchAll(QUOTED)].filter(([, label]) => !label);
        const texts = new Set(strings.map(([, , text]) => text));
        const entries = JSON.stringify([...texts].filter(looksLikeFormula).flatMap(entryFor));
        const addition = `import { preparsed } from ${table}; for (const [text, json] of ${entries}) preparsed.set(text, json);`;
        return { contents: `${source}\n${addition}`, loader: "ts" };
      });
    },
  };
}
