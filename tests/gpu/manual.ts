/** What the manual shows under "# With a GPU". */
import { it } from 'node:test';
import { FINDING_PAGES } from '#common/model/finding-codes';
import { checkExampleOf, exampleOfFinding, followPagesWith, testShell } from '../support/manual';
import { isInstalled } from '../support/programs';

export function manual(lab) {
  for (const code of Object.values(FINDING_PAGES).flat())
    if (exampleOfFinding(code)?.needs)
      it(`the example of ${code} gives it, and its fix does not`, () => checkExampleOf(lab, code));

  followPagesWith(it, 'a GPU', testShell);
  const skip = !isInstalled('ncu') && 'ncu is not installed.';
  followPagesWith((name, body) => it(name, { skip }, body), 'a GPU and ncu', testShell);
}
