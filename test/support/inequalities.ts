import { readFileSync } from "node:fs";
import { parseCondition } from "../../src/formula/parse.js";

export const inequalitiesIn = (name) => JSON.parse(readFileSync(`test/fixtures/prover/${name}.json`, "utf8"));

export function statementOf({ claim, for: conditions = [], integers = [] }) {
  return { claim: parseCondition(claim), conditions: conditions.flatMap((text) => parseCondition(text)), integers };
}
