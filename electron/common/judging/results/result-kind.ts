/** A problem's answer is arrays of cells, or a tally. This is all that depends on which. */
import type { Machine } from '../../model/machine';
import type { Finding, Run } from '../../model/run';
import type { Objection } from './objection';

/** `Check` is what the addon counts of such an answer. */
export interface ResultKind<Check> {
  judge(run: Run, check: Check): { findings: Finding[]; result: Run['result'] };

  /** In a few words. Empty for a run without a result. */
  describe(run: Run): string;
  /** For CSV. */
  columns(run: Run): Record<string, number | undefined>;
  /** The figures that an exported program prints, and its call that prints them from `arrays`. */
  printed(run: Run): string | undefined;
  printingCall(run: Run, arrays: string[]): string;

  /** Where an `ok` run from a file contradicts itself. Undefined if its result is of another kind. */
  contradictions(run: Run): Objection[] | undefined;
  /** Where it differs from a `right` run that was done here. `machine` is the one that it claims. */
  disagreements(run: Run, right: Run, machine?: Machine): Objection[];
  /** Why no right run can be compared with it. */
  whyUnverifiable?(run: Run): string | undefined;
}
