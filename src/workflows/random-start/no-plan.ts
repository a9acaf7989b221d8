/** The input is sound, but there is no plan for it. The message is a clause, such as "w falls to 0". */
export class NoPlan extends Error {
  override readonly name = "NoPlan";
}

export function requireTimeBefore(deadline: number): void {
  if (performance.now() > deadline) throw new NoPlan("the time ran out");
}
