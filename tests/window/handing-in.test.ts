import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { recording, snapshotAt } from '../support/fixtures';
import { edited } from '../support/handing-in';
import { scratch } from '../support/lab';
import { choosing } from '../support/window';
import { describeWindow, shows, testWindow } from '../support/window-test';

const released = (name) => ({
  ...snapshotAt(`tests/fixtures/v1/${name}.warpscope`),
  recording: undefined,
});

function classFolder() {
  const folder = path.join(scratch(), 'class');
  mkdirSync(folder);
  const cancelled = edited(released('add'), (run) =>
    Object.assign(run, { status: 'cancelled', timing: undefined }),
  );
  const unmarked = { ...recording('textbook-transfer'), recording: undefined };
  for (const [name, snapshot] of Object.entries({ a: released('fill'), b: cancelled, c: unmarked }))
    writeFileSync(path.join(folder, `${name}.warpscope`), JSON.stringify(snapshot));
  copyFileSync('package.json', path.join(folder, 'package.json'));
  writeFileSync(path.join(folder, 'essay.pdf'), '');
  return folder;
}

describeWindow('snapshots from others', () => {
  it('are verified, and compared with a run that has become wrong', async () => {
    const ui = await testWindow();
    const folder = classFolder();
    await ui.go('Verify');
    await choosing(ui, () => ui.button('Choose a folder…').click(), folder);
    await shows(
      ui,
      '.page',
      /4 files: 2 with problems, 1 checked only in part; 1 other left out[^]*b\.warpscope\s+ok in part[^]*c\.warpscope\s+duplicate[^]*package\.json\s+unreadable[^]*Left out[^]*essay\.pdf/,
    );
    expect(await ui.page.locator('.verified .good').allInnerTexts()).toEqual(['ok']);

    await ui.go('Grid fill');
    await ui.field('Grid').fill('1x1');
    await ui.field('Block').fill('4x4');
    await ui.run();
    await ui.tab('Compare');
    await choosing(ui, () => ui.button('Baseline from a file…').click(), [
      path.join(folder, 'a.warpscope'),
    ]);
    await shows(ui, '.comparison', /1 run has become wrong\. naive: [^]*now wrong, was ok/);

    const saved = await ui.saveInto();
    await ui.menu('export');
    await ui.button('CSV of the pairs').click();
    const tables = () =>
      readdirSync(saved)
        .filter((name) => name.endsWith('.csv'))
        .map((name) => readFileSync(path.join(saved, name), 'utf8'));
    await expect.poll(tables).toEqual([expect.stringMatching(/\nnaive,naive,ok,wrong,/)]);
  });
});
