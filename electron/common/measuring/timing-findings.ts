import { problemOf } from '../model/problems/catalogue';
import { bytes, duration, list, percent, plural } from '../base/format';
import type { Gpu } from '../model/machine';
import type { Finding, TimedRun } from '../model/run';
import { rateOf } from './rates';
import { spreadOf } from './statistics';
import type { FindingCode } from '../model/finding-codes';

const NOISY_SPREAD = 0.1;
/** An empty kernel takes a few microseconds between two events. */
const LAUNCH_BOUND_MS = 0.01;

/** NVML's reasons for lowering the clocks, without those that only mean an idle GPU. */
const THROTTLES: [mask: number, cause: string][] = [
  [0x4 | 0x80, 'its power limit'],
  [0x20 | 0x40, 'its temperature'],
  [0x8, 'a hardware slowdown'],
];

function aboveCeiling(run: TimedRun, gpu: Gpu, share: number): string {
  const problem = problemOf(run);
  const start = `The rate is ${percent(share)} of the device's ceiling.`;
  if (problem.rate.ceiling === 'arithmetic') {
    return `${start} Unless the kernel uses tensor cores, or the card runs above its stated boost clock, doubt this figure.`;
  }
  return problem.work(run.params).bytes * (1 - 1 / share) <= gpu.l2Bytes
    ? `${start} The last writes were still in the ${bytes(gpu.l2Bytes)} L2 cache when the clock stopped.`
    : `${start} The L2 cache is too small to explain that, so doubt this figure.`;
}

export interface Conditions {
  gpu?: Gpu;
  /** NVML's reasons from while the samples were taken, joined. */
  throttleMask?: number;
  usesTensorCores?: boolean;
  /** WARPSCOPE_PROFILING was set. */
  profiling?: boolean;
}

export function timingFindings(
  run: TimedRun,
  { gpu, throttleMask = 0, usesTensorCores, profiling }: Conditions,
): Finding[] {
  const { median, samples } = run.timing.kernelMs;
  const findings: Finding[] = [];
  const add = (code: FindingCode, severity: Finding['severity'], message: string) =>
    findings.push({ code, severity, message });

  const spread = spreadOf(samples);
  if (samples.length < 3) {
    add(
      'noisy',
      'note',
      `The budget allowed only ${plural(samples.length, 'sample')}, too few to know the spread.`,
    );
  } else if (spread > NOISY_SPREAD) {
    add(
      'noisy',
      'note',
      `After ${samples.length} samples the median is uncertain by ±${percent(spread)}. Other programs may be busy.`,
    );
  }
  if (run.ranOn !== 'gpu' || !gpu) return findings;

  if (profiling)
    add(
      'profiled',
      'warning',
      "WARPSCOPE_PROFILING is set, so this time includes the launch's latency and any profiler's own work.",
    );

  if (median < LAUNCH_BOUND_MS) {
    add(
      'launch-bound',
      'note',
      `Under ${duration(LAUNCH_BOUND_MS, 'round')}, most of the time is the launch and not the work. Try a larger size.`,
    );
  }
  const causes = THROTTLES.filter(([mask]) => mask & throttleMask).map(([, cause]) => cause);
  if (causes.length > 0)
    add('throttled', 'warning', `The GPU lowered its clocks because of ${list(causes)}.`);
  const { share = 0 } = rateOf(run, gpu);
  if (share > 1 && usesTensorCores)
    add(
      'above-ceiling',
      'note',
      `The rate is ${percent(share)} of the FP32 units' ceiling, which does not bind tensor cores.`,
    );
  else if (share > 1) add('above-ceiling', 'warning', aboveCeiling(run, gpu, share));
  return findings;
}
