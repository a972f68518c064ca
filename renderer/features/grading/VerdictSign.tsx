import { Check, CircleHelp, X } from 'lucide-react';
import type { Mark } from '#common/grading/marks';

const SIGNS = { passed: Check, failed: X, undecided: CircleHelp };

export function VerdictSign({ verdict }: Pick<Mark, 'verdict'>) {
  const Icon = SIGNS[verdict];
  return <Icon className={`sign ${verdict}`} size={14} role="img" aria-label={verdict} />;
}
