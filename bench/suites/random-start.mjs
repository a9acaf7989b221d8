import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { commandPath, duration, inProject, peakMegabytes, ritzbound, scratchFolder, sideBySide } from "../measure.mjs";

const MOST_MEGABYTES = 1000;
const CUBE = { domain: { cube: 3 }, w: "pi^2", h: "2*pi^2*(cos(pi*x1) + cos(pi*x2) + cos(pi*x3))", neumann: 0 };

/** The most seconds for the plan and for the run. The most samples are 1.5 times what a program in NumPy planned. */
const jobs = [
  { name: "square", eps: 0.01, planSeconds: 3, runSeconds: 10, samples: 165_000 },
  { name: "square", eps: 0.001, planSeconds: 3, runSeconds: 10, samples: 975_000 },
  { name: "disc", eps: 0.01, planSeconds: 3, runSeconds: 10, samples: 66_000 },
  { name: "disc", eps: 0.001, planSeconds: 3, runSeconds: 10, samples: 525_000 },
  { name: "cube", eps: 0.01, planSeconds: 15, runSeconds: 60, samples: 1_470_000 },
  { name: "neumann-5d", eps: 0.1, planSeconds: 30, runSeconds: 60, samples: 720_000 },
];

export default async function* rows() {
  const folder = scratchFolder();
  const cubeFile = join(folder, "cube.json");
  writeFileSync(cubeFile, JSON.stringify(CUBE));
  for (const { name, eps, planSeconds, runSeconds, samples } of jobs) {
    const file = name === "cube" ? cubeFile : inProject(`examples/${name}.yaml`);
    const planWords = ["plan", file, ...`--mode random-start --eps ${eps} --format json`.split(" ")];
    const { m, W, B, Ns } = JSON.parse(ritzbound(planWords)).plans["random-start"];
    const start = `--subnetworks ${m.value} --width ${W.value} --init-range ${B.value}`;
    const runWords = [
      "train",
      file,
      "--out",
      join(folder, "run"),
      ...`--overwrite --plan random-start --eps ${eps} ${start}`.split(" "),
    ];
    const peaks = [];
    const measured = [planWords, runWords].map((words) => () => peaks.push(peakMegabytes([commandPath, ...words])));
    const [planning, running] = await sideBySide(measured, 1);
    const peak = Math.max(...peaks);
    yield {
      job: `\`random-start\` on the ${name}, eps = ${eps}: the plan, and then its run`,
      ours: `${duration(planning)} and ${duration(running)}; N_s = ${Ns.value}; ${peak.toFixed(0)} MB`,
      target: `${planSeconds} s and ${runSeconds} s; N_s <= ${samples}; under 1 GB`,
      met: planning < planSeconds && running < runSeconds && Number(Ns.value) <= samples && peak < MOST_MEGABYTES,
    };
  }
}
