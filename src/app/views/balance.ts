import type { DecimalBounds } from "../../certify/network-error/certificate.js";

/** Which solution an enclosure speaks of, for Neumann data with w = 0. */
export const balanceNote = ({ lower, upper }: DecimalBounds): string =>
  `The integrals of h and du/dn sum to a defect from ${lower} to ${upper}, and the solution meant is that of mean zero for h less this defect over the volume.`;
