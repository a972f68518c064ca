/** What the user types is kept, and what they started is not cancelled behind their back. */
import { readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { makePreset } from '#common/files/preset';
import { LONGEST_SOURCE } from '#common/model/source/own-kernel';
import { testCli } from '../support/cli';
import { recording, snapshotAt } from '../support/fixtures';
import { scratch } from '../support/lab';
import { choosing, startEndlessRun } from '../support/window';
import {
  describeWindow,
  drop,
  seriousViolations,
  shows,
  startOwnKernel,
  storedSettings,
  testWindow,
  typeLine,
} from '../support/window-test';

const historyOf = ({ home }) =>
  readdirSync(path.join(home, 'history'))
    .filter((name) => name.endsWith('.warpscope'))
    .map((name) => ({
      id: path.parse(name).name,
      ...snapshotAt(path.join(home, 'history', name)),
    }));

const presetText = (name, request, more) =>
  JSON.stringify({ ...makePreset(name, '', request), ...more });

describeWindow('typed text', () => {
  it('a kernel outlasts bad settings, other tabs, a huge paste, a file and a late Undo', async () => {
    const home = scratch();
    const requests = [{ experiment: 'fill', params: { rows: 'many', cols: 31 } }];
    writeFileSync(
      path.join(home, 'settings.json'),
      JSON.stringify({ theme: 'sepia', requests, drafts: { fill: '// stored\n' } }),
    );
    const ui = await testWindow({ home });
    await shows(ui, '.toast', /cannot be used in "theme"[^]*controls of fill.*params\.rows/);
    expect(await ui.field('Columns').inputValue()).toBe('31');
    await startOwnKernel(ui);
    await typeLine(ui, '// undone');
    await ui.tab('Heatmap');
    await ui.go('History');
    await ui.go('Grid fill');
    await ui.field('Your kernel').press('ControlOrMeta+Z');
    await shows(ui, '.cm-content', /^\/\/ stored\s*$/);

    await ui.page.keyboard.press('ControlOrMeta+A');
    await ui.field('Your kernel').evaluate((editor, length) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text/plain', 'x'.repeat(length));
      editor.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
    }, LONGEST_SOURCE + 1);
    await shows(ui, '.toast', /100,001 characters, and a kernel may have 100,000/);
    await shows(ui, '.cm-content', /^\/\/ stored\s*$/);

    // Toasts must not run out while a slow machine gets on with the test.
    await ui.page.evaluate(() => {
      const real = setTimeout;
      window.setTimeout = (act, ms) => (ms >= 10_000 ? 0 : real(act, ms));
    });
    const kernel = { source: '// theirs\n' };
    await drop(ui, 'theirs.json', presetText('theirs', { experiment: 'fill', params: {}, kernel }));
    await ui.button('Trust and run').click();
    await typeLine(ui, '// later');
    await ui.button('Undo').click();
    await shows(ui, '.cm-content', /^\/\/ stored\s*$/);
    await ui.button('Earlier kernels').click();
    await shows(ui, 'dialog .cm-content', /^\/\/ later\n\/\/ theirs/);
    expect(await seriousViolations(ui)).toEqual([]);
    await ui.close();
    expect(storedSettings(home).earlierKernels.map(({ source }) => source)).toEqual([
      '// later\n// theirs\n',
      '// stored\n',
    ]);
  });

  it('titles and notes outlast a run, a pin, an import and a double click', async () => {
    const ui = await testWindow();
    await startEndlessRun(ui);
    await ui.page.keyboard.press('ControlOrMeta+E');
    await ui.field('Title').fill('During');
    await ui.field('Notes').fill('n'.repeat(20_001));
    await shows(ui, 'dialog', /20,001 characters, and is not saved/);
    await ui.field('Notes').fill('Typed early');
    await ui.menu('cancel');
    await ui.settled();
    await ui.button('Close').click();
    await expect
      .poll(() => historyOf(ui))
      .toMatchObject([{ title: 'During', notes: 'Typed early' }]);

    const [{ id }] = historyOf(ui);
    expect(
      (await testCli({ home: ui.home }).run(`history edit ${id} --notes Outside`)).status,
    ).toBe(0);
    await ui.go('History');
    await ui.button('Pin').click();
    await expect
      .poll(() => historyOf(ui))
      .toMatchObject([{ title: 'During', notes: 'Outside', pinned: true }]);

    await ui.go('Grid fill');
    await ui.run();
    await ui.go('History');
    await expect.poll(() => ui.page.locator('.entry').count()).toBe(2);
    const remove = ui.button('Delete').first();
    await remove.click();
    await expect.poll(() => ui.page.locator('.entry').count()).toBe(1);
    await remove.dispatchEvent('click', { detail: 2 });
    const shownDate = await ui.page.locator('.history td').nth(3).innerText();
    await ui.page.getByRole('searchbox').fill('no such run');
    await shows(ui, '.page', /No run has all those words/);
    await ui.page.getByRole('searchbox').fill(shownDate);
    await shows(ui, '.entry', /^During$/);

    const file = path.join(scratch(), 'titled.json');
    writeFileSync(file, presetText('week-3', { experiment: 'pi' }, { title: 'Darts, week 3' }));
    await ui.go('Presets');
    await choosing(ui, () => ui.button('Import…').click(), file);
    const card = ui.page.getByRole('article', { name: 'Darts, week 3' });
    await ui.button('Rename', card).click();
    await ui.field('Description').fill('Edited');
    await ui.page.keyboard.press('Escape');
    await ui.button('Rename', card).click();
    await ui.button('Save').click();
    await card.getByText('Edited').waitFor();
  });

  it('an invalid field is never used, saved or left to go stale', async () => {
    const ui = await testWindow();
    await ui.field('Rows').fill('12x');
    await ui.go('History');
    await ui.page.keyboard.press('ControlOrMeta+Shift+S');
    await shows(ui, '.toast', /^Rows: "12x"/);
    expect(await ui.page.locator('dialog').count()).toBe(0);
    await ui.go('Grid fill');
    expect(await ui.field('Rows').inputValue()).toBe('12x');
    await ui.button('Back to the defaults').click();
    await expect.poll(() => ui.field('Rows').inputValue()).toMatch(/^[\d,]+$/);

    const upTo = (most) => Array.from({ length: most }, (_, index) => index + 1).join(', ');
    await ui.button('Sweep a parameter').click();
    await ui.field('Values of size').fill('512, 8,192');
    await shows(ui, '.controls [role=alert]', /ambiguous/);
    await ui.field('Values of size').fill(upTo(40));
    await ui.button('Sweep another').click();
    await ui.field('Values of blockX').fill(upTo(30));
    await shows(ui, '.controls [role=alert]', /1,200 points/);
    await ui.field('Values of size').fill('8, 9');
    await ui.page.locator('.controls [role=alert]').waitFor({ state: 'detached' });
    await expect.poll(() => storedSettings(ui.home).requests[0].sweep[1].values.length).toBe(30);
  });

  it('a run is cancelled only with notice, and several files all open', async () => {
    const ui = await testWindow();
    const files = ['Ada', 'Bo'].flatMap((title) => [
      `${title}.warpscope`,
      JSON.stringify({ ...recording('textbook-pi'), title }),
    ]);
    const aMinuteLater = () =>
      ui.page.evaluate(() => {
        const now = performance.now.bind(performance);
        performance.now = () => now() + 60_000;
      });
    await startEndlessRun(ui);
    await aMinuteLater();
    for (const interrupt of [() => ui.page.keyboard.press('Escape'), () => ui.menu('reset')]) {
      await interrupt();
      await ui.button('Keep running').click();
    }
    const asked = await ui.app.evaluate(
      ({ dialog, BrowserWindow }) =>
        new Promise((done) => {
          dialog.showMessageBox = async (_, { detail }) => (done(detail), { response: 0 });
          BrowserWindow.getAllWindows()[0].close();
        }),
    );
    expect(asked).toBe('The run of Monte Carlo pi will be cancelled.');
    await drop(ui, ...files);
    await shows(ui, '.opened-files', /2 files open/);
    await shows(ui, 'dialog', /Cancel the run to open a saved run\?[^]*has taken/);
    await ui.button('Cancel the run').click();
    await shows(ui, '.toast', /Monte Carlo pi was cancelled to open a saved run/);
    await shows(ui, '.context b', /^Bo\.$/);
    await ui.button('Ada.warpscope').click();
    await shows(ui, '.context b', /^Ada\.$/);

    await ui.button('Back to the defaults').click();
    await ui.field('Samples').fill('1e12');
    await ui.field('Budget').fill('0.01');
    await ui.run();
    await shows(ui, '.over-budget', /cpu-naive: One pass would take/);
  });
});
