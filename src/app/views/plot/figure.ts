// A figure as plain data. svg.ts draws it.

export interface Axis {
  readonly label: string;
  /** Shown after the label where there is room. */
  readonly meaning?: string;
  /**
   * `linear` by default. `log` turns linear if a value is negative. `log10` is a logarithmic axis whose values are
   * given as their logarithms, for numbers outside float64.
   */
  readonly scale?: "linear" | "log" | "log10";
  /** The values are exponents: a tick at k is labelled 10^k, or 10^-k if they are `negated`. */
  readonly exponents?: "plain" | "negated";
  /** By default the data's extent, rounded outward. */
  readonly domain?: readonly [number, number];
}

/** A point that is not finite, or is zero on a logarithmic axis, leaves a gap. */
export interface Series {
  /** Only a series with a label is listed in the legend. */
  readonly label?: string;
  readonly x: ArrayLike<number>;
  readonly y: ArrayLike<number>;
  /** `line` by default. */
  readonly style?: "line" | "dashed" | "points" | "line-points";
  /** The ends of the error bars, as values of y. */
  readonly errors?: { readonly lower: ArrayLike<number>; readonly upper: ArrayLike<number> };
  /** A place in the palette, so that a fit can share its data's colour. By default the series' own place. */
  readonly colour?: number;
  /** A place in the list of markers; by default that of the colour. */
  readonly shape?: number;
  /** A place in the list of dash patterns, of which 0 is solid. Lines without markers need it for print in grey. */
  readonly dashes?: number;
  /** Larger markers, in outline, through which another series at the same points still shows. */
  readonly hollow?: boolean;
}

/** A dashed line across the panel, at one value of the axis. */
export interface ReferenceLine {
  readonly axis: "x" | "y";
  readonly value: number;
  readonly label?: string;
}

/** Equal cells that fill the panel, whose axes should therefore state their domains. */
export interface HeatMap {
  /** Rows from the bottom up. NaN masks a cell. */
  readonly values: readonly ArrayLike<number>[];
  /** A colour bar, or the names of the regions that the values 0, 1, ... stand for. */
  readonly colours: Axis | { readonly regions: readonly string[] };
}

export interface Panel {
  readonly title?: string;
  readonly x: Axis;
  readonly y: Axis;
  readonly series?: readonly Series[];
  readonly references?: readonly ReferenceLine[];
  /** Drawn under the series. */
  readonly heat?: HeatMap;
}

export interface Figure {
  readonly title: string;
  readonly panels: readonly Panel[];
  /** Panels in a row; by default up to three. */
  readonly columns?: number;
  /** The standing in a line, which a slide shows in place of the notes. */
  readonly standing?: string;
  /** Assumptions and standing, set under the panels and read out as the description. */
  readonly notes?: readonly string[];
}
