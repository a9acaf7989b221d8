// What an operator is, and how it reads its inputs and attributes.
import { quote } from "../../../core/input-error.js";
import { FLOAT32, numbersIn } from "../elements.js";
import { ModelFault } from "../faults.js";
import { type Budget, checkRank } from "../limits.js";
import type { Message } from "../message.js";
import { ATTRIBUTE, NODE } from "../schema.js";
import type { StoredTensors } from "../stored-tensors.js";
import { ANY_ROWS, type Tensor, type Tensors, type Value } from "../tensor.js";
import { isConstant, ROW_COUNT, type Term, type TermBuilder } from "../terms.js";

export interface Tools {
  readonly budget: Budget;
  readonly stored: StoredTensors;
  readonly tensors: Tensors;
  readonly terms: TermBuilder;
}

/** Unless it says otherwise, a result holds integers if the operator's first input does. */
export type Result = Tensor & { readonly isInteger?: boolean };

export interface Operator {
  readonly mostInputs: number;
  /** Those of every operator set. Any other is refused, since it would change the meaning. */
  readonly attributes?: readonly string[];
  run(call: Call, tools: Tools): Result | Result[];
}

export type Operators = Readonly<Record<string, Operator>>;

export function wholeNumberOf(term: Term): number {
  if (isConstant(term) && Number.isInteger(term)) return term;
  throw new ModelFault("it needs whole numbers that depend on neither the point nor the size of the batch");
}

/** One node of the graph, with the values of its inputs. */
export class Call {
  private readonly attributes: Map<string, Message>;
  readonly outputCount: number;

  constructor(
    node: Message,
    operator: Operator,
    private readonly given: readonly (Value | undefined)[],
  ) {
    this.attributes = new Map(
      node.messages(NODE.attributes).map((attribute) => [attribute.text(ATTRIBUTE.name), attribute]),
    );
    this.outputCount = node.count(NODE.outputs);
    const unknown = [...this.attributes.keys()].find((name) => !operator.attributes?.includes(name));
    if (unknown !== undefined) throw new ModelFault(`its attribute ${quote(unknown)} is not one that ritzbound reads`);
    if (given.length > operator.mostInputs) throw new ModelFault(`it has ${given.length} inputs, which is too many`);
  }

  optionalInput(position: number): Value | undefined {
    return this.given[position];
  }

  input(position: number): Value {
    const value = this.given[position];
    if (!value) throw new ModelFault(`its input ${position + 1} is missing`);
    return value;
  }

  /** All the inputs, of which there must be one at least. */
  inputs(): Value[] {
    return Array.from({ length: Math.max(1, this.given.length) }, (_, position) => this.input(position));
  }

  attribute(name: string): Message | undefined {
    return this.attributes.get(name);
  }

  /** Without a default, the attribute is required. */
  integer(name: string, usual?: number): number {
    const attribute = this.attribute(name);
    // A writer may leave a zero out.
    const value = attribute ? (attribute.integer(ATTRIBUTE.integer) ?? 0) : usual;
    if (value === undefined) throw new ModelFault(`its attribute ${name} is missing`);
    return value;
  }

  /** An attribute is a float32, and so is its default. */
  float(name: string, usual: number): number {
    return this.attribute(name) ? (this.floats(name, ATTRIBUTE.float).at(-1) ?? 0) : Math.fround(usual);
  }

  floats(name: string, field = ATTRIBUTE.floats): number[] {
    const floats = numbersIn(this.attribute(name)?.joinedBytes(field) ?? new Uint8Array(), FLOAT32);
    if (!floats.every(Number.isFinite)) throw new ModelFault(`its attribute ${name} is NaN or an infinity`);
    return floats;
  }

  /** A list that earlier operator sets give as an attribute, and later ones as the input at this position. */
  integers(name: string, position?: number): number[] | undefined {
    const input = position === undefined ? undefined : this.given[position];
    return input ? input.entries.map(wholeNumberOf) : this.attribute(name)?.integers(ATTRIBUTE.integers);
  }

  requiredIntegers(name: string, position: number): number[] {
    const list = this.integers(name, position);
    if (!list) throw new ModelFault(`its list of ${name} is missing`);
    return list;
  }

  /** An input that lists sizes, among which may be that of the batch. */
  sizes(position: number): number[] {
    checkRank(this.input(position).entries.length);
    return this.input(position).entries.map((term) => {
      if (term === ANY_ROWS) throw new ModelFault(`an axis of size ${ANY_ROWS} is too long`);
      return term === ROW_COUNT ? ANY_ROWS : wholeNumberOf(term);
    });
  }
}
