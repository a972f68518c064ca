import { repeatsFor } from '#common/measuring/pacing';
import { median, rounded, seriesOf } from '#common/measuring/statistics';
import { reasonToStop, type Sampling } from '#common/measuring/stopping';
import { tallyResult, type Clock, type Timing } from '#common/run';
import type { Trial } from './trial';

const WARM_UP_PASSES = 3;
/** After a pass this long, the verified pass has warmed all that can be warmed. */
const LONG_PASS_MS = 50;

/** Takes one verified run's samples, one at a time, so that several runs can take turns. */
export class Sampler {
  private readonly taken: Record<Clock, Sampling> = {
    kernelMs: { samples: [], costsMs: [] },
    endToEndMs: { samples: [], costsMs: [] },
  };
  private host: Timing['host'];
  /** NVML's reasons for low clocks, from all the times that it was asked. */
  throttleMask = 0;

  constructor(
    readonly trial: Trial,
    private readonly budgetSeconds: number,
  ) {}

  private get onGpu(): boolean {
    return this.trial.run.ranOn === 'gpu';
  }

  /** A GPU's warm-up passes also show what a timer reads if it does not wait. */
  async warmUp(): Promise<void> {
    const { addon, handle, pace, spec, expectedMs, firstPassMs = 0 } = this.trial;
    const passes = expectedMs < LONG_PASS_MS ? WARM_UP_PASSES : Number(this.onGpu);
    const readings: number[] = [];
    for (let pass = 0; pass < passes; pass++) {
      readings.push(
        await (this.onGpu
          ? addon.sampleUnsynchronised(handle, pace)
          : addon.sampleKernel(handle, pace)),
      );
    }
    if (this.onGpu) {
      const loadMs = (await addon.kernelFacts(spec))?.loadMs ?? 0;
      this.host = {
        unsynchronisedMs: rounded(median(readings)),
        firstPassMs: rounded(firstPassMs),
        kernelLoadMs: rounded(loadMs),
      };
    } else if (passes > 0) {
      pace.repeats = repeatsFor(Math.min(...readings));
    }
  }

  wants(clock: Clock): boolean {
    return (
      (this.onGpu || clock === 'kernelMs') && !reasonToStop(this.taken[clock], this.budgetSeconds)
    );
  }

  async take(clock: Clock): Promise<void> {
    const { addon, handle, pace, run } = this.trial;
    const { samples, costsMs } = this.taken[clock];
    const start = performance.now();
    samples.push(
      await (clock === 'kernelMs'
        ? addon.sampleKernel(handle, pace)
        : addon.sampleEndToEnd(handle, pace)),
    );
    costsMs.push(performance.now() - start);
    if (clock !== 'kernelMs') return;

    if (this.onGpu && samples.length % 4 === 1)
      this.throttleMask |= (await addon.throttleReasons()) ?? 0;
    // The verified pass was cut up for the curve, so check that an uncut one counts the same.
    const verified = samples.length === 1 ? tallyResult(run) : undefined;
    if (verified && (await addon.tally(handle)).hits !== verified.hits) {
      throw new Error('A timed pass counted other hits than the verified pass did.');
    }
  }

  /** Forgets the kernel's samples, so that luck in them cannot count twice. */
  startAfresh(): void {
    this.taken.kernelMs = { samples: [], costsMs: [] };
  }

  /** Undefined until there are samples of each kind. */
  get timing(): Timing | undefined {
    const { kernelMs } = this.taken;
    const endToEndMs = this.onGpu ? this.taken.endToEndMs : kernelMs;
    if (kernelMs.samples.length === 0 || endToEndMs.samples.length === 0) return undefined;
    return {
      kernelMs: seriesOf(kernelMs.samples),
      endToEndMs: seriesOf(endToEndMs.samples),
      stoppedBy: reasonToStop(kernelMs, this.budgetSeconds),
      ...(this.host && { host: this.host }),
    };
  }
}
