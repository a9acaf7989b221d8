import { advise } from "../../bounds/deeper-or-wider/advise.js";
import type { AdviseOptions } from "../../bounds/deeper-or-wider/options.js";
import { modeNames } from "../../bounds/plans/modes.js";
import type { PlanOptions } from "../../bounds/plans/options.js";
import { type Plan, plan } from "../../bounds/plans/plan.js";
import { choose } from "../../core/choice.js";
import { InputError } from "../../core/input-error.js";
import { standingLabels } from "../../core/standing.js";
import { flagOf } from "../../core/wording.js";
import { adviceDocument } from "../views/advice.js";
import { derivationBlocks } from "../views/derivation.js";
import type { Document } from "../views/document.js";
import { adviceFigure } from "../views/figures/phase-diagram.js";
import { planDocument } from "../views/plan.js";
import { htmlFigure, renderHtml } from "../views/render/html.js";
import { renderLatex } from "../views/render/latex.js";
import type { Answer, Entries, FormField, Part } from "./fields.js";
import { assumptionFields, derivationField, diagramFields, fields, targetFields } from "./fields.js";

const DIGITS = "4";
const byFlag = new Map(fields.map((field) => [flagOf(field.name), field]));
const FLAG = /--[a-z-]+/g;

/** The library's messages name flags; the first is the field at fault. */
function faultOf(message: string): Part["fault"] {
  const field = message.match(FLAG)?.flatMap((flag) => byFlag.get(flag) ?? [])[0];
  const named = message.replace(FLAG, (flag) => byFlag.get(flag)?.symbol?.[0] ?? byFlag.get(flag)?.label ?? flag);
  return { message: named, field: field?.name };
}

function optionsOf<Options>(entries: Entries, wanted: readonly FormField[]): Options {
  const filled = wanted.flatMap(({ name, usual }) => {
    const text = entries[name]?.trim();
    if (!text && !usual) throw new InputError(`${flagOf(name)} is needed.`);
    return text ? [[name, text]] : [];
  });
  return { digits: DIGITS, ...Object.fromEntries(filled) };
}

const written = (document: Document): Part => ({ html: renderHtml(document), latex: renderLatex(document) });

function derivation({ derive, ...options }: PlanOptions & { readonly derive: string }): Part {
  const mode = choose("--derive", derive, modeNames);
  const { summary, standing, derivation = [] } = plan({ ...options, mode, explain: true }).plans[mode] as Plan;
  const text = `Mode ${mode} is ${summary}. Standing: ${standingLabels[standing]}.`;
  return written([{ kind: "paragraph", text }, ...derivationBlocks(derivation)]);
}

/** A part is worked out again only when one of its own fields changes. */
function part<Options>(wanted: readonly FormField[], work: (options: Options) => Part) {
  let last: { key: string; result: Part } | undefined;
  const attempt = (entries: Entries): Part => {
    try {
      return work(optionsOf(entries, wanted));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { html: "", latex: "", fault: faultOf(error.message) };
    }
  };
  return (entries: Entries) => {
    const key = JSON.stringify(wanted.map(({ name }) => entries[name]));
    if (last?.key !== key) last = { key, result: attempt(entries) };
    return last.result;
  };
}

const planFields = [...targetFields, ...assumptionFields];
const shared = planFields.filter(({ name }) => ["dim", "smoothness", "digits"].includes(name));

const plansPart = part(planFields, (options: PlanOptions) => written(planDocument(plan(options))));
const derivationPart = part([...planFields, derivationField], derivation);
const advicePart = part([...shared, ...diagramFields], (options: AdviseOptions) => {
  const advice = advise(options);
  const [verdict, ...details] = adviceDocument(advice);
  const standing = `Standing: ${standingLabels[advice.standing]}.`;
  const figure = htmlFigure({ ...adviceFigure(advice), title: "Phase diagram", notes: [standing] });
  return { html: renderHtml([verdict]) + figure + renderHtml(details), latex: renderLatex([verdict, ...details]) };
});

/** All that the page shows for these entries. A bad entry spoils only the parts that read it. */
export function answer(entries: Entries): Answer {
  const [plans, derived] = [plansPart(entries), derivationPart(entries)];
  // If the entries suit other plans, the fault lies in the choice of this one.
  const fault = plans.fault ?? (derived.fault && { ...derived.fault, field: derivationField.name });
  return { plans, advice: advicePart(entries), derivation: { ...derived, fault } };
}
