import { describeRun } from '#common/model/describe';
import { timingFindings, type Conditions } from '#common/measuring/timing-findings';
import { winnersByVariant } from '#common/measuring/winners';
import type { Request } from '#common/model/request-schema';
import { isTimed, type Run } from '#common/model/run';
import { isContest } from '#common/model/sweep';
import type { Reporter } from './reporter';
import type { Sampler } from './sampler';

export interface RunToTime {
  index: number;
  sampler: Sampler;
  needs?: string;
  failed?: boolean;
}

/** Takes a step of one run. If that fails, it ends the run and answers undefined. */
type Attempt = (index: number, run: Run, step: () => Promise<true>) => Promise<true | undefined>;

/** Samples verified runs in turns, and a sweep's tied winners once more. */
export class Timekeeper {
  constructor(
    private readonly request: Request,
    private readonly conditions: Conditions,
    private readonly reporter: Reporter,
    private readonly attempt: Attempt,
  ) {}

  async time(toTime: RunToTime[]): Promise<void> {
    for (const toBeTimed of toTime) await this.step(toBeTimed, () => toBeTimed.sampler.resume());
    const contest = isContest(this.request);
    await this.takeTurns(toTime, 'Timing', (toBeTimed) => contest || this.finish(toBeTimed));
    if (!contest) return;

    const runs = new Map(
      toTime.filter(({ failed }) => !failed).map((toBeTimed) => [this.runOf(toBeTimed), toBeTimed]),
    );
    const tied = winnersByVariant([...runs.keys()])
      .filter((winners) => winners.length > 1)
      .flatMap((winners) => winners.flatMap((run) => runs.get(run) ?? []));
    for (const toBeTimed of runs.values()) {
      if (tied.includes(toBeTimed)) toBeTimed.sampler.startAfresh();
      else this.finish(toBeTimed);
    }
    await this.takeTurns(tied, 'Confirming', (toBeTimed) => this.finish(toBeTimed, true));
  }

  /** One sample each, round after round, so that drifting clocks treat all alike. */
  private async takeTurns(
    toTime: RunToTime[],
    verb: string,
    onDone: (toBeTimed: RunToTime) => void,
  ): Promise<void> {
    for (let waiting = toTime, round = 0; waiting[0]; round++) {
      const what =
        waiting.length > 1
          ? `${waiting.length} runs`
          : describeRun(this.request, waiting[0].sampler.trial.run);
      if (round % 8 === 0)
        this.reporter.workOn(
          waiting.map(({ index }) => index),
          `${verb} ${what}`,
        );
      for (const clock of ['kernelMs', 'endToEndMs'] as const) {
        for (const toBeTimed of waiting.filter(
          ({ sampler, failed }) => !failed && sampler.wants(clock),
        )) {
          const { index, sampler } = toBeTimed;
          await this.step(toBeTimed, () => sampler.take(clock));
          if (toBeTimed.failed) continue;
          this.reporter.progress(index, () => 1 - 0.5 * 0.9 ** round);
          if (sampler.timing && Math.log2(round + 1) % 1 === 0)
            this.reporter.preview(index, () => this.runOf(toBeTimed));
        }
      }
      const sound = waiting.filter(({ failed }) => !failed);
      waiting = sound.filter(
        ({ sampler }) => sampler.wants('kernelMs') || sampler.wants('endToEndMs'),
      );
      sound.filter((toBeTimed) => !waiting.includes(toBeTimed)).forEach(onDone);
    }
  }

  private async step(toBeTimed: RunToTime, work: () => Promise<void>): Promise<void> {
    const { index, sampler } = toBeTimed;
    toBeTimed.failed = !(await this.attempt(index, sampler.trial.run, () =>
      work().then(() => true),
    ));
  }

  private runOf({ sampler }: RunToTime): Run {
    return { ...sampler.trial.run, timing: sampler.timing };
  }

  private finish(toBeTimed: RunToTime, confirmed = false): void {
    const run = this.runOf(toBeTimed);
    if (!isTimed(run)) return;
    const { throttleMask } = toBeTimed.sampler;
    const usesTensorCores = toBeTimed.needs === 'tensor-cores';
    const conditions = { ...this.conditions, throttleMask, usesTensorCores };
    this.reporter.finish(toBeTimed.index, {
      ...run,
      findings: [...run.findings, ...timingFindings(run, conditions)],
      timing: { ...run.timing, ...(confirmed && { confirmed }) },
    });
  }
}
