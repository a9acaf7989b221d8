// Works out the plans, the advice and the derivation of the calculator page, from the text of its fields.
import { advise } from "../../bounds/deeper-or-wider/advise.js";
import type { AdviseOptions } from "../../bounds/deeper-or-wider/options.js";
import { modeNames } from "../../bounds/plans/modes.js";
import type { PlanOptions } from "../../bounds/plans/options.js";
import { type Plan, type PlanResult, plan } from "../../bounds/plans/plan.js";
import { choose } from "../../core/choice.js";
import { InputError } from "../../core/input-error.js";
import { optionName, phrase } from "../../core/phrase.js";
import { standingLabels } from "../../core/standing.js";
import { adviceDocument } from "../views/advice.js";
import { numberCell } from "../views/cells.js";
import { derivationBlocks } from "../views/derivation.js";
import { type Block, plainText } from "../views/document.js";
import { adviceFigure } from "../views/figures/phase-diagram.js";
import { planDocument } from "../views/plan.js";
import { lowerOrderNotes, planScreen } from "../views/plan-screen.js";
import { htmlFigure, renderHtml } from "../views/render/html.js";
import { renderLatex } from "../views/render/latex.js";
import {
  asLabel,
  assumptionFields,
  derivationField,
  diagramFields,
  type FormField,
  PAGE_DIGITS,
  targetFields,
} from "./fields.js";
import type { Entries, Part } from "./parts.js";
import { rendered } from "./rendered.js";

function optionsOf<Options>(entries: Entries, wanted: readonly FormField[]): Options {
  const filled = wanted.flatMap(({ name, whenEmpty }) => {
    const text = entries[name]?.trim();
    if (!text && !whenEmpty) throw new InputError(phrase`${optionName(name)} is needed.`);
    return text ? [[name, text]] : [];
  });
  return { digits: PAGE_DIGITS, spelling: asLabel, ...Object.fromEntries(filled) };
}

function derivation({ derive, ...options }: PlanOptions & { readonly derive: string }): Part {
  const mode = choose(optionName("derive"), derive, modeNames);
  const { summary, standing, derivation = [] } = plan({ ...options, mode, explain: true }).plans[mode] as Plan;
  const text = `Mode ${mode} is ${summary}. Standing: ${standingLabels[standing]}.`;
  const lead: Block = { kind: "paragraph", text };
  const steps = derivationBlocks(derivation);
  return { html: renderHtml([lead]), folded: renderHtml(steps), latex: renderLatex([lead, ...steps]) };
}

/** The first screen of `plan`, with its numbers typeset, and without what it says of flags. */
function firstScreen(result: PlanResult): Block[] {
  // The folded part says the same without a flag.
  const flagNotes: unknown[] = lowerOrderNotes(Object.entries(result.plans));
  return planScreen(result).map((block): Block => {
    if (block.kind !== "table") return block;
    const rows = block.rows.map((row) => row.map((cell) => numberCell(plainText(cell))));
    return { ...block, rows, notes: block.notes?.filter((note) => !flagNotes.includes(note)) };
  });
}

function sizes(options: PlanOptions): Part {
  const result = plan(options);
  const whole = rendered(planDocument(result));
  return { html: renderHtml(firstScreen(result)), folded: whole.html, latex: whole.latex };
}

/** A part is worked out again only when one of its own fields changes. */
function part<Options>(wanted: readonly FormField[], work: (options: Options) => Part) {
  let last: { key: string; result: Part } | undefined;
  const attempt = (entries: Entries): Part => {
    try {
      return work(optionsOf(entries, wanted));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { html: "", latex: "", fault: { message: error.spelled(asLabel), field: error.option } };
    }
  };
  return (entries: Entries) => {
    const key = JSON.stringify(wanted.map(({ name }) => entries[name]));
    if (last?.key !== key) last = { key, result: attempt(entries) };
    return last.result;
  };
}

const planFields = [...targetFields, ...assumptionFields];
const fieldsSharedWithAdvice = planFields.filter(({ name }) => ["dim", "smoothness", "digits"].includes(name));

const plansPart = part(planFields, sizes);
const derivationPart = part([...planFields, derivationField], derivation);
const advicePart = part([...fieldsSharedWithAdvice, ...diagramFields], (options: AdviseOptions) => {
  const advice = advise(options);
  const [verdict, ...details] = adviceDocument(advice);
  const standing = `Standing: ${standingLabels[advice.standing]}.`;
  const figure = htmlFigure({ ...adviceFigure(advice), title: "Phase diagram", notes: [standing] });
  return { html: renderHtml([verdict]) + figure + renderHtml(details), latex: renderLatex([verdict, ...details]) };
});

/** What the page shows of the papers for these entries. A bad entry spoils only the parts that read it. */
export function answer(entries: Entries): Record<"plans" | "advice" | "derivation", Part> {
  const plans = plansPart(entries);
  const derived = derivationPart(entries);
  // If the entries suit other plans, the fault lies in the choice of this one.
  const fault = plans.fault ?? (derived.fault && { ...derived.fault, field: derivationField.name });
  return { plans, advice: advicePart(entries), derivation: { ...derived, fault } };
}
