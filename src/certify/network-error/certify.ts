// The certificate of a network's error: what may be asked, and which enclosure answers it.
import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils";
import { coefficientsFor } from "../../arithmetic/taylor/formats.js";
import { choose } from "../../core/choice.js";
import { InputError } from "../../core/input-error.js";
import { checkedLater, type OptionsOf, type OptionTable, optionsIn, readOptions } from "../../core/options.js";
import { optionName, type Phrase, phrase } from "../../core/phrase.js";
import { counted } from "../../core/wording.js";
import { parseSpatialFormula } from "../../formula/parse.js";
import { checkAnyNetwork } from "../../network/files/check-graph.js";
import { isOnnx, type NetworkFileOptions, networkFileOptions, readAnyNetwork } from "../../network/files/read-any.js";
import { writeNetwork } from "../../network/files/write.js";
import { type AnyNetwork, inputDimension, isGraph } from "../../network/network.js";
import { meaningOf } from "../../network/onnx/meaning.js";
import type { Problem, ProblemSource } from "../../problems/problem.js";
import { problemFrom } from "../../problems/read.js";
import { type BoxInput, exactText, readBox } from "../search/box.js";
import {
  type Certificate,
  type CertifiedNetwork,
  commonKeys,
  decimalBounds,
  type NoCertificate,
  type ProblemCertificate,
  type SupremumKeys,
} from "./certificate.js";
import { type ErrorOutcome, encloseError, encloseResidual, enclosureOptions } from "./error-enclosure.js";
import { certifySolutionError } from "./solution-error.js";

const PROBLEM = optionName("problem");
const NORM = optionName("norm");
const PROBLEM_RATIO = "1.01";

export const certifyOptions = {
  problem: { read: checkedLater<Problem | ProblemSource>() },
  target: {
    read: checkedLater<string>(),
    placeholder: "formula",
    help: "the function that the network should approximate",
  },
  box: {
    read: checkedLater<BoxInput>(),
    placeholder: "ends",
    help: 'exact ends of each side, as in "[[0,1],[-1/3,2]]"; one pair serves every input',
  },
  norm: {
    read: checkedLater<string>(),
    placeholder: "name",
    help: "h1, l2 or residual for a problem; w1inf or sup for a target",
    derivedDefault: "h1, or w1inf",
  },
  output: networkFileOptions.output,
  readData: networkFileOptions.readData,
  ...enclosureOptions,
  ratio: {
    ...enclosureOptions.ratio,
    default: undefined,
    derivedDefault: `${PROBLEM_RATIO} for a problem, ${enclosureOptions.ratio.default} for a target`,
  },
} satisfies OptionTable;

export type AnyCertifyOptions = OptionsOf<typeof certifyOptions>;
export type CertifyOptions = AnyCertifyOptions & { readonly target: string; readonly box: BoxInput };
export type CertifyProblemOptions = AnyCertifyOptions & { readonly problem: Problem | ProblemSource };

function supremumKeys({ witness, upper, stopReason, boxes, bits, order, rules }: ErrorOutcome): SupremumKeys {
  const { ratio, tolerance, goal } = rules;
  return {
    error: decimalBounds(witness.value, upper, Math.max(ratio - 1, tolerance / upper || 0)),
    worst: {
      point: witness.point.map(exactText),
      part: witness.component === 0 ? "value" : `d/dx${witness.component}`,
    },
    asked: goal > 0 ? { ratio, tolerance, goal } : { ratio, tolerance },
    reached: stopReason === "reached",
    stopReason,
    work: { boxes, bits, order, coefficients: coefficientsFor(bits).name },
  };
}

function required<Value>(value: Value | undefined, name: "target" | "box"): Value {
  if (value !== undefined) return value;
  throw new InputError(phrase`${optionName(name)} is required without ${PROBLEM}: ${certifyOptions[name].help}.`);
}

function refuseGiven(options: AnyCertifyOptions, names: readonly (keyof AnyCertifyOptions)[], why: Phrase): void {
  const given = names.find((name) => options[name] !== undefined);
  if (given) throw new InputError(phrase`${optionName(given)} ${why}.`);
}

function certifyForTarget(network: AnyNetwork, record: CertifiedNetwork, options: AnyCertifyOptions): Certificate {
  const { dimension } = record;
  const norm = choose(phrase`${NORM} without ${PROBLEM}`, options.norm ?? "w1inf", ["w1inf", "sup"] as const);
  const target = required(options.target, "target");
  const box = readBox(required(options.box, "box"), dimension);
  const formula = parseSpatialFormula(target, { dimension, place: optionName("target") });
  const outcome = encloseError(network, formula, box, optionsIn(enclosureOptions, options), norm);
  return {
    ...commonKeys(norm, record),
    target,
    box: box.map(([low, high]) => [exactText(low), exactText(high)]),
    ...supremumKeys(outcome),
  };
}

function certifyForProblem(
  network: AnyNetwork,
  record: CertifiedNetwork,
  problem: Problem,
  options: AnyCertifyOptions,
): ProblemCertificate | NoCertificate {
  refuseGiven(
    options,
    ["target", "box"],
    phrase`cannot be given with ${PROBLEM}, which has its own solution and domain`,
  );
  const norm = choose(phrase`${NORM} with ${PROBLEM}`, options.norm ?? "h1", ["h1", "l2", "residual"] as const);
  if (problem.domain.dimension !== record.dimension) {
    throw new InputError(
      `the network has ${counted(record.dimension, "input")}, but the problem has dimension ${problem.domain.dimension}.`,
    );
  }
  const effort = { ...optionsIn(enclosureOptions, options), ratio: options.ratio ?? PROBLEM_RATIO };
  if (norm !== "residual") {
    refuseGiven(options, ["tolerance", "maxBoxes"], phrase`does not apply to the norm ${norm}`);
    const { ratio, goal, maxSeconds } = readOptions(enclosureOptions, effort);
    return certifySolutionError(network, record, problem, { norm, ratio, goal, maxSeconds });
  }
  if (problem.kind !== "elliptic")
    throw new InputError("the residual needs an equation, but this problem is a regression.");
  const outcome = encloseResidual(network, problem, effort);
  return { ...commonKeys(norm, record), problem: problem.source, ...supremumKeys(outcome) };
}

/** `certify`, for a network that has been read from its file already. */
export function certifyRecorded(
  network: AnyNetwork,
  record: CertifiedNetwork,
  options: AnyCertifyOptions,
): Certificate | ProblemCertificate | NoCertificate {
  const { problem } = readOptions(certifyOptions, options);
  if (problem === undefined) return certifyForTarget(network, record, options);
  return certifyForProblem(network, record, problemFrom(problem), options);
}

const hashOf = (bytes: Uint8Array) => bytesToHex(sha256(bytes));

/** A network from a file, and what identifies it: every byte that was read, and the output that was chosen. */
export function readRecorded(file: Uint8Array, options: NetworkFileOptions) {
  const { output, readData } = options;
  const dataHashes = new Map<string, string>();
  const readAndHash = (location: string, read: NonNullable<typeof readData>) => {
    const bytes = read(location);
    dataHashes.set(location, hashOf(bytes));
    return bytes;
  };
  const network = readAnyNetwork(file, {
    ...options,
    readData: readData && ((location) => readAndHash(location, readData)),
  });
  const record: CertifiedNetwork = {
    sha256: hashOf(file),
    dimension: inputDimension(network),
    ...(dataHashes.size > 0 && { dataSha256: Object.fromEntries(dataHashes) }),
    ...(output !== undefined && { output: String(output) }),
    ...(isOnnx(file) && { note: meaningOf(network) }),
  };
  return { network, record };
}

/**
 * Encloses the distance between a network and a formula on a box, or its error or residual for a problem. The network
 * is data, or the bytes of its file.
 */
export function certify(given: AnyNetwork | Uint8Array, options: CertifyOptions): Certificate;
export function certify(
  given: AnyNetwork | Uint8Array,
  options: CertifyProblemOptions,
): ProblemCertificate | NoCertificate;
export function certify(given: AnyNetwork | Uint8Array, options: AnyCertifyOptions) {
  const { output, readData } = readOptions(certifyOptions, options);
  if (given instanceof Uint8Array) {
    const { network, record } = readRecorded(given, { output, readData });
    return certifyRecorded(network, record, options);
  }
  refuseGiven(options, ["output", "readData"], phrase`applies only to the bytes of a file`);
  const network = checkAnyNetwork(given);
  const text = isGraph(network) ? JSON.stringify(network) : writeNetwork(network);
  return certifyRecorded(network, { sha256: hashOf(utf8ToBytes(text)), dimension: inputDimension(network) }, options);
}
