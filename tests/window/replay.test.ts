import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { clangCommand } from '#common/base/install-commands';
import { testCli } from '../support/cli';
import { sharedLab } from '../support/cpu-lab';
import { edited, whyNoClang, WITHOUT_CLANG } from '../support/kernels';
import { describeUnless } from '../support/needs';
import { whyNoWindow } from '../support/window';
import {
  describeWindow,
  seriousViolations,
  shows,
  startOwnKernel,
  testWindow,
  typeLine,
} from '../support/window-test';

const kernel = (name) => readFileSync(`tests/kernels/${name}.cu`, 'utf8');

async function paste(ui, source) {
  await ui.field('Your kernel').press('ControlOrMeta+A');
  await ui.field('Your kernel').evaluate((editor, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', text);
    editor.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
  }, source);
}

async function smallMatmul() {
  const ui = await testWindow();
  await ui.resize(1280, 720);
  await ui.go('Matrix multiply');
  await startOwnKernel(ui);
  await ui.page.getByRole('button', { name: /^Use 64/ }).click();
  await shows(ui, '.runs [data-variant=custom]', /replay\s+ok/);
  return ui;
}

describeUnless(whyNoWindow() ?? (await whyNoClang(sharedLab())), 'a kernel without a GPU', () => {
  it('is mended from what stands on its lines, and in its pictures', async () => {
    const ui = await smallMatmul();
    const { page } = ui;

    await paste(ui, kernel('second-barrier'));
    await shows(ui, '.cm-note', /\(1\)\s[^]*line 15[^]*\(2\)\s+Thread .* reads tile/);
    await ui.button('Show the two threads', page.locator('.banner')).click();
    await shows(ui, '.warp-sentence', /^These threads are in/);
    await expect.poll(() => page.locator('.drawing').textContent()).toMatch(/Line 15: reads tile/);
    expect(await seriousViolations(ui)).toEqual([]);

    // This does not compile, so the marks of the last replay stay, on lines that have moved.
    await typeLine(ui, 'broken');
    await shows(ui, '.marks-key', /Line 1[34]\s[^]*before your last change/);
    await shows(ui, '.cm-stale .cm-line.cm-bad', /sum \+= tileA/);
    await paste(ui, kernel('second-barrier.fixed'));
    await shows(ui, '.banner p', /results are right\.$/);
    expect(await page.locator('.cm-note').count()).toBe(0);

    await paste(ui, kernel('column-of-a-tile'));
    await shows(ui, '.banner p', /advice on line.* 16/);
    await shows(ui, '.cm-factor', /17×/);
    await ui.button('Line 16').click();
    await shows(ui, '.warp-sentence', /^32 different words wait in bank 0/);
    await ui.button('Next turn').press('Enter');
    await shows(ui, '.warp-sentence', /^32 different words wait in bank 1/);
    await ui.theme('dark');
    expect(await seriousViolations(ui)).toEqual([]);

    const folder = await ui.saveInto();
    await ui.button('Export').click();
    await ui.button('SVG').click();
    await ui.button('Save snapshot').click();
    await expect
      .poll(() => readdirSync(folder).filter((name) => /\.(svg|warpscope)$/.test(name)))
      .toHaveLength(2);
    await ui.button('Close').click();
    const saved = (extension) =>
      path.join(
        folder,
        readdirSync(folder).find((name) => name.endsWith(extension)),
      );
    const exported = (...flags) =>
      testCli().run('export', saved('.warpscope'), '--format', 'svg', ...flags);
    expect(readFileSync(saved('.svg'), 'utf8')).toMatch(
      /Line 16: read of tileB, by warp 0 in turn 2/,
    );
    expect((await exported('--line', '16', '--turn', '2')).stdout).toBe(
      readFileSync(saved('.svg'), 'utf8'),
    );
    expect((await exported('--line', '2')).stderr).toMatch(
      /no warp to draw for line 2\. Choose .*16/,
    );

    await paste(ui, kernel('column-of-a-tile.fixed'));
    await shows(ui, '.warp-sentence', /^No lane waits.*the least possible/);

    await paste(ui, edited(kernel('column-of-a-tile.fixed'), '= sum;', '= sum + (col == 1);'));
    await shows(ui, '.runs [data-variant=custom]', /wrong/);
    await ui.tab('Heatmap');
    for (const key of ['ArrowRight', 'ArrowRight', 'Enter'])
      await page.locator('.heatmap canvas').press(key);
    await shows(
      ui,
      '.cm-note.cm-plain',
      /Thread \(1,0\) of block \(0,0\) wrote .* column 1, which is wrong/,
    );
    await shows(ui, '.cm-spot', /c\[row \* n \+ col\] = /);
    await page.locator('.heatmap canvas').click();
    await shows(ui, '.cm-note.cm-plain', /to row \d\d, column \d\d\.$/);

    await ui.go('History');
    await shows(ui, '.page .empty h2', /^No runs yet$/);
  });
});

describeWindow('a machine without clang', () => {
  it('is told the command that installs it, in the editor and on the Device page', async () => {
    const ui = await testWindow({ env: WITHOUT_CLANG });
    await startOwnKernel(ui);
    await shows(ui, '.replay-hint code', clangCommand(process.platform));
    await ui.go('Device');
    await shows(ui, '.device', clangCommand(process.platform));
  });
});
