import { readFileSync } from "node:fs";
import { checkProblem, openH1Enclosure, readProblem, train } from "../../dist/index.js";
import { duration, inProject, median } from "../measure.mjs";

const MOST_MEGABYTES = 1000;

const poisson = readProblem(readFileSync(inProject("examples/poisson.yaml"), "utf8"));
const corners = checkProblem({ domain: { cube: 2 }, h: 1, dirichlet: 0 });
const spike = checkProblem({
  domain: { cube: 2 },
  w: 1,
  h: "1 + 1e5*exp(-1e8*((x - 0.3)^2 + (y - 0.4)^2))",
  neumann: 0,
});
const cube = checkProblem({
  domain: { cube: 3 },
  w: "1 + x*y*z",
  h: "auto",
  neumann: "auto",
  exact: "cos(pi*x)*exp(y)*sin(2*z)",
});

const dense = (layers, width) => ({ subnetworks: 1, width, depth: layers + 1, steps: 1000 });

/** A name, the problem, the options of `train`, and the target in seconds. */
const enclosures = [
  ["the default `train` network in 2-d", poisson, {}, 1],
  ["3 x 32 tanh in 2-d", poisson, dense(3, 32), 1],
  ["3 x 32 tanh for h = 1 on the square", corners, dense(3, 32), 1],
  ["6 x 64 tanh in 2-d", poisson, dense(6, 64), 5],
  ["the default network, with a spike of width 1e-4 in h", spike, {}, 5],
  ["the default `train` network in 3-d", cube, {}, 10],
  ["3 x 32 tanh in 3-d", cube, dense(3, 32), 10],
];

/** A name, the problem, the relative tolerance, and the target in seconds. */
const references = [
  ["a smooth 2-d problem", poisson, 1e-10, 0.05],
  ["a smooth 3-d problem with a variable w", cube, 1e-7, 0.3],
];

/** The job's last result, and its median CPU time. */
function timed(job, rounds) {
  let result;
  const times = Array.from({ length: rounds }, () => {
    const start = process.cpuUsage();
    result = job();
    const { user, system } = process.cpuUsage(start);
    return (user + system) / 1e6;
  });
  return { result, seconds: median(times) };
}

export default async function* rows() {
  for (const [name, problem, relative, mostSeconds] of references) {
    const { result, seconds } = timed(() => openH1Enclosure(problem).reference({ relative }), 3);
    yield {
      job: `The reference for ${name}, to a relative ${relative.toExponential()}`,
      ours: duration(seconds),
      target: duration(mostSeconds),
      met: seconds < mostSeconds && result.bound.h1 <= relative * result.measures().h1[0],
    };
  }
  for (const [name, problem, options, mostSeconds] of enclosures) {
    const { network } = await train(problem, options);
    const { result, seconds } = timed(() => openH1Enclosure(problem).enclose(network), 1);
    // This is the peak of the whole process, so it can only overstate the job's.
    const megabytes = Math.round(process.resourceUsage().maxRSS / 1024);
    yield {
      job: `The H^1 error of ${name}, to a ratio of 1.01`,
      ours: `${duration(seconds)}, at most ${megabytes} MB`,
      target: `${mostSeconds} s, ${MOST_MEGABYTES} MB`,
      met: result.ratioMet === true && seconds < mostSeconds && megabytes < MOST_MEGABYTES,
    };
  }
}
