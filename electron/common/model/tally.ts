/** The standard deviation of the estimate from `samples` darts, when a dart hits with odds `p`. */
export const standardError = (samples: number, p = Math.PI / 4): number =>
  4 * Math.sqrt((p * (1 - p)) / samples);
