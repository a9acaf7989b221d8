import { answer } from "./answer.js";
import type { Entries } from "./parts.js";

addEventListener("message", ({ data }: MessageEvent<Entries>) => postMessage(answer(data)));
