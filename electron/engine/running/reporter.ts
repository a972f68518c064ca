import { sum } from '#common/base/collections';
import type { RunEvent } from '#common/protocol/engine';
import type { Run } from '#common/model/run';

const REPORT_EVERY_MS = 80;

/** Tells the host how a request is going, without flooding it. */
export class Reporter {
  private readonly shares = new Map<number, () => number>();
  private readonly unsent = new Map<number, () => Run>();
  private readonly finished = new Set<number>();
  private readonly timer = setInterval(() => this.flush(), REPORT_EVERY_MS);
  private label = '';
  private active: number[] = [];
  private highest = 0;

  constructor(
    private readonly emit: (event: RunEvent) => void,
    private readonly runCount: number,
  ) {}

  /** Sent at once, since the host needs it if this process dies. */
  workOn(active: number[], label: string): void {
    [this.active, this.label] = [active, label];
    this.sendProgress();
  }

  /** How far a run has come, from 0 to 1. */
  progress(index: number, share: () => number): void {
    this.shares.set(index, share);
  }

  /** Sent with the next report, unless something newer comes first. */
  preview(index: number, run: () => Run): void {
    this.unsent.set(index, run);
  }

  finish(index: number, run: Run): void {
    this.unsent.delete(index);
    this.finished.add(index);
    this.shares.set(index, () => 1);
    this.emit({ type: 'run', index, run, final: true });
  }

  isFinished(index: number): boolean {
    return this.finished.has(index);
  }

  flush(): void {
    for (const [index, run] of this.unsent)
      this.emit({ type: 'run', index, run: run(), final: false });
    this.unsent.clear();
    this.sendProgress();
  }

  close(): void {
    clearInterval(this.timer);
    this.flush();
  }

  private sendProgress(): void {
    this.highest = Math.max(
      this.highest,
      sum([...this.shares.values()].map((share) => share())) / (this.runCount || 1),
    );
    this.emit({ type: 'progress', share: this.highest, label: this.label, active: this.active });
  }
}
