/** The ways in which a run's data gets to the GPU and back. */
import type { Run } from './run';
import { isPlainKernel } from './variants';

export const COPIES_IN_WORDS: Record<NonNullable<Run['copies']>, string> = {
  pageable: 'plain copies of pageable memory',
  staged: 'pageable memory, staged by all cores',
  pinned: 'plain copies of pinned memory',
  overlapped: 'pinned memory, copied while it works',
};

/** Such as "tuned, with plain copies of pinned memory". */
export const describeWay = ({ variant, copies }: Run): string =>
  copies ? `${variant}, with ${COPIES_IN_WORDS[copies]}` : variant;

/** A plain kernel between plain copies of ordinary memory. */
export const isTextbookWay = (run: Run): boolean => run.copies === 'pageable' && isPlainKernel(run);

export const hasQuickerCopies = ({ copies = 'pageable' }: Run): boolean => copies !== 'pageable';

export const isManaged = ({ params: { memory } }: Run): boolean =>
  memory === 'managed' || memory === 'prefetched';
