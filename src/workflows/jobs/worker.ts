// The program of a sweep's threads. The build makes it a bundle of its own.
import { parentPort, workerData } from "node:worker_threads";
import { runJob } from "./jobs.js";

/** An error loses its class on the way, so its name is sent beside it. */
export type Reply = { result: string } | { error: Error; name: string };

const reply = (message: Reply) => parentPort?.postMessage(message);

parentPort?.on("message", (task: string) =>
  runJob(workerData, task).then(
    (result) => reply({ result }),
    (error: Error) => reply({ error, name: error.name }),
  ),
);
