// Sweeps for losses in Laplace u. Each layer carries d + 2 matrices, its channels: the value, the d partial
// derivatives and the Laplacian. With a = s(z), the chain rule gives a_j = s' z_j and
// Laplace a = s' Laplace z + s'' sum of z_j^2. In the first layer z_j is a column of weights and Laplace z = 0.
// The last hidden layer's a_j serve grad u alone, so they are left out where that is not wanted.
import { upTo } from "../../../core/arrays.js";
import { type Int, loop, type Pair, plus, times, variable, when } from "../../../kernels/wasm/assembler.js";
import { add, constant, mul, mulAdd, quadSum } from "../../../kernels/wasm/pairs.js";
import type { Cell, Row } from "../../../kernels/wasm/tiles.js";
import { ruleOf } from "./activations.js";
import { channelBytes, type Layout } from "./layout.js";
import { addScaledTo, type Matrices, type SweepAddresses, storeIn } from "./matrices.js";

const MOST_UNROLLED = 4;

function eachAxis({ dimension }: Layout, visit: (j: Int) => void): void {
  if (dimension <= MOST_UNROLLED) upTo(dimension).forEach(visit);
  else loop(0, dimension, 1, visit);
}

/** What the chain rule and its reverse need, at each cell of one row of a layer. */
function chainRule(
  layout: Layout,
  index: number,
  row: Row,
  { saved, derivatives }: Record<"saved" | "derivatives", Int>,
) {
  const { dimension, stride } = layout;
  const { width, activation } = layout.hidden[index];
  const { timesSlope, curved } = ruleOf(activation);
  const weightOf = (j: Int) => variable(row.entry(derivatives, 8 * dimension, times(j, 8)));
  const squares = index === 0 ? variable(constant(0)) : quadSum();
  const addSquare = (partial: Pair) => squares.set(mulAdd(partial, partial, squares));
  if (index === 0) eachAxis(layout, (j) => addSquare(weightOf(j)));

  return (cell: Cell) => {
    const kept = variable(cell.load(saved));
    const inChannel = (channel: Int) => cell.shifted(times(channel, channelBytes(width, stride)));
    return {
      slope: variable(timesSlope(kept, constant(1))),
      second: curved && variable(curved.second(kept)),
      third: () => curved?.third?.(kept),
      /** The sum of z_j^2, once `eachPartial` has run. */
      squares,
      laplacianOfZ: index > 0 ? inChannel(dimension).load(derivatives) : undefined,
      /** This cell in the channel of that number. */
      inChannel,
      /** Visits z_j and the number of its channel. */
      eachPartial(visit?: (partial: Pair, channel: Int) => void) {
        if (index === 0) {
          if (visit) eachAxis(layout, (j) => visit(weightOf(j), plus(j, 1)));
          return;
        }
        squares.set(constant(0));
        eachAxis(layout, (j) => {
          const partial = variable(inChannel(j).load(derivatives));
          addSquare(partial);
          visit?.(partial, plus(j, 1));
        });
      },
    };
  };
}

function stagesOf({ hidden, tapes, scratch }: Layout, at: SweepAddresses) {
  return hidden.map((layer, index) => {
    const tape = tapes[2].layers[index];
    const top = index === hidden.length - 1;
    return {
      layer,
      index,
      top,
      tape,
      name: `${layer.activation} ${index > 0}`,
      value: plus(at.tape, tape.value),
      saved: plus(at.tape, tape.saved),
      derivatives: index > 0 ? plus(at.tape, tape.derivatives) : plus(at.subnetwork, layer.weights),
      errors: plus(at.scratch, scratch.work[index % 2]),
      /** Writes code for the case that the a_j are used and, if that can happen, for the case that they are not. */
      withOrWithoutPartials(write: (partials: boolean) => void) {
        const withPartials = () => write(true);
        const withoutPartials = () => write(false);
        if (top) when(at.wantsGradient, withPartials, withoutPartials);
        else withPartials();
      },
    };
  });
}

type Stage = ReturnType<typeof stagesOf>[number];

const channelOf = ({ stride }: Layout, matrices: Int, rows: number, index: Int) =>
  plus(matrices, times(index, channelBytes(rows, stride)));

/** Makes the channels of a from those of z. */
function forwardChain(layout: Layout, operations: Matrices, stage: Stage, partials: boolean): void {
  const { layer, index, name, value, saved, derivatives } = stage;
  operations.rowwise(`chain ${name} ${partials}`, layer.width, { value, saved, derivatives }, (row, at) => {
    const chainAt = chainRule(layout, index, row, at);
    row.eachCell(1, (cell) => {
      const { slope, second, squares, laplacianOfZ, inChannel, eachPartial } = chainAt(cell);
      eachPartial(partials ? (partial, channel) => inChannel(channel).store(at.value, mul(slope, partial)) : undefined);
      const curvatureTerm = second ? mul(second, squares) : constant(0);
      inChannel(layout.dimension + 1).store(
        at.value,
        laplacianOfZ ? mulAdd(slope, laplacianOfZ, curvatureTerm) : curvatureTerm,
      );
    });
  });
}

/** Fills the tape, and adds c phi, c Laplace phi and (if it is wanted) c grad phi to the field. */
function forward(layout: Layout, operations: Matrices, at: SweepAddresses): void {
  const { dimension, output } = layout;
  let inputs = at.points;
  for (const stage of stagesOf(layout, at)) {
    const { layer, index, tape, derivatives } = stage;
    operations.applyLayer(layer, at.subnetwork, inputs, at.tape, tape);
    loop(0, index > 0 ? dimension + 1 : 0, 1, (j) => {
      const out = storeIn(channelOf(layout, derivatives, layer.width, j));
      operations.product(layer, "linear", at.subnetwork, channelOf(layout, inputs, layer.inputs, plus(j, 1)), out);
    });
    stage.withOrWithoutPartials((partials) => forwardChain(layout, operations, stage, partials));
    inputs = stage.value;
  }
  operations.product(output, "affine", at.subnetwork, inputs, addScaledTo(at.field, at.coefficient));
  const addChannel = (j: Int) => {
    const out = addScaledTo(channelOf(layout, at.field, 1, j), at.coefficient);
    operations.product(output, "linear", at.subnetwork, channelOf(layout, inputs, output.inputs, j), out);
  };
  when(at.wantsGradient, () => loop(1, dimension + 1, 1, addChannel));
  addChannel(dimension + 1);
}

/**
 * Turns the adjoints of a's channels into those of z's, and adds up the gradient of the biases.
 * The output layer has one row, so in the top layer its product and its gradient are taken on the way.
 */
function reverseChain(
  layout: Layout,
  operations: Matrices,
  sweep: SweepAddresses,
  stage: Stage,
  partials: boolean,
): void {
  const { dimension, stride, output, scratch } = layout;
  const { layer, index, top, name, value, saved, derivatives, errors } = stage;
  const adjoint = plus(sweep.scratch, scratch.adjoint);
  const layerGradient = plus(sweep.gradient, layer.weights);
  const places = {
    errors,
    value,
    saved,
    derivatives,
    adjoint,
    layerGradient,
    outputWeights: plus(sweep.subnetwork, output.weights),
    outputGradient: plus(sweep.gradient, output.weights),
  };
  operations.rowwise(`reverse ${name} ${top} ${partials} ${layer.inputs}`, layer.width, places, (row, at) => {
    const chainAt = chainRule(layout, index, row, at);
    const weight = top && variable(row.entry(at.outputWeights));
    // Sums over the row. Here `ofX` is the adjoint of X.
    const ofBias = quadSum();
    const ofOutputWeight = quadSum();
    const partialFactorSum = quadSum();
    row.eachCell(1, (cell) => {
      const { slope, second, third, squares, laplacianOfZ, inChannel, eachPartial } = chainAt(cell);
      function adjointOf(channel: Int): Pair {
        if (!weight) return variable(inChannel(channel).load(at.errors));
        const ofField = variable(cell.inColumn(at.adjoint, times(channel, stride)));
        ofOutputWeight.set(mulAdd(ofField, inChannel(channel).load(at.value), ofOutputWeight));
        return variable(mul(weight, ofField));
      }
      const ofLaplacian = adjointOf(dimension + 1);
      // Through Laplace a, the adjoint of z_j gains this multiple of z_j.
      const partialFactor = variable(second ? mul(add(second, second), ofLaplacian) : constant(0));
      const ofSlope = laplacianOfZ ? variable(mul(ofLaplacian, laplacianOfZ)) : quadSum();
      const reversePartial = (partial: Pair, channel: Int) => {
        if (!partials) return inChannel(channel).store(at.errors, mul(partialFactor, partial));
        const ofPartial = adjointOf(channel);
        ofSlope.set(mulAdd(ofPartial, partial, ofSlope));
        const throughSlope = mul(slope, ofPartial);
        inChannel(channel).store(at.errors, index > 0 ? mulAdd(partialFactor, partial, throughSlope) : throughSlope);
      };
      eachPartial(partials || index > 0 ? reversePartial : undefined);
      if (index > 0) inChannel(dimension + 1).store(at.errors, mul(slope, ofLaplacian));
      else partialFactorSum.set(add(partialFactorSum, partialFactor));
      const error = variable(mul(slope, adjointOf(0)));
      if (second && (partials || index > 0)) error.set(mulAdd(second, ofSlope, error));
      const thirdDerivative = third();
      if (thirdDerivative) error.set(mulAdd(thirdDerivative, mul(ofLaplacian, squares), error));
      cell.store(at.errors, error);
      ofBias.set(add(ofBias, error));
    });
    row.addLanes(ofBias, plus(at.layerGradient, layer.biases - layer.weights));
    if (top) row.addLanes(ofOutputWeight, at.outputGradient);
    if (index > 0) return;
    // Here z_j is the same at all points, so it comes out of their sum.
    loop(0, 8 * dimension, 8, (column) => {
      const share = mul(partialFactorSum, variable(row.entry(at.derivatives, 8 * dimension, column)));
      row.addLanes(share, plus(at.layerGradient, column), 8 * dimension);
    });
  });
  if (index > 0 || !partials) return;
  loop(0, dimension, 1, (j) => {
    const ofColumn = channelOf(layout, errors, layer.width, plus(j, 1));
    operations.addRowSums(ofColumn, layer.width, plus(layerGradient, times(j, 8)), 8 * dimension);
  });
}

/** Adds the derivative, in the sub-network's parameters, of the adjoint's product with phi's channels. */
function backward(layout: Layout, operations: Matrices, at: SweepAddresses): void {
  const channels = layout.dimension + 2;
  const stack = (matrices: Int, rows: number) => [matrices, channelOf(layout, matrices, rows, 1)];
  const stages = stagesOf(layout, at);
  operations.addRowSums(plus(at.scratch, layout.scratch.adjoint), 1, plus(at.gradient, layout.output.biases));
  for (const stage of stages.toReversed()) {
    const { layer, index, errors } = stage;
    stage.withOrWithoutPartials((partials) => reverseChain(layout, operations, at, stage, partials));
    if (index === 0) break;
    const below = stages[index - 1];
    operations.addWeightGradient(
      layer,
      at.gradient,
      stack(errors, layer.width),
      stack(below.value, layer.inputs),
      channels,
    );
    loop(0, channels, 1, (j) => {
      const out = storeIn(channelOf(layout, below.errors, layer.inputs, j));
      operations.product(layer, "transposed", at.subnetwork, channelOf(layout, errors, layer.width, j), out);
    });
  }
  operations.addWeightGradient(stages[0].layer, at.gradient, [stages[0].errors], [at.points]);
}

export const laplacianSweeps = { forward, backward };
