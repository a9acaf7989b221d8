// Holds what every start of one problem shares: the reference, the rules with the data on them, and the kernels.
import { leastReaction } from "../../certify/problem/reaction.js";
import { encloseMaximum } from "../../certify/search/range.js";
import { sumOf } from "../../core/arrays.js";
import { Workspace } from "../../kernels/linear/workspace.js";
import type { EllipticProblem, Problem } from "../../problems/problem.js";
import { isNeumann, otherKindOf } from "../plan/conditions.js";
import type { Setting } from "./constants.js";
import { dataMesh } from "./data-mesh.js";
import { LeadingDirections, MOST_DIRECTIONS } from "./leading-directions.js";
import { NoPlan } from "./no-plan.js";
import { type Nodes, nodesOn } from "./nodes.js";
import { MOST_SUBNETWORKS } from "./options.js";
import { Population } from "./population.js";
import { openReference, type PlanReference } from "./reference.js";
import type { Spectrum } from "./rows.js";
import { type RuleLadder, ruleLadder } from "./rules.js";
import { stepSizeOf } from "./sizes.js";
import { architectureOf, parametersOf, type Start, SubnetworkEvaluator } from "./start.js";

/** The numbers that the features on one rule may take, which is 240 MB. */
const MOST_ENTRIES = 3e7;
/** A rule with fewer values and derivatives than this for each sub-network could be fitted without the solution being. */
const ENTRIES_PER_SUBNETWORK = 10;
/** The reference's error in energy, as a share of the root of eps: what is aimed at, and the most that leaves room. */
const REFERENCE_SHARE = 0.005;
const MOST_REFERENCE_SHARE = 0.25;
/** Two rules of Sobol points can agree by chance. */
const SOBOL_MARGIN = 0.05;
/** The shares of the time that the reference, and then the data's mesh, may take. */
const REFERENCE_TIME = 0.4;
const MESH_TIME = 0.1;

type Reaction = Readonly<Record<"lower" | "upper", number>>;

/** Proved bounds on w. */
function reactionOf(problem: EllipticProblem): Reaction {
  const { bound, fault } = leastReaction(problem);
  if (bound === undefined) throw new NoPlan(`it needs w > 0, but ${fault ?? "that could not be shown"}`);
  const { upper } = encloseMaximum(problem.w, problem.domain, { name: "w", relative: 0.2 });
  if (!Number.isFinite(upper)) throw new NoPlan("it needs a bounded w, but no bound was found");
  return { lower: bound, upper };
}

/** Past `MOST_SUBNETWORKS`, the leading directions stand for the sub-networks. */
const featureCount = (subnetworks: number) => (subnetworks > MOST_SUBNETWORKS ? MOST_DIRECTIONS : subnetworks);

export class Planner {
  private readonly directionsByStart = new WeakMap<Start, LeadingDirections>();
  private readonly evaluator = new SubnetworkEvaluator();
  private readonly nodesByLevel = new Map<number, Nodes>();

  private constructor(
    readonly problem: EllipticProblem,
    readonly reaction: Reaction,
    readonly reference: PlanReference,
    readonly ladder: RuleLadder,
    private readonly workspace: Workspace,
  ) {}

  static async open(problem: Problem, eps: number, maxSeconds: number, threads?: number): Promise<Planner> {
    if (!isNeumann(problem)) throw new NoPlan(`it needs Neumann data, got ${otherKindOf(problem)}`);
    const reaction = reactionOf(problem);
    const scale = Math.sqrt((eps * Math.min(1, reaction.lower)) / Math.max(1, reaction.upper));
    const reference = await openReference(problem, {
      tolerance: REFERENCE_SHARE * scale,
      mostError: MOST_REFERENCE_SHARE * scale,
      maxSeconds: REFERENCE_TIME * maxSeconds,
      threads,
    });
    const mesh = dataMesh(problem, performance.now() + 1000 * MESH_TIME * maxSeconds);
    const workspace = await Workspace.create(MOST_SUBNETWORKS, threads, "proofs");
    return new Planner(problem, reaction, reference, ruleLadder(problem.domain, mesh), workspace);
  }

  private entriesAt(level: number): number {
    return (this.problem.domain.dimension + 1) * this.ladder.size(level);
  }

  /** The coarsest level that can tell this many sub-networks apart. */
  firstLevel(subnetworks: number): number {
    let level = 0;
    while (this.entriesAt(level) < ENTRIES_PER_SUBNETWORK * featureCount(subnetworks)) level++;
    return level;
  }

  fitsInMemory(subnetworks: number, level: number): boolean {
    // The data and the moments take about as much as a few more sub-networks.
    return (featureCount(subnetworks) + 16) * this.entriesAt(level) <= MOST_ENTRIES;
  }

  /** Only a start past `MOST_SUBNETWORKS` has them. They are found on the first rule that it meets, and then kept. */
  private async directionsOf(start: Start, nodes: Nodes): Promise<LeadingDirections | undefined> {
    if (start.subnetworks <= MOST_SUBNETWORKS) return undefined;
    const directions = this.directionsByStart.get(start) ?? (await LeadingDirections.of(this.evaluator, start, nodes));
    this.directionsByStart.set(start, directions);
    return directions;
  }

  async population(start: Start, level: number, spectrum?: Spectrum): Promise<Population> {
    const nodes = this.nodesByLevel.get(level) ?? nodesOn(this.problem, this.reference.at, this.ladder.rules(level));
    this.nodesByLevel.set(level, nodes);
    const directions = await this.directionsOf(start, nodes);
    const parameters = parametersOf(start);
    const rowsAt = (points: Float64Array, order: 0 | 1) =>
      directions?.rows(points, order) ?? this.evaluator.rows(architectureOf(start), parameters, points, order);
    const interior = await rowsAt(nodes.points, 1);
    const boundary = nodes.boundary && (await rowsAt(nodes.boundary.points, 0));
    return new Population(this.workspace, nodes, { interior, boundary }, spectrum);
  }

  /** A start on one rule, whose integrals are taken to be exact. */
  async setting(start: Start, level = this.firstLevel(start.subnetworks)): Promise<Setting> {
    const population = await this.population(start, level);
    return {
      population,
      stepSize: stepSizeOf(population),
      e: this.reference.error * Math.sqrt(Math.max(1, this.reaction.upper)),
      a0: Math.min(1, this.reaction.lower),
    };
  }

  /** The same, with the level below as its second rule. */
  async checkedSetting(start: Start, level: number): Promise<Setting> {
    const setting = await this.setting(start, level);
    const { nodes, spectrum } = setting.population;
    const second = await this.population(start, level - 1, spectrum);
    const directions = await this.directionsOf(start, nodes);
    const leftOutTrace = directions && Math.max(0, directions.trace - sumOf(spectrum.values));
    return { ...setting, second, leftOutTrace, margin: this.ladder.kind === "sobol" ? SOBOL_MARGIN : 0 };
  }

  dispose(): void {
    this.evaluator.dispose();
    this.workspace.dispose();
    this.reference.dispose();
  }
}
