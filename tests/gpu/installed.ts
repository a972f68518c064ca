/** A package's own code and addon. WARPSCOPE_COMMAND is the path of its `warpscope`. */
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { builtInProblems } from '#common/model/problems/catalogue';
import { libraryVersion } from '#common/model/machine';
import { allRight } from '../support/cases';
import { testCli } from '../support/cli';

export function installed() {
  const { WARPSCOPE_COMMAND: command } = process.env;
  const options = { skip: !command && 'WARPSCOPE_COMMAND names no installed app.' };
  const cli = testCli({ command: [command] });

  it('its command runs every variant of every experiment', options, async () => {
    for (const { name } of builtInProblems) {
      const { runs } = await cli.json(
        `run ${name} --size ${name === 'pi' ? '1e4' : 333} --device gpu --budget 0.5`,
      );
      assert.equal(allRight(runs).length, runs.length);
    }
  });

  it('it counts page faults with whichever CUPTI is there', options, async (test) => {
    const { machine, runs } = await cli.json(
      'run add --size 1000 --memory managed --variant naive',
    );
    if (!libraryVersion(machine.cuda, 'cupti')) return test.skip('There is no CUPTI.');
    assert.ok(runs[0].profile.migration.bytesToDevice >= 8e6);
  });

  it('its window runs every experiment', options, async () => {
    // Only this needs Playwright, which a GPU server may not have.
    const ui = await (await import('../support/installed-app')).openInstalled(cli);
    try {
      await ui.field('Budget').fill('0.3');
      for (const { title } of builtInProblems) {
        await ui.go(title);
        await ui.run();
        assert.match(await ui.banner(), /results are right/);
        assert.match(await ui.page.locator('.runs [data-variant=tuned]').innerText(), /GPU\s+ok/);
      }
    } finally {
      await ui.close();
    }
  });
}
