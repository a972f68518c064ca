import { repeatsFor } from '#common/measuring/pacing';
import { median, rounded, seriesOf } from '#common/measuring/statistics';
import { reasonToStop, type Sampling } from '#common/measuring/stopping';
import type { Clock, Timing } from '#common/model/run';
import { faultInTimedPass } from '../checking/checked-passes';
import type { Trial } from '../checking/trial';
import { needsTrust } from '#common/model/variants';

const WARM_UP_PASSES = 3;
/** After a pass this long, the verified pass has warmed all that can be warmed. */
const LONG_PASS_MS = 50;

/** A kernel that rounds differently each time has so many of its passes verified, and its last. */
const MOST_VERIFIED_PASSES = 3;
const CLOCKS = ['kernelMs', 'endToEndMs'] as const;

/** A timed pass gave a wrong answer. The trial's run says so, and the problem holds that output. */
export class WrongWhenTimed extends Error {
  constructor(readonly trial: Trial) {
    super('A timed pass was wrong.');
  }
}

/** Takes one verified run's samples, one at a time, so that several runs can take turns. */
export class Sampler {
  private readonly taken: Record<Clock, Sampling> = {
    kernelMs: { samples: [], costsMs: [] },
    endToEndMs: { samples: [], costsMs: [] },
  };
  private verifiedPasses = 0;
  private host: Timing['host'];
  /** NVML's reasons for low clocks, from all the times that it was asked. */
  throttleMask = 0;

  constructor(
    readonly trial: Trial,
    private readonly budgetSeconds: number,
  ) {}

  get onGpu(): boolean {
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

  /** A first time to show while other runs are checked. Only a long pass's samples are kept. */
  async glimpse(): Promise<Timing | undefined> {
    for (const clock of CLOCKS) if (this.wants(clock)) await this.take(clock);
    const { timing } = this;
    if (this.trial.expectedMs < LONG_PASS_MS) for (const clock of CLOCKS) this.startAfresh(clock);
    return timing;
  }

  /** Undoes what other runs may have done to the buffers since this one was checked. */
  resume(): Promise<void> {
    return this.trial.addon.begin(this.trial.handle, 'impossible');
  }

  /** Each pass of a user's kernel starts from poison and is checked. Of ours, the last is checked. */
  async take(clock: Clock): Promise<void> {
    const { addon, handle, pace, spec, expectedMs } = this.trial;
    const { samples, costsMs } = this.taken[clock];
    const start = performance.now();
    if (needsTrust(spec)) await this.resume();
    samples.push(
      await (clock === 'kernelMs'
        ? addon.sampleKernel(handle, pace)
        : addon.sampleEndToEnd(handle, pace)),
    );
    costsMs.push(performance.now() - start);
    if (clock === 'kernelMs' && this.onGpu && samples.length % 4 === 1)
      this.throttleMask |= (await addon.throttleReasons()) ?? 0;

    const isLast = !CLOCKS.some((each) => this.wants(each));
    if (isLast && !needsTrust(spec) && expectedMs < LONG_PASS_MS) {
      // Poison would disturb the host's caches, so it gets a pass that is not counted.
      await this.resume();
      await addon.sampleKernel(handle, pace);
    }
    if (isLast || needsTrust(spec)) await this.check(isLast);
    // The runs that take turns with this one need their inputs as they were.
    if (needsTrust(spec) && this.trial.allowed.includes('input-modified')) await this.resume();
  }

  private async check(isLast: boolean): Promise<void> {
    const { trial } = this;
    if (!isLast && this.verifiedPasses >= MOST_VERIFIED_PASSES) return;
    if (await trial.addon.repeats(trial.handle)) return;
    this.verifiedPasses++;
    const wrong = await faultInTimedPass(trial);
    if (!wrong) return;
    trial.run = wrong;
    throw new WrongWhenTimed(trial);
  }

  /** Forgets some samples, so that luck in them cannot count twice. */
  startAfresh(clock: Clock = 'kernelMs'): void {
    this.taken[clock] = { samples: [], costsMs: [] };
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
