/** The findings that a case may forbid. A misspelt one would silently cost nobody anything. */
import { readName } from '../../base/params/param';
import { HAZARD_CODES } from '../hazards';

/** A run that is `ok` can have these, so forbidding one changes marks. */
const ADVICE_AND_NOTES = [
  'uncoalesced-access',
  'bank-conflicts',
  'divergent-branch',
  'atomic-contention',
  'double-precision',
  'local-memory',
  'uniform-loads',
  'repeated-loads',
  'tree-in-one-warp',
  'too-many-merges',
  'redundant-work',
  'division-by-zero',
  'same-value-race',
  'partial-warp',
  'idle-sms',
  'partial-replay',
  'printed-too-much',
  'compile-warning',
  'result-from-host',
  'unchecked-error',
  'memory-leak',
];

/** These cost a case anyway, so naming one does no harm. */
const MISTAKES = [
  ...HAZARD_CODES,
  ...['wrong-cells', 'unwritten-cells', 'unused-dimension', 'compile-error'],
  ...['kernel-timeout', 'stack-overflow', 'assertion-failed', 'host-pointer', 'use-after-free'],
];

export function checkForbidden(code: string): void {
  if (!MISTAKES.includes(code)) readName(code, ADVICE_AND_NOTES, 'a finding to forbid');
}
