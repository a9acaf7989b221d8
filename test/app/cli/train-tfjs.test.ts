import { expect, test } from "vitest";
import { expectRefusal, ritzboundJson, scratchFolder } from "../../support/command.js";
import { fixture, replayLine } from "../../support/training.js";

const line = () => `${replayLine} --backend tfjs --out ${scratchFolder()}`;

test.skipIf(process.env.RITZBOUND_TFJS_NODE)("without tfjs-node, its backend says how to install it", () => {
  expectRefusal(line(), /npm install @tensorflow\/tfjs-node/);
});

test.runIf(process.env.RITZBOUND_TFJS_NODE)("tfjs-node replays JAX's descent to float32's accuracy", () => {
  expect(ritzboundJson(line()).loss).toBeCloseTo(fixture("pgd-replay/expected.json").loss, 5);
});
