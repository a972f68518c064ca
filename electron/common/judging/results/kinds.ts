import { problemOf, type OnProblem } from '../../model/problems/catalogue';
import type { Problem } from '../../model/problems/problem';
import type { Run } from '../../model/run';
import { cells } from './cells/cells';
import type { MatrixCheck } from './cells/judge-cells';
import type { ResultKind } from './result-kind';
import type { TallyCheck } from './tally/judge-tally';
import { tally } from './tally/tally';

export type Check = MatrixCheck | TallyCheck;

const KINDS: Record<Problem['result'], ResultKind<Check>> = { cells, tally };

export const resultKindOf = (on: OnProblem): ResultKind<Check> => KINDS[problemOf(on).result];

export const describeResult = (run: Run): string => resultKindOf(run).describe(run);
