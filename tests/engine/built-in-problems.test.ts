/** What holds for every built-in problem, by rule: a new folder is tested without a word here. */
import { describe, expect, it } from 'vitest';
import { sum } from '#common/base/collections';
import { builtInProblems } from '#common/model/problems/catalogue';
import { allRight, checkAll } from '../support/cases';
import { sharedLab } from '../support/cpu-lab';
import { whyNoClang } from '../support/kernels';
import { describeUnless } from '../support/needs';
import { errorsIn, replayed } from '../support/replays';

const lab = sharedLab();
const ADVICE = [
  'uncoalesced-access',
  'bank-conflicts',
  'divergent-branch',
  'atomic-contention',
  'double-precision',
  'local-memory',
];

const totalOf = ({ costs }, kind) => sum(costs.map((line) => line[kind]));
const replayedCodes = ({ findings }) =>
  findings.map(({ code }) => code).filter((code) => !code.startsWith('partial-'));

describeUnless(await whyNoClang(lab), 'on the emulator', () => {
  describe.each(builtInProblems.filter(({ kernel }) => kernel))(
    '$name',
    ({ name, cases, files, textbookKernels }) => {
      it('has every variant right on every case, and free of hazards', async () => {
        for (const { params } of cases) {
          for (const run of await checkAll(lab, name, params))
            expect(replayedCodes(run).filter((code) => !ADVICE.includes(code))).toEqual([]);
        }
      });

      it('has a native reference that agrees with reference.cu', async () => {
        for (const { params } of cases)
          allRight([await replayed(lab, name, files['reference.cu'], params)]);
      });

      it('has a starter that compiles and runs without a hazard', async () => {
        const run = await replayed(lab, name, files['starter.cu'], cases[0].params);
        expect(run.result).toBeDefined();
        expect(errorsIn(run).filter((code) => !/^(wrong|unwritten)-cells$/.test(code))).toEqual([]);
      });

      if (textbookKernels.length === 0) return;
      it('has textbook kernels that give just the findings that they teach', async () => {
        const names = textbookKernels.map((kernel) => kernel.name);
        const runs = allRight(await lab.check(name, {}, names));
        expect(runs.map((run) => [run.variant, replayedCodes(run)])).toEqual(
          textbookKernels.map(({ name, teaches = [] }) => [name, teaches]),
        );

        // Each step removes a finding, or else a good part of what is counted.
        runs.slice(1).forEach((run, step) => {
          const before = runs[step];
          const removed = replayedCodes(before).filter(
            (code) => !replayedCodes(run).includes(code),
          );
          const saved = ['instructions', 'sectors', 'wavefronts'].filter(
            (kind) => totalOf(run, kind) < 0.9 * totalOf(before, kind),
          );
          expect([...removed, ...saved], run.variant).not.toEqual([]);
        });
      });
    },
  );
});
