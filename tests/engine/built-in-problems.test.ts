/** What holds for every built-in problem, by rule: a new folder is tested without a word here. */
import { describe, expect, it } from 'vitest';
import { builtInProblems, problemOf } from '#common/model/problems/catalogue';
import { allRight, checkAll } from '../support/cases';
import { ownLab, sharedLab } from '../support/cpu-lab';
import { whyNoClang } from '../support/kernels';
import { describeUnless } from '../support/needs';
import { TEACHABLE } from '#common/model/problems/forbidden';
import { errorsIn, replayed } from '../support/replays';

const lab = sharedLab();

const replayedCodes = ({ findings }) =>
  findings.map(({ code }) => code).filter((code) => !code.startsWith('partial-'));

it('replays textbook kernels whole where only their data fits in memory', async () => {
  const small = ownLab({ WARPSCOPE_MEMORY_MB: '2' });
  for (const [name, params] of [
    ['fill', { size: 300 }],
    ['histogram', { n: 300_000 }],
    ['scan', { n: 50_000 }],
  ]) {
    const variants = problemOf({ experiment: name }).textbookKernels.map((kernel) => kernel.name);
    allRight(await small.check(name, params, variants));
  }
});

describeUnless(await whyNoClang(lab), 'on the emulator', () => {
  describe.each(builtInProblems.filter(({ kernel }) => kernel))(
    '$name',
    ({ name, cases, files, textbookKernels }) => {
      it('has every variant right on every case, and free of hazards', async () => {
        for (const { params } of cases) {
          for (const run of await checkAll(lab, name, params))
            expect(replayedCodes(run).filter((code) => !TEACHABLE.includes(code))).toEqual([]);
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
        const runs = allRight(
          (
            await lab.snapshot(
              { experiment: name, variants: names },
              { untimed: true, pictured: true },
            )
          ).runs,
        );
        expect(runs.map((run) => [run.variant, replayedCodes(run)])).toEqual(
          textbookKernels.map(({ name, teaches = [] }) => [name, teaches]),
        );

        // The Warp view can show each finding.
        for (const { findings, warps } of runs) {
          for (const { lines } of findings.filter(({ code }) => TEACHABLE.includes(code)))
            expect(warps.map(({ line }) => line)).toContain(lines[0]);
        }

        // Up a ladder, each step removes a finding. Kernels that teach the same are no ladder.
        if (new Set(runs.map((run) => replayedCodes(run).join())).size === 1) return;
        runs.slice(1).forEach((run, step) => {
          const removed = replayedCodes(runs[step]).filter(
            (code) => !replayedCodes(run).includes(code),
          );
          expect(removed, run.variant).not.toEqual([]);
        });
      });
    },
  );
});
