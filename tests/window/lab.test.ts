import { expect, it } from 'vitest';
import { describeWindow, seriousViolations, shows, testWindow } from '../support/window-test';

describeWindow('the window', () => {
  it('runs all five experiments, to their known answers', async () => {
    const ui = await testWindow();
    await ui.button('Explore').click();
    await shows(ui, '.details', /sum 300 /);
    for (const [title, fields, answer] of [
      ['Grid fill', { Rows: '1k', Columns: '2^5', Value: '-2' }, /sum -64,000 /],
      ['Transfer', { Rows: '1', Columns: '6' }, /sum 2\.11 /],
      ['Monte Carlo pi', { Samples: '10,000' }, /7,856 hits/],
      ['Matrix multiply', { m: '300', n: '200', k: '100', Block: '32×8' }, /sum 1,511,125\.\d/],
      ['Matrix add', { Rows: '1e3', Columns: '1 000' }, /sum 16,778,480,113,108 /],
    ]) {
      await ui.go(title);
      for (const [name, text] of Object.entries(fields)) await ui.field(name).fill(text);
      await ui.run();
      await ui.page.locator('.runs [data-variant^=cpu] button').last().click();
      await shows(ui, '.details', answer);
      expect(await ui.banner()).toMatch(/right\./);
    }
    await ui.go('History');
    await expect.poll(() => ui.page.locator('.history tbody tr').count()).toBe(5);
  });

  it('leaves nothing behind of a run that it started by itself, and then gave up', async () => {
    const ui = await testWindow();
    await ui.go('Matrix multiply');
    await ui.page.locator('.runs').waitFor();
    await ui.field('k').fill('1e5');
    await shows(ui, '.view', /Ready when you are/);
    await ui.field('m').fill('8');
    await ui.field('k').fill('8');
    await shows(ui, '.banner p', /results are right/);
  });

  it('is sandboxed, and may run no script but its own', async () => {
    const { page, errors, app } = await testWindow();
    expect(
      await page.evaluate(() => [typeof require, typeof process, Object.keys(window.warpscope)]),
    ).toEqual(['undefined', 'undefined', ['send', 'listen', 'passOnDrop']]);
    expect(
      await app.evaluate(({ BrowserWindow }) =>
        BrowserWindow.getAllWindows()[0].webContents.getLastWebPreferences(),
      ),
    ).toMatchObject({ sandbox: true, contextIsolation: true });
    await page.evaluate(() =>
      document.body.append(
        Object.assign(document.createElement('script'), { text: 'window.ran = true' }),
      ),
    );
    expect(await page.evaluate(() => window.ran)).toBeUndefined();
    await expect.poll(() => errors.join()).toMatch(/Content Security Policy/);
    errors.length = 0;
  });

  it('shows a mistake beside its control and as a picture, and fixes it in one click', async () => {
    const ui = await testWindow();
    await ui.field('Block').fill('4x4');
    await ui.field('Grid').fill('2x3');
    await shows(ui, '.controls .finding', /20 cells will never be written/);
    await shows(ui, '.banner p', /20 cells were never written/);
    await ui.settled();
    await ui.page.locator('.heatmap canvas').focus();
    for (const key of ['Down', 'Down', 'Right', 'Right', 'Right', 'Right', 'Right'])
      await ui.page.keyboard.press(`Arrow${key}`);
    await shows(ui, '.story', /Row 1, column 5[^]*blockIdx\s+\(1, 0\)[^]*1 \* 4 \+ 1 = 5/);
    await ui.button('Fix grid', ui.page.locator('.banner')).click();
    await shows(ui, '.banner p', /results are right/);
    await ui.field('Rows').fill('1.000');
    await shows(ui, '[role=alert]', /could mean 1 or 1000/);
  });

  it('zooms under the pointer, from a whole matrix down to cells that it fetches', async () => {
    const ui = await testWindow();
    await ui.field('Rows').fill('3000');
    await ui.field('Columns').fill('3000');
    await ui.run();
    const rowAndColumn = async () => {
      await ui.drawn();
      return (await ui.page.locator('.story b').innerText())
        .match(/[\d,]{2,}/g)
        .map((text) => Number(text.replaceAll(',', '')));
    };
    await ui.drawn();
    const box = await ui.page.locator('.heatmap canvas').boundingBox();
    const [x, y] = [box.x + box.width / 2 + 120, box.y + box.height / 3].map(Math.round);
    await ui.page.mouse.move(x, y);
    const before = await rowAndColumn();
    for (let turn = 0; turn < 3; turn++) await ui.page.mouse.wheel(0, -200);
    await expect.poll(() => ui.button('Zoom out').isEnabled()).toBe(true);
    await ui.page.mouse.move(x, y - 1);
    await ui.page.mouse.move(x, y);
    // A pixel of the whole matrix is about nine cells.
    expect(await rowAndColumn()).toEqual(before.map((cell) => expect.closeTo(cell, -1.5)));

    while (await ui.button('Zoom in').isEnabled()) await ui.button('Zoom in').click();
    await ui.drawn();
    await ui.page.locator('.heatmap canvas').hover();
    const [, row, col, index] = /Row ([\d,]+), column ([\d,]+)[^]* = (\d+)$/
      .exec(await ui.page.locator('.story').innerText())
      .map((text) => Number(text.replace(',', '')));
    const canvas = await ui.page.locator('.heatmap canvas').boundingBox();
    await ui.page.mouse.move(canvas.x + canvas.width / 2 + 96, canvas.y + canvas.height / 2);
    await shows(ui, '.story', new RegExp(`= ${row} \\* 3000 \\+ ${col + 1} = ${index + 1}$`));
  });

  it('has something on every tab without a GPU, and no serious violation for axe', async () => {
    const ui = await testWindow();
    const scan = async (where) => {
      for (const colorScheme of ['light', 'dark']) {
        await ui.page.emulateMedia({ colorScheme });
        expect(await seriousViolations(ui), `${where}, ${colorScheme}`).toEqual([]);
      }
    };
    for (const title of [
      'Grid fill',
      'Transfer',
      'Monte Carlo pi',
      'Matrix multiply',
      'Matrix add',
    ]) {
      await ui.go(title);
      await ui.settled();
      await ui.button('Baseline').click();
      await ui.run();
      for (const tab of await ui.page.getByRole('tab').allInnerTexts()) {
        await ui.tab(tab);
        await scan(`${title}, ${tab}`);
        expect(await ui.page.locator('.view .empty').allInnerTexts(), `${title}, ${tab}`).toEqual(
          [],
        );
      }
    }
    await ui.preset('The grid rounded down');
    await scan('a mistake');
    await ui.field('k').fill('1e6');
    await scan('a stale result');
    for (const command of [
      'export',
      'savePreset',
      'presets',
      'history',
      'verify',
      'device',
      'about',
    ]) {
      await ui.menu(command);
      await ui.page.locator('dialog[open], .page').last().waitFor();
      await scan(command);
      await ui.page.keyboard.press('Escape');
    }
  });

  it('remembers its controls and its size', async () => {
    const first = await testWindow();
    await first.go('Monte Carlo pi');
    await first.field('Samples').fill('10k');
    await first.resize(1111, 700);
    await first.theme('dark');
    await first.run();
    await first.close();
    const again = await testWindow({ home: first.home });
    expect([
      await again.field('Samples').inputValue(),
      await again.page.evaluate(() => [innerWidth, document.documentElement.dataset.theme]),
    ]).toEqual(['10,000', [1111, 'dark']]);
  });
});
