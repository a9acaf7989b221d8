/** A built-in function. Its formulas call the argument x. */
interface BuiltIn {
  /** How it is computed by an arithmetic that has no method of its own for it. */
  readonly definition?: string;
  /** The derivative, for functions of one argument. */
  readonly slope?: string;
  /** The least and the greatest number of arguments, when it takes more than one. */
  readonly arity?: readonly [number, number];
  /** It has a jump or a kink. */
  readonly rough?: true;
}

export const builtIns: ReadonlyMap<string, BuiltIn> = new Map(
  Object.entries<BuiltIn>({
    sqrt: { slope: "0.5 / sqrt(x)" },
    cbrt: { definition: "sign(x) * abs(x)^(1/3)", slope: "1 / (3 * cbrt(x)^2)", rough: true },
    exp: { slope: "exp(x)" },
    expm1: { definition: "exp(x) - 1", slope: "exp(x)" },
    log: { slope: "1 / x" },
    log1p: { definition: "log(1 + x)", slope: "1 / (1 + x)" },
    log2: { definition: "log(x) / log(2)", slope: "1 / (log(2) * x)" },
    log10: { definition: "log(x) / log(10)", slope: "1 / (log(10) * x)" },
    sin: { slope: "cos(x)" },
    cos: { slope: "-sin(x)" },
    tan: { definition: "sin(x) / cos(x)", slope: "1 + tan(x)^2" },
    sec: { definition: "1 / cos(x)", slope: "sec(x) * tan(x)" },
    csc: { definition: "1 / sin(x)", slope: "-csc(x) * cot(x)" },
    cot: { definition: "cos(x) / sin(x)", slope: "-csc(x)^2" },
    // The half-angle form stays finite at 1 and -1.
    asin: { definition: "2 * atan(x / (1 + sqrt(1 - x^2)))", slope: "1 / sqrt(1 - x^2)" },
    acos: { definition: "pi / 2 - asin(x)", slope: "-1 / sqrt(1 - x^2)" },
    atan: { slope: "1 / (1 + x^2)" },
    // It jumps across the negative x-axis.
    atan2: { arity: [2, 2], rough: true },
    sinh: { definition: "(exp(x) - exp(-x)) / 2", slope: "cosh(x)" },
    cosh: { definition: "(exp(x) + exp(-x)) / 2", slope: "sinh(x)" },
    // 1 - tanh(x)^2 would lose every digit from x = 19 on.
    tanh: { slope: "sech(x)^2" },
    sech: { definition: "1 / cosh(x)", slope: "-sech(x) * tanh(x)" },
    csch: { definition: "1 / sinh(x)", slope: "-csch(x) * coth(x)" },
    coth: { definition: "1 / tanh(x)", slope: "-csch(x)^2" },
    asinh: { definition: "log(x + sqrt(x^2 + 1))", slope: "1 / sqrt(x^2 + 1)" },
    acosh: { definition: "log(x + sqrt(x^2 - 1))", slope: "1 / sqrt(x^2 - 1)" },
    atanh: { definition: "(log1p(x) - log1p(-x)) / 2", slope: "1 / (1 - x^2)" },
    erf: { slope: "2 * exp(-x^2) / sqrt(pi)" },
    abs: { slope: "sign(x)", rough: true },
    sign: { definition: "step(x) - step(-x)", slope: "0", rough: true },
    step: { slope: "0", rough: true },
    floor: { slope: "0", rough: true },
    ceil: { slope: "0", rough: true },
    min: { arity: [2, Infinity], rough: true },
    max: { arity: [2, Infinity], rough: true },
    factorial: {},
    binomial: { arity: [2, 2] },
  }),
);
