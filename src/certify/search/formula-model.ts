import { DomainError, Undecided } from "../../arithmetic/faults.js";
import type { TaylorModel } from "../../arithmetic/taylor/model.js";
import type { TaylorArithmetic } from "../../arithmetic/taylor/taylor-arithmetic.js";
import { compile, type Functions, operation } from "../../formula/evaluate.js";
import { type Expression, fold } from "../../formula/expression.js";
import { coordinateNames } from "../../formula/vocabulary.js";

export type ModelFunction = (coordinates: readonly TaylorModel[]) => TaylorModel;

type Operation = (...operands: TaylorModel[]) => TaylorModel;

/** A formula on Taylor models. A fault names the function that the user wrote, not one that defines it. */
export function formulaModel(
  expression: Expression,
  arithmetic: TaylorArithmetic,
  dimension: number,
  ownFunctions: Functions<TaylorModel> = {},
): ModelFunction {
  const labels = new Map([
    ["div", "a quotient"],
    ["pow", "a power"],
  ]);
  fold(expression, (node) => node.kind === "call" && labels.set(node.name, node.name));
  const functions: Record<string, Operation> = {};
  for (const [name, label] of labels) functions[name] = labelledOperation(name, label, arithmetic);
  return compile(expression, arithmetic, {
    variables: coordinateNames(dimension),
    functions: { ...functions, ...ownFunctions },
  });
}

/** An operation whose faults begin "in LABEL". */
function labelledOperation(name: string, label: string, arithmetic: TaylorArithmetic): Operation {
  let apply: Operation | undefined;
  return (...operands) => {
    apply ??= operation(name, arithmetic);
    try {
      return apply(...operands);
    } catch (fault) {
      if (fault instanceof Undecided || fault instanceof DomainError) fault.message = `in ${label}, ${fault.message}`;
      throw fault;
    }
  };
}
