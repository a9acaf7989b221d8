import type { Bound } from "../engine/definition.js";

/** A bound as the catalogue holds it. */
export interface Entry {
  readonly bound: Bound;
  /** Values for its required inputs that satisfy its assumptions. */
  readonly example: Readonly<Record<string, string>>;
  /** On a printed entry and on its repairs: what is wrong with the printed form, in one sentence. */
  readonly fault?: string;
}

export interface Section {
  readonly title: string;
  readonly entries: readonly Entry[];
}

export function requiredInputs({ inputs }: Bound): string[] {
  return Object.keys(inputs).filter((name) => inputs[name].default === undefined);
}

export function exampleCommand(id: string, example: Entry["example"]): string {
  const assignments = Object.entries(example).map(([name, value]) => `${name}=${value}`);
  return ["ritzbound bound", id, ...assignments].join(" ");
}

/** Makes a paper's entries. An example takes each required input from `usual`, unless the entry gives its own. */
export function entryMakers(usual: Entry["example"]) {
  function entry(bound: Bound, own: Entry["example"] = {}): Entry {
    const required = requiredInputs(bound);
    return { bound, example: { ...Object.fromEntries(required.map((name) => [name, usual[name]])), ...own } };
  }

  /** A printed entry and its repairs, the closest first, linked both ways. */
  function repaired(fault: string, printed: Entry, ...repairs: [Entry, ...Entry[]]): Entry[] {
    return [
      { ...printed, fault, bound: { ...printed.bound, repairedBy: repairs[0].bound.id } },
      ...repairs.map((repair) => ({ ...repair, fault, bound: { ...repair.bound, repairs: printed.bound.id } })),
    ];
  }

  /** A printed bound and its one repair, with the same example. */
  function pair(fault: string, printed: Bound, repair: Bound, own: Entry["example"] = {}): Entry[] {
    return repaired(fault, entry(printed, own), entry(repair, own));
  }

  return { entry, repaired, pair };
}
