import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { checkProblem, solutionErrors, solve } from "../../dist/index.js";
import { commandPath, duration, peakMegabytes, peer, ritzbound, scratchFolder, sideBySide } from "../measure.mjs";

const MOST_MEGABYTES = 1000;
const PEER_SECONDS = 15;

const terms = (dimension, term, operator) =>
  Array.from({ length: dimension }, (_, k) => term(`x${k + 1}`)).join(operator);
const sines = (dimension, operator) => terms(dimension, (x) => `sin(pi*${x})`, operator);
const squares = (dimension) => terms(dimension, (x) => `${x}^2`, "+");
const made = (kind) => (domain, w, exact) => ({ domain, w, exact, h: "auto", [kind]: "auto" });
const neumann = made("neumann");
const dirichlet = made("dirichlet");
const cube = (dimension) => ({ cube: dimension });
const ball = (center, radius) => ({ ball: { center, radius } });

function finiteElements(error) {
  const result = peer("finite_elements.py", [error]);
  return result && { ...result, name: `scikit-fem Q8, ${result.cells} x ${result.cells} cells, no bound` };
}

const naturalGradient = (form, dimension, width) => (error) => {
  const result = peer("natural_gradient.py", [form, dimension, width, error, PEER_SECONDS]);
  return result && { ...result, name: "JAX natural gradient, no bound" };
};

/** Each has a name, a problem, a relative H^1 error, the seconds that it should take, and peers. */
const jobs = [
  [
    "2-d Dirichlet, product of sines",
    dirichlet(cube(2), 0, sines(2, "*")),
    1e-9,
    0.5,
    [finiteElements, naturalGradient("product", 2, 64)],
  ],
  ["2-d Neumann, disc, variable w", neumann(ball([0.5, 0.5], 0.4), "1 + x^2 + y", "exp(x*y)*sin(3*x + y)"), 1e-9, 0.5],
  ["2-d Neumann, Runge's function", neumann(cube(2), 1, "1/(1 + 4*((x - 0.4)^2 + (y - 0.5)^2))"), 1e-9, 0.5],
  ["3-d Dirichlet, product of sines", dirichlet(cube(3), 0, sines(3, "*")), 1e-6, 2],
  ["3-d Neumann, ball, variable w", neumann(ball([0, 0, 0], 1), "2 + x*y", "exp(x*y)*cos(z + x)"), 1e-6, 2],
  ["5-d Dirichlet, sum of sines", dirichlet(cube(5), 0, sines(5, "+")), 2e-5, 8, [naturalGradient("sum", 5, 64)]],
  [
    "10-d Neumann of E and Yu",
    neumann(
      cube(10),
      "pi^2",
      terms(10, (x) => `cos(pi*${x})`, "+"),
    ),
    1e-3,
    20,
  ],
  ["5-d Neumann, Gaussian", neumann(cube(5), 1, `exp(-(${squares(5)})/2)`), 1e-3],
  [
    "5-d Dirichlet, ball, sin(x1 x2 + x3) + x4 x5",
    dirichlet(ball([0, 0, 0, 0, 0], 1), 1, "sin(x1*x2 + x3) + x4*x5"),
    1e-3,
  ],
  ["10-d Laplace of E and Yu", dirichlet(cube(10), 0, "x1*x2 + x3*x4 + x5*x6 + x7*x8 + x9*x10"), 1e-4],
  ["10-d Neumann, Gaussian", neumann(cube(10), 1, `exp(-(${squares(10)})/10)`), 2e-2],
];

function normOf(source) {
  const problem = checkProblem(source);
  const zero = (points) => ({
    value: new Float64Array(points.length / problem.domain.dimension),
    gradient: new Float64Array(points.length),
  });
  return solutionErrors(problem, zero).h1;
}

/** Each seed is another network, so the median is over seeds. */
async function timed(source, eps, seeds) {
  const results = [];
  for (let seed = 1; seed <= seeds; seed++) results.push(await solve(source, { eps, seed, maxSeconds: 30 }));
  const middle = results.toSorted((a, b) => a.seconds - b.seconds)[seeds >> 1];
  return { ...middle, reached: results.every(({ reached }) => reached) };
}

async function* throughTheCommand(folder) {
  const wordsFor = ([, source, error]) => {
    writeFileSync(join(folder, "problem.json"), JSON.stringify(source));
    return [
      "solve",
      join(folder, "problem.json"),
      "--eps",
      String((error * normOf(source)) ** 2),
      "--out",
      folder,
      "--overwrite",
    ];
  };
  const small = wordsFor(jobs[0]);
  const [seconds] = await sideBySide([() => ritzbound(small)], 5);
  yield {
    job: `\`solve\`, ${jobs[0][0]}, whole command`,
    ours: duration(seconds),
    target: "under 0.5 s",
    met: seconds < 0.5,
  };
  const peak = peakMegabytes([commandPath, ...wordsFor(jobs[6])]);
  yield {
    job: `peak memory, ${jobs[6][0]}`,
    ours: `${peak.toFixed(0)} MB`,
    target: "under 1 GB",
    met: peak < MOST_MEGABYTES,
  };
}

const lShape = {
  domain: {
    box: [
      [-1, 1],
      [-1, 1],
    ],
    without: [
      [
        [0, 1],
        [0, 1],
      ],
    ],
  },
  h: 1,
  dirichlet: 0,
};
/** The integral of the solution is 0.2140758, and so is that of its squared gradient. */
const L_SHAPE_LEAST_NORM = Math.sqrt(0.214);

/** Each has a name, a problem, an H^1 error, and the seconds that it should take. The last two are from NIST's Report 7668. */
const smallFeatures = [
  ["L-shape, a relative 1e-2", lShape, 0.01 * L_SHAPE_LEAST_NORM, 10],
  ["peak", dirichlet(cube(2), 0, "exp(-1000*((x - 0.5)^2 + (y - 0.5)^2))"), 0.01, 60],
  ["circular front", dirichlet(cube(2), 0, "atan(20*(sqrt((x + 0.05)^2 + (y + 0.05)^2) - 0.7))"), 0.002, 60],
];

async function* withSmallFeatures() {
  for (const [name, source, error, mostSeconds] of smallFeatures) {
    const { seconds, reached, standing, errorBound } = await solve(source, { eps: error ** 2 });
    yield {
      job: `solve to ${error.toPrecision(2)} in H^1: ${name}`,
      ours: `${duration(seconds)} (${standing} ${errorBound})`,
      target: `under ${mostSeconds} s`,
      met: reached && standing === "enclosed" && seconds < mostSeconds,
    };
  }
}

export default async function* rows() {
  for (const [name, source, error, mostSeconds, peers = []] of jobs) {
    const norm = normOf(source);
    const { seconds, reached, standing, errorBound, errors } = await timed(
      source,
      (error * norm) ** 2,
      mostSeconds ? 3 : 1,
    );
    const row = {
      job: `solve to ${error.toExponential()} relative H^1: ${name}`,
      ours: `${duration(seconds)} (${standing} ${(errorBound / norm).toExponential(1)}, true ${errors.relativeH1.toExponential(1)})`,
      ...(mostSeconds && { target: `under ${mostSeconds} s`, met: reached && seconds < mostSeconds }),
    };
    const others = peers.map((run) => run(error)).filter(Boolean);
    if (others.length === 0) yield row;
    for (const other of others) {
      const arrives = other.error <= error;
      const time = arrives ? duration(other.seconds) : `not in ${duration(other.spent)}`;
      yield {
        ...row,
        peer: `${time} (${other.name}; ${other.error.toExponential(1)})`,
        ratio: arrives ? other.seconds / seconds : undefined,
      };
    }
  }
  yield* withSmallFeatures();
  yield* throughTheCommand(scratchFolder());
}
