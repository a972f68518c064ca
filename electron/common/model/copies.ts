/** The ways in which a run's data gets to the GPU and back. */
import { describeRun } from './describe';
import type { Request } from './request-schema';
import type { Run } from './run';
import { comparesCopies } from './sweep';
import { isPlainKernel } from './variants';

export const COPIES_IN_WORDS: Record<NonNullable<Run['copies']>, string> = {
  pageable: 'plain copies of pageable memory',
  staged: 'staged copies of pageable memory',
  pinned: 'plain copies of pinned memory',
  overlapped: 'overlapped copies of pinned memory',
};

/** Such as "tuned, with plain copies of pinned memory". */
export const describeWay = ({ variant, copies }: Run): string =>
  copies ? `${variant}, with ${COPIES_IN_WORDS[copies]}` : variant;

/** A plain kernel between plain copies of ordinary memory. */
export const isTextbookWay = (run: Run): boolean => run.copies === 'pageable' && isPlainKernel(run);

export const hasQuickerCopies = ({ copies = 'pageable' }: Run): boolean => copies !== 'pageable';

export const isManaged = ({ params: { memory } }: Run): boolean =>
  memory === 'managed' || memory === 'prefetched';

/** A run as a row of a chart that counts copies, such as "tuned, staged". */
export function describeWithCopies(request: Request, run: Run): string {
  const isTelling = request.sweep ? comparesCopies(request) : hasQuickerCopies(run);
  return isTelling
    ? [run.variant, run.copies].filter(Boolean).join(', ')
    : describeRun(request, run);
}
