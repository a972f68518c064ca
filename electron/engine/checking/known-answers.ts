/** Right answers that need no run of reference.cu: a packed problem's, and those worked out lately. */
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
import { LRUCache } from 'lru-cache';

/** Enough for all the cases of an assignment, whose class then shares them. */
const MOST_KEPT_BYTES = 32 * 2 ** 20;

export class KnownAnswers {
  private readonly kept = new LRUCache<string, Uint8Array>({
    maxSize: MOST_KEPT_BYTES,
    sizeCalculation: (answer, key) => key.length + answer.length,
  });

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
      this.kept.set(key, await this.addon.answer());
  }
}
