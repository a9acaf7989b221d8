/** The LaTeX command of each Greek letter that has one, without its backslash. */
export const greekCommands: ReadonlyMap<string, string> = new Map(
  `αalpha βbeta γgamma δdelta εvarepsilon ϵepsilon ζzeta ηeta θtheta ιiota κkappa λlambda μmu µmu νnu ξxi πpi ρrho
  σsigma τtau υupsilon φphi χchi ψpsi ωomega ΓGamma ΔDelta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΦPhi ΨPsi ΩOmega`
    .split(/\s+/)
    .map((pair) => [pair[0], pair.slice(1)]),
);
