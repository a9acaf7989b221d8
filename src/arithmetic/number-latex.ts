/** Math-mode LaTeX for a number as this library prints it: "1.14e+2570", "-1/3" or a bound near zero. */
export function numberLatex(text: string): string {
  return text
    .replace(/^(-?)(\d+)\/(\d+)$/, "$1\\frac{$2}{$3}")
    .replace(/([\d.]+)e\+?(-?\d+)$/, (_, mantissa, tens) => scientificLatex(mantissa, tens))
    .replace("±", " \\pm ");
}

function scientificLatex(mantissa: string, tens: string): string {
  return mantissa === "1" ? `10^{${tens}}` : `${mantissa} \\times 10^{${tens}}`;
}
