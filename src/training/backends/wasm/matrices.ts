// The matrix operations that sweeps through a network are made of. Each is a small routine, written once for each
// shape: code does not grow with the width, and V8 optimises a routine as soon as it has been called often.
import {
  call,
  type Int,
  loop,
  minus,
  type Pair,
  plus,
  type Routine,
  routine,
  variable,
} from "../../../kernels/wasm/assembler.js";
import { mulAdd } from "../../../kernels/wasm/pairs.js";
import { addRowProducts, addRowSums, type Cell, multiply, type Row, rowAt } from "../../../kernels/wasm/tiles.js";
import { ruleOf } from "./activations.js";
import type { LayerLayout, LayerTape, Layout } from "./layout.js";

/** Named addresses. A routine gets them as parameters. */
type Places<Name extends string> = Record<Name, Int>;

/** What a product does with each entry. `name` must tell different code apart. */
export interface Finish<Name extends string> {
  name: string;
  places: Places<Name>;
  write(sum: Pair, cell: Cell, places: Places<Name>): void;
}

export const storeIn = (out: Int): Finish<"out"> => ({
  name: "store",
  places: { out },
  write: (sum, cell, at) => cell.store(at.out, sum),
});

/** Adds each entry, times the number at `scale`, to a matrix. */
export const addScaledTo = (out: Int, scale: Int): Finish<"out" | "scale"> => ({
  name: "add scaled",
  places: { out, scale },
  write: (sum, cell, at) => cell.store(at.out, mulAdd(cell.ofRow(at.scale, 0), sum, cell.load(at.out))),
});

/** Operations on the first `span` bytes of rows that are `stride` apart. `written` holds the module's routines. */
export function matrices(written: Map<string, Routine>, { stride, toMirror }: Layout, span: Int) {
  function invoke<Name extends string>(
    key: string,
    places: Places<Name>,
    write: (at: Places<Name>, span: Int) => void,
  ) {
    const names = Object.keys(places) as Name[];
    const fullKey = `${key}/${names}`;
    const body = (length: Int, ...values: Int[]) =>
      write(Object.fromEntries(names.map((name, index) => [name, values[index]])) as Places<Name>, length);
    const callee = written.get(fullKey) ?? routine(body, names.length + 1);
    written.set(fullKey, callee);
    call(callee, span, ...names.map((name) => places[name]));
  }

  function product<Name extends string>(
    layer: LayerLayout,
    form: "affine" | "linear" | "transposed",
    subnetwork: Int,
    right: Int,
    finish: Finish<Name>,
  ): void {
    const { width, inputs } = layer;
    if (form === "transposed" && layer.mirrored) {
      product({ ...layer, width: inputs, inputs: width }, "linear", plus(subnetwork, toMirror), right, finish);
      return;
    }
    const places = { weights: plus(subnetwork, layer.weights), right, ...finish.places };
    invoke<Name | "weights" | "right">(`${form} ${width} ${inputs} ${finish.name}`, places, (at, span) =>
      multiply({
        ...(form === "transposed"
          ? { rows: inputs, inner: width, left: { at: at.weights, rowStep: 8, innerStep: 8 * inputs } }
          : { rows: width, inner: inputs, left: { at: at.weights, rowStep: 8 * inputs, innerStep: 8 } }),
        bias: form === "affine" ? plus(at.weights, 8 * width * inputs) : undefined,
        right: at.right,
        stride,
        span,
        finish: (sum, cell) => finish.write(sum, cell, at),
      }),
    );
  }

  /** Visits every row of a matrix of this height. */
  function rowwise<Name extends string>(
    name: string,
    rows: number,
    places: Places<Name>,
    write: (row: Row, at: Places<Name>) => void,
  ): void {
    invoke(`${name} ${rows}`, places, (at, span) => loop(0, rows, 1, (row) => write(rowAt(row, stride, span), at)));
  }

  /** Visits every quad of a matrix of this height, `quads` of them in each turn of the loop. */
  function entrywise<Name extends string>(
    name: string,
    { rows, quads }: { rows: number; quads: number },
    places: Places<Name>,
    write: (cell: Cell, at: Places<Name>) => void,
  ): void {
    rowwise(name, rows, places, (row, at) => row.eachCell(quads, (cell) => write(cell, at)));
  }

  return {
    product,
    rowwise,
    entrywise,

    /** Writes the layer's output for these inputs, and what its derivatives need, on the tape. */
    applyLayer(layer: LayerLayout, subnetwork: Int, inputs: Int, tape: Int, places: LayerTape): void {
      const rule = ruleOf(layer.activation);
      const at = { saved: plus(tape, places.saved), value: plus(tape, places.value) };
      const activate = (z: Pair, cell: Cell, { saved, value }: typeof at) => {
        const kept = variable(rule.saved(z));
        cell.store(saved, kept);
        if (rule.value) cell.store(value, rule.value(kept));
      };
      if (layer.activation === "tanh") {
        // Its constants need the registers that a product's sums would hold.
        product(layer, "affine", subnetwork, inputs, storeIn(at.saved));
        entrywise("tanh", { rows: layer.width, quads: 1 }, { saved: at.saved }, (cell, { saved }) =>
          activate(cell.load(saved), cell, { saved, value: saved }),
        );
      } else product(layer, "affine", subnetwork, inputs, { name: layer.activation, places: at, write: activate });
    },

    /** Adds outputs * transpose(inputs) to the gradient of the layer's weights, summed over a stack of such products. */
    addWeightGradient(layer: LayerLayout, gradient: Int, outputs: Int[], inputs: Int[], layers = outputs.length): void {
      const [left, nextLeft = left] = outputs;
      const [right, nextRight = right] = inputs;
      const places = { left, right, nextLeft, nextRight, out: plus(gradient, layer.weights) };
      invoke(`weight gradient ${layer.width} ${layer.inputs} ${layers}`, places, (at, span) =>
        addRowProducts({
          left: { at: at.left, rows: layer.width, layerStep: variable(minus(at.nextLeft, at.left)) },
          right: { at: at.right, rows: layer.inputs, layerStep: variable(minus(at.nextRight, at.right)) },
          layers,
          stride,
          span,
          out: { at: at.out, rowStep: 8 * layer.inputs },
        }),
      );
    },

    addRowSums(matrix: Int, rows: number, out: Int, step = 8): void {
      invoke(`row sums ${rows} ${step}`, { matrix, out }, (at, span) =>
        addRowSums(at.matrix, rows, stride, span, at.out, step),
      );
    },
  };
}

export type Matrices = ReturnType<typeof matrices>;

/** The addresses that a sweep through one sub-network, over one block of points, works on. */
export type SweepAddresses = Places<
  "points" | "subnetwork" | "coefficient" | "tape" | "field" | "scratch" | "gradient"
> & {
  /** Not 0 if grad u is used. */
  wantsGradient: Int;
};
