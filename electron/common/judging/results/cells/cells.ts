import { digits } from '../../../base/format';
import { matrixResult } from '../../../model/run';
import { methodObjection } from '../objection';
import type { ResultKind } from '../result-kind';
import { judgeCells, type MatrixCheck } from './judge-cells';
import { cellContradictions, cellDisagreements } from './verify-cells';

const writeSum = (sum: number): string =>
  Math.abs(sum) < 1e-3 || Math.abs(sum) > 2 ** 53
    ? digits(sum)
    : sum.toLocaleString('en-US', { maximumFractionDigits: 2 });

/** Arrays, each cell of which is compared with its right value. */
export const cells: ResultKind<MatrixCheck> = {
  judge: judgeCells,
  describe(run) {
    const { checksum, relativeError } = matrixResult(run) ?? {};
    const error = relativeError === undefined ? '' : `, error ${relativeError.toExponential(1)}`;
    return checksum === undefined ? '' : `sum ${writeSum(checksum)}${error}`;
  },
  columns(run) {
    const result = matrixResult(run);
    if (!result) return {};
    const { unwritten, checksum, relativeError } = result;
    return { unwritten_cells: unwritten, checksum, relative_error: relativeError };
  },
  printed(run) {
    const result = matrixResult(run);
    return result && `unwritten ${result.unwritten}, checksum ${result.checksum}`;
  },
  printingCall: (_, arrays) => `printAnswer(launch, ${arrays.join(', ')})`,
  contradictions: cellContradictions,
  disagreements: (run, right) => [...cellDisagreements(run, right), methodObjection(run, right)],
};
