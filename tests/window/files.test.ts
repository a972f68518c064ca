import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { columnsOf } from '#common/views/tables/table';
import { filesIn, HOSTILE_TITLES, recording, snapshotAt } from '../support/fixtures';
import { scratch } from '../support/lab';
import { choosing } from '../support/window';
import { describeWindow, drop, shows, testWindow } from '../support/window-test';

function handedIn(preset, more = {}) {
  const file = path.join(scratch(), 'handed in.warpscope');
  writeFileSync(file, JSON.stringify({ ...recording(preset), recording: undefined, ...more }));
  return file;
}

describeWindow('files in the window', () => {
  it('a run is set up, saved and exported from the keyboard alone', async () => {
    const ui = await testWindow();
    const { keyboard } = ui.page;
    const folder = await ui.saveInto();
    async function tabTo(name) {
      const focused = () =>
        ui.page.evaluate(
          () => document.activeElement.ariaLabel ?? document.activeElement.innerText,
        );
      for (let presses = 0; (await focused()) !== name; presses++) {
        expect(presses, name).toBeLessThan(80);
        await keyboard.press('Tab');
      }
    }
    await keyboard.press('ControlOrMeta+3');
    await tabTo('Samples');
    await keyboard.type('1e4');
    await keyboard.press('ControlOrMeta+Enter');
    await ui.settled();
    await keyboard.press('ControlOrMeta+Shift+S');
    await keyboard.type('Darts\n');
    await shows(ui, '.toast', /Saved the preset "Darts"/);
    await keyboard.press('ControlOrMeta+E');
    await ui.button('Standalone .cu').waitFor();
    await keyboard.type('Week 3');
    for (const [index, name] of [
      'Save snapshot',
      'HTML',
      'PDF',
      'SVG',
      'PNG',
      'CSV of the runs',
      'CSV of the curve',
      'Standalone .cu',
    ].entries()) {
      await tabTo(name);
      await keyboard.press('Enter');
      await expect
        .poll(() => readdirSync(folder).filter((file) => !file.endsWith('.tmp')).length, {
          message: name,
        })
        .toBe(index + 1);
    }
    const starts = Object.fromEntries(
      filesIn(folder).map((file) => [
        path.basename(file),
        readFileSync(file, 'latin1').slice(0, 4),
      ]),
    );
    expect(starts).toEqual({
      'Week-3.warpscope': '{\n  ',
      'Week-3.html': '<!do',
      'Week-3.pdf': '%PDF',
      'Week-3-convergence.svg': '<svg',
      'Week-3-convergence.png': '\x89PNG',
      'Week-3.csv': '\xEF\xBB\xBFt',
      'Week-3-curve.csv': '\xEF\xBB\xBFv',
      'Week-3-xorwow.cu': '// M',
    });
    expect(snapshotAt(path.join(folder, 'Week-3.warpscope')).runs[0].result.hits).toBe(7856);
  });

  it("a GPU's snapshot opens from the command line with its own numbers and charts", async () => {
    const file = handedIn('textbook-matmul');
    const [ui, snapshot] = [await testWindow({ args: [file] }), snapshotAt(file)];
    await shows(ui, '.context', new RegExp(`Measured on ${snapshot.machine.gpu.name}`));
    const row = await ui.page.locator('.runs [data-variant=naive]').innerText();
    for (const { cell } of columnsOf(snapshot).filter(({ numeric }) => numeric))
      expect(row).toContain(cell(snapshot.runs[2]));
    await ui.page.getByRole('radio', { name: 'SM' }).check();
    for (const tab of ['Speedup', 'Timeline', 'Roofline', 'Timing']) {
      await ui.tab(tab);
      await ui.drawn();
      expect(
        [await ui.page.locator('.main .chart').count(), await ui.page.locator('.recorded').count()],
        tab,
      ).toEqual([1, 0]);
    }
    const folder = await ui.saveInto();
    await ui.menu('saveSnapshot');
    await shows(ui, '.toast', /Saved/);
    expect(snapshotAt(filesIn(folder)[0])).toEqual(snapshot);
  });

  it('a dropped file keeps its title as text, and a broken one says where', async () => {
    const ui = await testWindow();
    const folder = await ui.saveInto();
    for (const title of HOSTILE_TITLES) {
      await drop(
        ui,
        'dropped',
        readFileSync(handedIn('textbook-fill', { title, notes: title }), 'utf8'),
      );
      await expect.poll(() => ui.page.locator('.context b').textContent()).toBe(`${title}.`);
      await ui.button('Export').click();
      await ui.field('Notes').fill(`${title} again`);
      await ui.button('Close').click();
      await ui.menu('saveSnapshot');
    }
    await ui.go('History');
    await expect
      .poll(async () => (await ui.page.locator('.entry').allTextContents()).sort())
      .toEqual([...HOSTILE_TITLES].sort());
    expect(await ui.page.locator('main img, main script').count()).toBe(0);
    await expect
      .poll(() => readdirSync(folder).filter((name) => /^[\w-]+\.warpscope$/.test(name)))
      .toHaveLength(HOSTILE_TITLES.length);
    await drop(ui, 'cut.json', '{\n"format": "warpsc');
    await shows(ui, '[role=alert]', /cut\.json, line 2.*cut off/);
  });

  it('a report on unified memory can be made from the recording on show', async () => {
    const ui = await testWindow();
    const folder = await ui.saveInto();
    await ui.preset('Cold unified memory');
    await ui.drawn();
    await ui.button('Export').click();
    await ui.field('Title').fill('Week 5');
    await ui.button('Export the recording').click();
    await ui.field('Notes').fill('Pages move on demand.');
    await ui.button('HTML').click();
    await shows(ui, '.toast', /Saved/);
    expect(readFileSync(filesIn(folder)[0], 'utf8')).toMatch(
      /Week 5[^]*A recording, made on NVIDIA[^]*Pages move on demand[^]*faults: [\d,]+ GPU groups/,
    );
  });

  it('presets are imported, renamed, deleted and brought back', async () => {
    const ui = await testWindow();
    const card = (name) => ui.page.getByRole('article', { name, exact: true });
    await ui.go('Presets');
    await choosing(ui, () => ui.button('Import…').click(), 'tests/fixtures/v1/preset.json');
    await ui.button('Rename', card('Übung 3')).click();
    await ui.field('Name').fill('Mine');
    await ui.button('Save').click();
    await ui.button('Duplicate', card('Mine')).click();
    await ui.button('Delete', card('Mine')).click();
    await card('Mine').waitFor({ state: 'detached' });
    await ui.button('Undo').click();
    await card('Mine copy').waitFor();
    await ui.preset('Mine');
    expect(await ui.banner()).toBe('All 2 results are right.');
  });
});
