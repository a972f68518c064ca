import { clamp } from '../../../base/collections';
import { plural } from '../../../base/format';
import { tallyResult } from '../../../model/run';
import type { ResultKind } from '../result-kind';
import { dartsThrown, samplesOf } from './estimate';
import { judgeTally, type TallyCheck } from './judge-tally';
import { tallyContradictions, tallyDisagreements } from './verify-tally';

/** One count of hits, which is checked exactly, or by statistics if its kernel drew its own darts. */
export const tally: ResultKind<TallyCheck> = {
  judge: judgeTally,
  describe(run) {
    const result = tallyResult(run);
    if (!result) return '';
    const places = clamp(1 - Math.floor(Math.log10(result.standardError || 1)), 4, 9);
    return `π ≈ ${result.estimate.toFixed(places)}, ${plural(result.hits, 'hit')}`;
  },
  columns(run) {
    const result = tallyResult(run);
    if (!result) return {};
    const { hits, drawn, estimate, standardError } = result;
    return { hits, drawn, estimate, standard_error: standardError };
  },
  printed(run) {
    const result = tallyResult(run);
    return result && `hits ${result.hits}, drawn ${result.drawn}`;
  },
  printingCall: (run, [total]) =>
    `printTally(launch, ${total}, ${samplesOf(run)}, ${dartsThrown(run)})`,
  contradictions: tallyContradictions,
  disagreements: tallyDisagreements,
  whyUnverifiable: ({ result }) =>
    result?.check === 'statistical'
      ? 'it drew its own darts, so its hits were only found to be likely'
      : undefined,
};
