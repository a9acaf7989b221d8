import { answer } from "./answer.js";
import type { Entries } from "./fields.js";

addEventListener("message", ({ data }: MessageEvent<Entries>) => postMessage(answer(data)));
