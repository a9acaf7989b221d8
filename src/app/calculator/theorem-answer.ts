// Works out what the calculator page shows of a theorem file.
import { checkNames, theoremAt } from "../../bounds/catalogue/catalogue.js";
import type { GivenInputs } from "../../bounds/engine/read-inputs.js";
import { exploreBound } from "../../bounds/theorems/explore-bound.js";
import { readTheorem } from "../../bounds/theorems/file/read.js";
import { planTheorem, type TheoremPlan } from "../../bounds/theorems/plan-theorem.js";
import type { Theorem } from "../../bounds/theorems/theorem.js";
import { proveTheorem } from "../../claims/supplied/supplied.js";
import { InputError } from "../../core/input-error.js";
import type { Spelling } from "../../core/phrase.js";
import { readAssignments } from "../cli/assignments.js";
import { suppliedClaimsView } from "../views/audit.js";
import { exploredBoundView } from "../views/explored-bound.js";
import { theoremPlanDocument } from "../views/theorem-plan.js";
import { labelOf, PAGE_DIGITS, theoremFields } from "./fields.js";
import type { Entries, Part } from "./parts.js";
import { rendered } from "./rendered.js";

/** What messages and results call the file. */
const NAME = "your theorem";

/** The library's options that have a field in this part. */
const fieldOfOption: Readonly<Record<string, string>> = { eps: "theoremEps", digits: "theoremDigits" };

const asLabel: Spelling = (option, value) => {
  const field = theoremFields.find(({ name }) => name === fieldOfOption[option]);
  return labelOf(field ?? { name: option, label: option }, value);
};

const remark = (text: string): Part => ({ ...rendered([{ kind: "paragraph", text }]), latex: "" });

/** `field` takes the blame for a refusal that names no option. */
function refused(error: unknown, field?: string): Part {
  if (!(error instanceof InputError)) throw error;
  const fault = { message: error.spelled(asLabel), field: fieldOfOption[error.option ?? ""] ?? field };
  return { html: "", latex: "", fault };
}

/** The inputs, with eps and the planned sizes where the theorem takes them. */
function valuesPart(theorem: Theorem, inputs: GivenInputs, eps: string, digits: string, plan?: TheoremPlan): Part {
  const { bound, sizes } = theorem;
  if (bound.outputs.length === 0) return remark("The file has no steps.");
  const planned = plan ? sizes.map((name) => [name, plan.sizes[name].exact ?? plan.sizes[name].value]) : [];
  const target = eps && Object.hasOwn(bound.inputs, "eps") ? { eps } : {};
  const result = exploreBound(theorem, { ...Object.fromEntries(planned), ...target, ...inputs }, { digits });
  const [_heading, ...blocks] = exploredBoundView(result, {});
  return rendered(blocks);
}

function numbersOf(theorem: Theorem, inputs: GivenInputs, entries: Entries): Record<"sizes" | "values", Part> {
  const eps = entries.theoremEps.trim();
  const digits = entries.theoremDigits.trim() || String(PAGE_DIGITS);
  const values = (plan?: TheoremPlan) => {
    try {
      return valuesPart(theorem, inputs, eps, digits, plan);
    } catch (error) {
      return refused(error);
    }
  };
  if (theorem.sizes.length === 0 && !Object.hasOwn(theorem.bound.inputs, "eps")) {
    return { sizes: remark("The file has no sizes, and no input named eps."), values: values() };
  }
  if (eps === "")
    return { sizes: remark("Enter the error to reach, to see the sizes and their rates."), values: values() };
  try {
    const plan = planTheorem(theorem, inputs, { eps, digits, rates: hasRates(theorem, inputs) });
    const miss = plan.met ? [] : [{ kind: "paragraph", text: MISSED } as const];
    return { sizes: rendered([...miss, ...theoremPlanDocument(plan)]), values: values(plan) };
  } catch (error) {
    const sizes = refused(error);
    return { sizes, values: leavesSizeOpen(theorem, inputs) ? sizes : values() };
  }
}

const MISSED = "These sizes do not meet the target: the error exceeds eps, or an assumption fails.";

const leavesSizeOpen = ({ sizes }: Theorem, inputs: GivenInputs) => sizes.some((name) => inputs[name] === undefined);

const hasRates = (theorem: Theorem, inputs: GivenInputs) =>
  leavesSizeOpen(theorem, inputs) || Object.hasOwn(theorem.bound.inputs, "eps");

/** The sizes with their rates, and the values of the steps. */
export function theoremNumbers(entries: Entries): Record<"sizes" | "values", Part> {
  let blamed = "theorem";
  try {
    const theorem = readTheorem(entries.theorem, NAME);
    blamed = "theoremInputs";
    const inputs = readAssignments([entries.theoremInputs]);
    if (inputs.eps !== undefined) throw new InputError(`eps belongs in the field ${asLabel("eps")}.`);
    const open = [...theorem.sizes, "eps"];
    checkNames(theoremAt(theorem, inputs, open), inputs, open);
    return numbersOf(theorem, inputs, entries);
  } catch (error) {
    const part = refused(error, blamed);
    return { sizes: part, values: part };
  }
}

/** The verdict on each claim, with its proof or its witness. */
export function theoremVerdicts(entries: Entries): Record<"verdicts", Part> {
  try {
    const claims = proveTheorem(readTheorem(entries.theorem, NAME));
    return { verdicts: claims.length > 0 ? rendered(suppliedClaimsView(claims)) : remark("The file has no claims.") };
  } catch (error) {
    return { verdicts: refused(error, "theorem") };
  }
}
