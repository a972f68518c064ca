import { sum } from '../base/collections';

export interface LatencyFit {
  latencyMs: number;
  peakBytesPerSecond: number;
}

/**
 * Fits time = latency + bytes / peak. Each point's error counts relative to its time, or the
 * largest copy alone would decide. Undefined if the sizes are too few or too alike to tell.
 */
export function fitLatency(points: { bytes: number; ms: number }[]): LatencyFit | undefined {
  const total = (term: (bytes: number, ms: number) => number) =>
    sum(points.map(({ bytes, ms }) => term(bytes, ms) / ms ** 2));
  const [w, wx, wy, wxx, wxy] = [
    total(() => 1),
    total((x) => x),
    total((_, y) => y),
    total((x) => x * x),
    total((x, y) => x * y),
  ];
  const msPerByte = (w * wxy - wx * wy) / (w * wxx - wx * wx);
  const latencyMs = (wy - msPerByte * wx) / w;
  return points.length >= 3 && msPerByte > 0 && latencyMs > 0
    ? { latencyMs, peakBytesPerSecond: 1000 / msPerByte }
    : undefined;
}
