/** Right answers that need no run of reference.cu: a packed problem's, and those worked out lately. */
import { sum } from '#common/base/collections';
import { problemOf } from '#common/model/problems/catalogue';
import { MOST_EXPECTED_BYTES } from '#common/model/problems/definition';
import {
  answerBytesAt,
  dataParamsOf,
  expectedOutputAt,
} from '#common/model/problems/expected-outputs';
import type { Job } from '#common/model/request-schema';
import type { Spec } from '#common/model/run';
import type { Addon } from '../addon/addon';

/** Enough for all the cases of an assignment, whose class then shares them. */
const MOST_KEPT_BYTES = 32 * 2 ** 20;

export class KnownAnswers {
  private readonly kept = new Map<string, Uint8Array>();

  constructor(private readonly addon: Addon) {}

  /** Gives the open problem its answer, by `runReference` if it must. */
  async provide({ request }: Job, open: Spec, runReference: () => Promise<void>): Promise<void> {
    const problem = problemOf(request);
    const stored = expectedOutputAt(problem, open.params);
    if (stored) return this.addon.adoptAnswer(Buffer.from(stored.base64, 'base64'));

    const key = JSON.stringify([problem.data, dataParamsOf(problem, open.params), open.ranOn]);
    const known = this.kept.get(key);
    if (known) return this.addon.adoptAnswer(known);
    await runReference();
    if (answerBytesAt(problem, open.params) <= MOST_EXPECTED_BYTES)
      this.keep(key, await this.addon.answer());
  }

  private keep(key: string, answer: Uint8Array): void {
    this.kept.set(key, answer);
    let bytes = sum([...this.kept].map(([name, { length }]) => name.length + length));
    // A map keeps its order, so the oldest go first.
    for (const [name, { length }] of this.kept) {
      if (bytes <= MOST_KEPT_BYTES) return;
      this.kept.delete(name);
      bytes -= name.length + length;
    }
  }
}
