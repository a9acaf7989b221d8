/** Thrown from deep inside a fit or a quadrature, to end it when the time budget is spent. */
export class TimeIsUp extends Error {}
