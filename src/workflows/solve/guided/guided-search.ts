// Fits larger and larger networks to the reference solution in H^1. The sequence of fits does not depend on the goal,
// which only says where it ends, so a smaller goal never gives a worse network.
import type { H1Enclosure } from "../../../certify/h1/enclosed-error.js";
import type { Reference } from "../../../certify/h1/reference.js";
import { randomStream } from "../../../core/random.js";
import { Workspace } from "../../../kernels/linear/workspace.js";
import type { Domain } from "../../../problems/domain.js";
import { columnSizes, type FittingTools, fitCoefficients } from "../linear-fit.js";
import { RidgeKernels } from "../ridge-kernels.js";
import { Frame, MOST_NEURONS, zeroSum } from "../ridge-sum.js";
import type { Obstacle, SearchSettings } from "../search.js";
import { TimeIsUp } from "../time-is-up.js";
import { type GuidedNetwork, stretchedRows, valuesOf } from "./guided-network.js";
import { aimedLayout, evenLayout, type Layout, type LayoutRequest, stretchedLayout } from "./layouts.js";
import { distanceOn, h1Rows, type Samples, samplesOf } from "./samples.js";

export interface GuidedFit extends GuidedNetwork {
  /** The H^1 distance from the reference, on points that the fit did not use. */
  readonly distance: number;
}

interface NestedFit extends GuidedFit {
  /** The distance of the best fit before it. */
  readonly formerDistance?: number;
  readonly unseen?: Samples;
  /** The fit with only the first so many neurons. */
  readonly withFirst?: (count: number) => GuidedNetwork;
}

/** The fits with one kind of layout. */
interface Series {
  readonly name: string;
  readonly layout: (request: LayoutRequest) => Layout;
  readonly rowsPerNeuron: number;
  /** The neurons of its next fit. */
  count: number;
  /** Floating-point operations so far. */
  work: number;
  distance: number;
  /** The factor by which its last fit lowered that distance. */
  gain: number;
  /** That of the fit before. */
  formerGain: number;
}

const FIRST_NEURONS_PER_DIMENSION = 16;
const GROWTH = 1.5;
/** The series that is ahead gets this many times the work of each other. */
const LEADING_SHARE = 3;
/** It gets all the work while its last fit gained this factor, or its last two did on average. */
const QUICK_GAIN = 3.5;
/** Once the reference's bound exceeds the first share of the next fit's expected error, it is refined to the second. */
const REFERENCE_SHARE = { most: 0.15, wanted: 0.01 };
/** A refinement costs more than a small fit, so none is begun on the hope that a fit gains more than this factor. */
const SURE_GAIN = 30;
/** Below this share of the solution's norm a reference is near rounding, and costs far more. */
const COSTLY_TOLERANCE = 5e-11;
/** The share of the time left that one refinement may take. */
const REFERENCE_TIME = 0.2;
/** Below this relative error, fits that gain little over this much work are held up by rounding. */
const ROUNDING = { from: 1e-9, gain: 2, work: 2e9 };

/** The factor by which samples may understate the norm of a function that they resolve. */
const SAMPLING_MARGIN = 1.3;

/** One network counts as better than another only by this factor, since samples misjudge each a little. */
const ORDER_MARGIN = 1.1;

const nextWork = ({ count, rowsPerNeuron }: Series) => 2 * rowsPerNeuron * count * count * (count + 500) + 1e7;

function normOf(reference: Reference): number {
  const [least, greatest] = reference.measures().h1;
  return (least + greatest) / 2;
}

export class GuidedSearch {
  best: NestedFit;
  readonly tools: FittingTools;
  private readonly series: Series[];
  /** About the solution's H^1 norm. */
  private norm: number;
  private referenceIsStuck = false;
  private lastGain = { distance: Infinity, work: 0 };
  /** Per floating-point operation. */
  private millisecondsPerWork = 0;

  private constructor(
    parts: Pick<FittingTools, "kernels" | "workspace">,
    readonly domain: Domain,
    private readonly enclosure: H1Enclosure,
    readonly reference: Reference,
    seed: number,
    private readonly deadline: number,
  ) {
    const checkTime = () => {
      if (performance.now() > this.deadline) throw new TimeIsUp();
    };
    this.tools = { ...parts, frame: new Frame(domain), seed, checkTime };
    this.norm = normOf(reference);
    this.best = { sum: zeroSum(domain.dimension), distance: this.norm };
    const start = {
      count: FIRST_NEURONS_PER_DIMENSION * domain.dimension,
      work: 0,
      distance: this.norm,
      gain: 1,
      formerGain: 1,
    };
    this.series = [
      { ...start, name: "even", layout: evenLayout, rowsPerNeuron: 2.5 },
      { ...start, name: "aimed", layout: aimedLayout, rowsPerNeuron: 4 },
    ];
    if (domain.kind !== "ball" && domain.dimension > 1) {
      const layout = (request: LayoutRequest) => stretchedLayout(domain, request);
      this.series.push({ ...start, name: "stretched", layout, rowsPerNeuron: 3 });
    }
  }

  /** Dispose of it afterwards. */
  static async open(
    domain: Domain,
    enclosure: H1Enclosure,
    reference: Reference,
    { seed, threads }: SearchSettings,
    deadline: number,
  ) {
    const workspace = await Workspace.create(MOST_NEURONS + 1, threads, "least squares");
    // Nearly all of a large fit's work is in its QR factor, so a second set of threads would not repay its start.
    const kernels = await RidgeKernels.create(domain.dimension, 1);
    return new GuidedSearch({ kernels, workspace }, domain, enclosure, reference, seed, deadline);
  }

  /** Records that the best fit is known to be at least so far off, whatever its samples showed. */
  correct(distance: number): void {
    if (distance > this.best.distance) this.best = { ...this.best, distance };
  }

  /**
   * By bisection, the fit with about the fewest of the best one's neurons that is still within this distance. A count is
   * taken only if its distance lies clearly between those on either side. So the fits that any two distances lead to are
   * the same, or else in the right order by a margin.
   */
  simplestWithin(mostDistance: number): GuidedFit {
    const { unseen, withFirst, formerDistance = Infinity } = this.best;
    let found: GuidedFit = this.best;
    if (!unseen || !withFirst) return found;
    let tooFew = 0;
    let tooFar = formerDistance;
    let enough = found.sum.coefficients.length;
    // A network that is 2% larger than the simplest is simple enough.
    while (enough - tooFew > Math.max(1, enough / 50)) {
      const count = Math.floor((tooFew + enough) / 2);
      const network = withFirst(count);
      const distance = this.distanceOf(network, unseen);
      if (distance < ORDER_MARGIN * found.distance) {
        enough = count;
      } else if (ORDER_MARGIN * distance > tooFar) {
        tooFew = count;
      } else if (distance > mostDistance) {
        tooFew = count;
        tooFar = distance;
      } else {
        enough = count;
        found = { ...network, distance };
      }
    }
    return found;
  }

  /**
   * Fits until the best network and the reference together are within the goal, or returns what stood in the way.
   * It begins no fit that is expected to end after the time `pause`.
   */
  improve(goal: number, pause: number, onFit: (best: GuidedFit) => void): Obstacle | undefined {
    try {
      while (this.best.distance + this.reference.bound.h1 > goal) {
        const obstacle = this.stall();
        if (obstacle) return obstacle;
        const open = this.series.filter(({ count }) => count < Infinity);
        if (open.length === 0) return "slow-convergence";
        const series = this.whoseTurn(open);
        if (performance.now() + this.millisecondsPerWork * nextWork(series) > pause) return "time-budget";
        this.step(series);
        onFit(this.best);
      }
      return undefined;
    } catch (error) {
      if (error instanceof TimeIsUp) return "time-budget";
      throw error;
    }
  }

  private get work(): number {
    return this.series.reduce((sum, { work }) => sum + work, 0);
  }

  get isNearRounding(): boolean {
    return this.best.distance <= ROUNDING.from * this.norm * (1 + this.tools.frame.remoteness);
  }

  private stall(): Obstacle | undefined {
    const { best, reference, lastGain, isNearRounding } = this;
    const gainsLittle = this.work > 4 * lastGain.work + ROUNDING.work;
    if (isNearRounding && gainsLittle) return "rounding";
    // A closer fit to a reference that is itself far off would not lower the bound.
    if (!this.referenceIsStuck || 4 * best.distance > reference.bound.h1) return undefined;
    if (reference.lackedTime) return "time-budget";
    return isNearRounding ? "rounding" : "slow-convergence";
  }

  private whoseTurn(eligible: readonly Series[]): Series {
    const leader = this.series.reduce((a, b) => (b.distance < a.distance ? b : a));
    const isQuick = leader.gain >= QUICK_GAIN || leader.gain * leader.formerGain >= QUICK_GAIN ** 2;
    if (isQuick && eligible.includes(leader)) return leader;
    const claim = (series: Series) => (series.work + nextWork(series)) / (series === leader ? LEADING_SHARE : 1);
    return eligible.reduce((a, b) => (claim(b) < claim(a) ? b : a));
  }

  private refineReference({ distance, gain }: Series): void {
    const needed = (REFERENCE_SHARE.most * distance) / Math.min(gain, SURE_GAIN);
    if (this.referenceIsStuck || this.reference.bound.h1 <= needed) return;
    const wanted = (REFERENCE_SHARE.wanted * distance) / gain;
    const tolerance = Math.max(wanted, Math.min(needed / 4, COSTLY_TOLERANCE * this.norm));
    const maxSeconds = (REFERENCE_TIME * (this.deadline - performance.now())) / 1000;
    this.enclosure.reference({ tolerance, maxSeconds });
    this.norm = normOf(this.reference);
    this.referenceIsStuck = this.reference.bound.h1 > needed;
  }

  private distanceOf(network: GuidedNetwork, samples: Samples): number {
    // The network is taken to miss whatever part of the solution the samples clearly miss.
    const unseenNorm = this.norm - this.reference.bound.h1 - SAMPLING_MARGIN * samples.norm;
    return Math.max(unseenNorm, distanceOn(samples, valuesOf(this.tools.kernels, network, samples.points)));
  }

  private fit({ name, layout, count, rowsPerNeuron }: Series, error: number): NestedFit & { unseen: Samples } {
    const { domain, reference, tools } = this;
    const stream = randomStream(tools.seed, `${name}/${count}`);
    const relativeError = error / this.norm || 0;
    const { neurons, ridgeFactor, rule, stretch } = layout({ domain, reference, count, error, relativeError, stream });
    const rows = stretchedRows(h1Rows(samplesOf(reference, rule(rowsPerNeuron * count, stream)), stream), stretch);
    // The ridge charges each coefficient for the rounding that it will bring.
    const noise = ridgeFactor * (Number.EPSILON / 2) * (Math.sqrt(count) + tools.frame.remoteness);
    const ridge = columnSizes(rows, neurons).map((size) => noise * size);
    const solutions = fitCoefficients(tools, rows, neurons, ridge);
    const withFirst = (first: number) => ({ sum: { neurons, coefficients: solutions.minimiser(first) }, stretch });
    const unseen = samplesOf(reference, rule(1.3 * rowsPerNeuron * count + 200, stream));
    const network = withFirst(count);
    return { ...network, distance: this.distanceOf(network, unseen), unseen, withFirst };
  }

  private step(series: Series): void {
    this.refineReference(series);
    const started = performance.now();
    const fit = this.fit(series, series.distance / series.gain);
    // Small fits are mostly overhead, so the largest so far is the guide.
    if (series.count >= Math.max(...this.series.map(({ count }) => count).filter(Number.isFinite))) {
      this.millisecondsPerWork = (performance.now() - started) / nextWork(series);
    }
    series.work += nextWork(series);
    series.formerGain = series.gain;
    series.gain = Math.max(1, Math.min(1e4, series.distance / fit.distance || 1));
    series.distance = Math.min(this.norm, fit.distance);
    series.count = series.count === MOST_NEURONS ? Infinity : Math.min(MOST_NEURONS, Math.ceil(GROWTH * series.count));
    // The best fit's own samples may have missed what these see.
    if (fit.distance >= this.best.distance) this.correct(this.distanceOf(this.best, fit.unseen));
    if (ORDER_MARGIN * fit.distance < this.best.distance) this.best = { ...fit, formerDistance: this.best.distance };
    if (ROUNDING.gain * fit.distance < this.lastGain.distance)
      this.lastGain = { distance: fit.distance, work: this.work };
  }

  dispose(): void {
    this.tools.kernels.dispose();
    this.tools.workspace.dispose();
  }
}
