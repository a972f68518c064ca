import { describe, expect, it } from 'vitest';
import { FINDING_PAGES } from '#common/model/finding-codes';
import { sectionsOf } from '#common/views/manual/pages';
import { whyNoPrograms } from '../support/checking-programs';
import { testCli } from '../support/cli';
import { sharedLab } from '../support/cpu-lab';
import { checkExampleOf, exampleOfFinding, pageOfFinding, pageText } from '../support/manual';
import { describeUnless } from '../support/needs';

/** The compiler holds every finding that Warpscope makes to this list. */
const CODES = Object.values(FINDING_PAGES).flat();
const lab = sharedLab();

describe('the pages of findings', () => {
  it.each(Object.entries(FINDING_PAGES))('%s has just its codes', (page, codes) => {
    const [, ...sections] = sectionsOf(pageText(`findings/${page}.md`));
    expect(sections.map(({ heading }) => heading)).toEqual(codes);
  });

  it('give each code an example and a fix', () => {
    const lacking = (code) =>
      !/(```diff|\*\*Example:\*\*).*\*\*Fix:\*\*/s.test(pageOfFinding(code));
    expect(CODES.filter(lacking)).toEqual([]);
  });

  it('are printed by explain, as are the terms', async () => {
    const cli = testCli();
    const { stdout } = await cli.run('explain [data-race]');
    expect(stdout).toMatch(/^data-race\n\nTwo threads.*\n {2}\+ +if \(i < n\) atomicAdd.*\nFix: /s);
    expect(stdout).not.toMatch(/`|\*\*|\.md|same-value-race/);
    expect((await cli.run('explain Bank conflicts')).stdout).toMatch(/^bank-conflicts/);
    expect((await cli.run('explain SMs')).stdout).toMatch(/streaming multiprocessor/);
    expect(await cli.run('explain constructor')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('is no finding or term'),
    });
  });
});

describeUnless(
  await whyNoPrograms(lab),
  'a mistake gives its finding, and its fix does not',
  () => {
    for (const code of CODES.filter(exampleOfFinding))
      it(code, async ({ skip }) => {
        if (exampleOfFinding(code).needs)
          skip('It needs a GPU: the GPU suite runs it, as "manual".');
        await checkExampleOf(lab, code);
      });
  },
);
