/** The findings that a problem may name. A misspelt one would silently cost nobody anything. */
import { InputError } from '../../base/errors';
import { readName } from '../../base/params/param';
import { FINDING_PAGES, type FindingCode } from '../finding-codes';

/** Any kernel gets these where they cost. */
const ADVICE: FindingCode[] = [
  'uncoalesced-access',
  'bank-conflicts',
  'divergent-branch',
  'atomic-contention',
  'double-precision',
  'local-memory',
];

/** These come one at a time, and only where a problem's own kernels teach them. */
const NEXT_STEPS: FindingCode[] = [
  'uniform-loads',
  'repeated-loads',
  'tree-in-one-warp',
  'too-many-merges',
  'redundant-work',
];

export const TEACHABLE = [...ADVICE, ...NEXT_STEPS];

const { kernels, launches, programs } = FINDING_PAGES;
const FORBIDDABLE = [...ADVICE, ...kernels, ...launches, ...programs, 'partial-replay'];

export function checkForbidden(code: string): void {
  if (NEXT_STEPS.some((step) => step === code))
    throw new InputError(
      `${code} is a hint at a next step, which not every such kernel gets, so no mark can depend on it.`,
    );
  readName(code, FORBIDDABLE, 'a finding to forbid');
}

export const checkTaught = (code: string): string => readName(code, TEACHABLE, 'advice to teach');
