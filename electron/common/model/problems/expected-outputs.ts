/** A packed problem may hold its reference's outputs, and not the reference. */
import { sameJson } from '../../base/collections';
import { InputError, within } from '../../base/errors';
import type { Params } from '../../base/params/param';
import type { ExpectedOutput } from './definition';
import { at } from './formulas';
import { bytesIn, resultsIn } from './layout';
import type { Problem } from './problem';
import { readParams } from './read-params';

/** The parameters that the right answer depends on. */
export const dataParamsOf = ({ params: declared }: Problem, params: Params): Params =>
  Object.fromEntries(Object.entries(params).filter(([name]) => declared[name]?.scope === 'data'));

export const answerBytesAt = (problem: Problem, params: Params): number =>
  bytesIn(resultsIn(problem.layout(params)));

/** Ask the problem of a request: that of a run has none. */
export const expectedOutputAt = (problem: Problem, params: Params): ExpectedOutput | undefined =>
  problem.data.expected?.find((stored) =>
    sameJson(
      dataParamsOf(problem, readParams(problem, stored.params)),
      dataParamsOf(problem, readParams(problem, dataParamsOf(problem, params))),
    ),
  );

export function checkExpectedOutputs(problem: Problem): void {
  problem.data.expected?.forEach(({ params, base64 }, index) =>
    at(['expected', index], () => {
      const read = within('params', () => readParams(problem, params));
      if (base64.length !== 4 * Math.ceil(answerBytesAt(problem, read) / 3))
        throw new InputError('This output does not have the size of the results.', ['base64']);
    }),
  );
}
