// One cell of a model's mesh: what is known of the function there, and the best polynomial so far.
import { Axis } from "../polynomials/axis.js";
import type { Box } from "../polynomials/cells.js";
import { normOf } from "../polynomials/norms.js";
import { PiecewisePolynomial } from "../polynomials/piecewise-polynomial.js";
import { EnclosedTensor } from "../polynomials/tensor.js";
import { affineModel, type CellModel, constantModel, UNBOUNDED } from "./cell-model.js";
import { EllipseSearch } from "./ellipse-search.js";
import { fitPolynomial } from "./fit.js";
import { interpolationErrors, slopeGain, volumeOf } from "./interpolation-error.js";
import { meanModel, poincareConstant } from "./mean-model.js";
import type { Enclosure } from "./modelled-function.js";
import { valuesOnGrid } from "./node-values.js";
import type { Subject } from "./subject.js";

/** How a cell's allowed error is shared out. */
const TAILS_SHARE = 0.6;
const DROPPED_DEGREES_SHARE = 0.2;
const NODE_VALUES_SHARE = 0.2;

/** With so few nodes, a better ellipse would not repay its cost. */
const FEW_NODES = 4;

/** A load's mean can be enclosed to about this share of its range. */
const MEAN_RESOLUTION = 1 / 64;

function intersection(known: Enclosure, found: Enclosure): Enclosure {
  return [Math.max(known[0], found[0]), Math.min(known[1], found[1])];
}

export class Cell {
  private readonly ellipses: readonly EllipseSearch[];
  private range: Enclosure;
  private slopes: readonly Enclosure[];
  private hasOwnRanges = false;
  private best: CellModel;

  /** It starts from what is known of `whole`, a cell that contains it. */
  constructor(
    private readonly subject: Subject,
    readonly box: Box,
    whole?: Cell,
  ) {
    this.ellipses = subject.searchStarts.map(
      (start, axis) =>
        new EllipseSearch(
          (rho) => this.subject.boundsOn(this.box).ellipseBound(axis, rho),
          start,
          whole?.ellipses[axis],
        ),
    );
    this.range = whole?.range ?? UNBOUNDED;
    this.slopes = whole?.slopes ?? box.map(() => UNBOUNDED);
    this.best = this.modelFromRanges();
    if (!whole) this.findRanges();
  }

  get model(): CellModel {
    return this.best;
  }

  get error(): number {
    return this.errorOf(this.best);
  }

  /** Whether some side has been found to have no ellipse at all. */
  get isRough(): boolean {
    return this.ellipses.some((search) => search.hasFailed);
  }

  part(box: Box): Cell {
    return new Cell(this.subject, box, this);
  }

  /** Whether the error cannot be brought down to `allowed` unless this side is halved. */
  needsHalving(axis: number, allowed: number): boolean {
    if (this.error <= allowed) return false;
    const { mostNodesPerSide, isLoad } = this.subject;
    this.ellipses[axis].improve(this.allowedTail(allowed), mostNodesPerSide);
    if (this.nodesNeeded(axis, allowed) <= mostNodesPerSide && !this.mayHideJump()) return false;
    this.findRanges();
    const gainOfMean = isLoad && !this.best.asLoad ? Math.min(1, poincareConstant(this.box) + MEAN_RESOLUTION) : 1;
    return this.error * gainOfMean > allowed;
  }

  /** By the bounds known so far. */
  nodesNeeded(axis: number, allowed: number): number {
    return this.ellipses[axis].nodesNeeded(this.allowedTail(allowed));
  }

  /** Narrows the inherited ranges to the cell's own. */
  findRanges(): void {
    if (this.hasOwnRanges) return;
    this.hasOwnRanges = true;
    const bounds = this.subject.boundsOn(this.box);
    this.range = intersection(this.range, bounds.range());
    if (this.subject.norm === "h1")
      this.slopes = bounds.slopes().map((slope, axis) => intersection(this.slopes[axis], slope));
    this.offer(this.modelFromRanges());
  }

  /** Tries to bring the error down to `allowed`, with at most `mostNodes` along each side. */
  fit(allowed: number, mostNodes: number, deadline: number): void {
    if (this.error <= allowed) return;
    const isAnalytic =
      !this.isRough &&
      this.ellipses.every((search, axis) => {
        search.improve(this.allowedTail(allowed), FEW_NODES);
        return this.nodesNeeded(axis, allowed) < Infinity;
      });
    if (isAnalytic && !this.mayHideJump()) this.interpolate(allowed, mostNodes, deadline);
    if (this.error > allowed) this.findRanges();
  }

  /** For a load whose error is still above `allowed`. The mean is enclosed by ranges on up to `mostParts` parts. */
  fitMean(allowed: number, mostParts: number): void {
    const byRange = this.modelFromRanges().l2;
    const couldHelp = byRange < Infinity && byRange * poincareConstant(this.box) < this.error;
    if (couldHelp && this.box.length > 0)
      this.offer(meanModel(this.subject.f, this.box, this.range, allowed, mostParts));
  }

  /** Analytic cells can meet in a jump. Finite slopes on each closed cell rule that out, as an H^1 model must. */
  private mayHideJump(): boolean {
    const isLipschitz = () => this.slopes.flat().every(Number.isFinite);
    if (this.subject.norm === "l2" || isLipschitz()) return false;
    this.findRanges();
    return !isLipschitz();
  }

  private interpolate(allowed: number, mostNodes: number, deadline: number): void {
    const { box } = this;
    const ample = box.map((_, axis) => Math.min(mostNodes, this.nodesNeeded(axis, allowed)));
    // Those counts allow for the slopes of the highest degree there could be. Lower degrees leave more for the tails.
    const allowedTail = this.allowedTail(allowed, ample);
    const nodeCounts = ample.map((count, axis) => Math.min(count, this.ellipses[axis].nodesNeeded(allowedTail)));
    const tails = this.ellipses.map((search, axis) => search.tail(nodeCounts[axis]));
    const leastError = interpolationErrors(box, nodeCounts, tails, 0)[this.subject.norm];
    if (leastError >= this.error) return;

    const allowedMiss = this.pointwise(Math.max(allowed, leastError), nodeCounts);
    const rules = box.map((side, axis) => new Axis(side, [nodeCounts[axis]]));
    const values = valuesOnGrid(this.subject.f, rules, NODE_VALUES_SHARE * allowedMiss, deadline);
    if (!values) return;
    const { shape, coefficients } = fitPolynomial(values.midpoints, nodeCounts, DROPPED_DEGREES_SHARE * allowedMiss);

    const axes = box.map((side, axis) => new Axis(side, [shape[axis]]));
    const fitted = new PiecewisePolynomial(axes, new EnclosedTensor(shape, coefficients)).valuesOn(rules);
    const [, miss] = normOf(values.minus(fitted), rules);
    this.offer({ shape, coefficients, ...interpolationErrors(box, nodeCounts, tails, miss) });
  }

  /** The root mean square at the nodes that would lead to this error. */
  private pointwise(error: number, nodeCounts: readonly number[]): number {
    const gain = this.subject.norm === "h1" ? slopeGain(this.box, nodeCounts) : 1;
    return error / (gain * Math.sqrt(volumeOf(this.box)));
  }

  private allowedTail(allowed: number, mostNodes = this.box.map(() => this.subject.mostNodesPerSide)): number {
    return Math.max(Number.MIN_VALUE, this.pointwise(TAILS_SHARE * allowed, mostNodes) / (2 * this.box.length));
  }

  private modelFromRanges(): CellModel {
    return this.subject.norm === "h1"
      ? affineModel(this.box, this.range, this.slopes)
      : constantModel(this.box, this.range);
  }

  private errorOf(model: CellModel): number {
    return model.asLoad ? model.asLoad.meanError + model.asLoad.oscillation : model[this.subject.norm];
  }

  private offer(model: CellModel): void {
    const error = this.errorOf(model);
    if (error < this.error || (error === this.error && model.l2 < this.best.l2)) this.best = model;
  }
}
