/** A kernel that was right in one pass and wrong in another. */
import type { Finding, Run } from '../model/run';
import { judge, type Verification } from './judge';

/** How the wrong pass differed from the right one. */
export type Repeat = 'other-poison' | 'same-start' | 'now-and-then' | 'with-copies' | 'timed';

const RACE =
  'Look for threads that use one address with no __syncthreads() or atomic operation between them';

const CAUSES: Record<Repeat, Pick<Finding, 'code' | 'message'>> = {
  'other-poison': {
    code: 'uninitialized-read',
    message:
      'The answer depends on what memory held before the launch: it is right after one filling of the output and shared memory, and wrong after another. Look for a value that is read before it is written, or from beyond the end of an input.',
  },
  'same-start': {
    code: 'data-race',
    message: `Two launches from the same start gave different answers, one right and one wrong. ${RACE}, for a __shared__ variable that is used before it is set, or for a __device__ variable that keeps its value from one launch to the next.`,
  },
  'now-and-then': {
    code: 'data-race',
    message: `One launch in four gave a wrong answer. The last, which is shown, was right. ${RACE}.`,
  },
  'with-copies': {
    code: 'data-race',
    message: `The first launches were right, and the one that also copies the data in and back was wrong. ${RACE}, or for a copy that does not wait for the kernel.`,
  },
  timed: {
    code: 'data-race',
    message: `The first launches were right, and a timed one was wrong. ${RACE}, or for a value that is left over from an earlier launch.`,
  },
};

/** `first` is the run as its right pass left it, and `last` is what the latest pass gave. */
export function judgeRepeat(first: Run, last: Verification, repeat: Repeat): Run {
  const run = judge(first, last);
  // It ends at the first pass's count.
  delete run.curve;
  const cause: Finding = { ...CAUSES[repeat], severity: 'error' };
  return { ...run, status: 'wrong', findings: [cause, ...run.findings] };
}
