// Parses a file that may hold a theorem, and tells whether it does.
import { isMapping } from "../../../core/structure.js";
import { parseYaml } from "../../../core/yaml.js";

const yamlLimits = { kind: "a file", mostKeys: 5000 };

/** Whether parsed YAML is a theorem and not a problem, which has a domain and none of these keys. */
export function isTheoremData(data: unknown): boolean {
  const present = isMapping(data) ? Object.keys(data).map((key) => key.toLowerCase()) : [];
  const telling = ["extends", "inputs", "sizes", "steps", "error", "claims"];
  return !present.includes("domain") && present.some((key) => telling.includes(key));
}

export const parseTheoremFile = (text: string, name: string): unknown => parseYaml(text, name, yamlLimits);
