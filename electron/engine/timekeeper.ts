import { describeRun } from '#common/describe';
import { timingFindings, type Conditions } from '#common/measuring/timing-findings';
import { winnersByVariant } from '#common/measuring/winners';
import type { Request } from '#common/request';
import { isTimed, type Run } from '#common/run';
import { isContest } from '#common/sweep';
import type { Reporter } from './reporter';
import type { Sampler } from './sampler';

export interface Entrant {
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

  async time(entrants: Entrant[]): Promise<void> {
    for (const entrant of entrants) await this.step(entrant, () => entrant.sampler.resume());
    const contest = isContest(this.request);
    await this.takeTurns(entrants, 'Timing', (entrant) => contest || this.finish(entrant));
    if (!contest) return;

    const runs = new Map(
      entrants.filter(({ failed }) => !failed).map((entrant) => [this.runOf(entrant), entrant]),
    );
    const tied = winnersByVariant([...runs.keys()])
      .filter((winners) => winners.length > 1)
      .flatMap((winners) => winners.flatMap((run) => runs.get(run) ?? []));
    for (const entrant of runs.values()) {
      if (tied.includes(entrant)) entrant.sampler.startAfresh();
      else this.finish(entrant);
    }
    await this.takeTurns(tied, 'Confirming', (entrant) => this.finish(entrant, true));
  }

  /** One sample each, round after round, so that drifting clocks treat all alike. */
  private async takeTurns(
    entrants: Entrant[],
    verb: string,
    onDone: (entrant: Entrant) => void,
  ): Promise<void> {
    for (let waiting = entrants, round = 0; waiting[0]; round++) {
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
        for (const entrant of waiting.filter(
          ({ sampler, failed }) => !failed && sampler.wants(clock),
        )) {
          const { index, sampler } = entrant;
          await this.step(entrant, () => sampler.take(clock));
          if (entrant.failed) continue;
          this.reporter.progress(index, () => 1 - 0.5 * 0.9 ** round);
          if (sampler.timing && Math.log2(round + 1) % 1 === 0)
            this.reporter.preview(index, () => this.runOf(entrant));
        }
      }
      const sound = waiting.filter(({ failed }) => !failed);
      waiting = sound.filter(
        ({ sampler }) => sampler.wants('kernelMs') || sampler.wants('endToEndMs'),
      );
      sound.filter((entrant) => !waiting.includes(entrant)).forEach(onDone);
    }
  }

  private async step(entrant: Entrant, work: () => Promise<void>): Promise<void> {
    const { index, sampler } = entrant;
    entrant.failed = !(await this.attempt(index, sampler.trial.run, () => work().then(() => true)));
  }

  private runOf({ sampler }: Entrant): Run {
    return { ...sampler.trial.run, timing: sampler.timing };
  }

  private finish(entrant: Entrant, confirmed = false): void {
    const run = this.runOf(entrant);
    if (!isTimed(run)) return;
    const { throttleMask } = entrant.sampler;
    const usesTensorCores = entrant.needs === 'tensor-cores';
    const conditions = { ...this.conditions, throttleMask, usesTensorCores };
    this.reporter.finish(entrant.index, {
      ...run,
      findings: [...run.findings, ...timingFindings(run, conditions)],
      timing: { ...run.timing, ...(confirmed && { confirmed }) },
    });
  }
}
