import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { makePreset } from '#common/files/preset';
import { sharedLab } from '../support/cpu-lab';
import { fillThat, whyNoClang } from '../support/kernels';
import { scratch } from '../support/lab';
import { describeUnless } from '../support/needs';
import { whyNoWindow } from '../support/window';
import { drop, seriousViolations, shows, testWindow } from '../support/window-test';

async function editing(options) {
  const ui = await testWindow(options);
  await ui.tab('Code');
  await ui.button('Write your own').click();
  await shows(ui, '.compiler-report', /Compiled.* of static shared memory/);
  return ui;
}

describeUnless(whyNoWindow() ?? (await whyNoClang(sharedLab())), 'the editor', () => {
  it('marks an error on its line as it is typed, and never loses the text', async () => {
    const ui = await editing();
    await ui.field('Your kernel').click();
    await ui.page.keyboard.press('ControlOrMeta+Home');
    await ui.page.keyboard.type('int mine = missing;\n');
    await shows(ui, '.compiler-report', /Line 1: use of undeclared identifier 'missing'/);
    await shows(ui, '.cm-lintRange-error', /^missing$/);
    await ui.page.keyboard.press('ControlOrMeta+Enter');
    await shows(ui, '.banner p', /custom: Line 1/);
    expect(await seriousViolations(ui)).toEqual([]);
    await ui.page.keyboard.press('ControlOrMeta+End');
    // The first frame after a key must no longer speak of the old text.
    const report = await ui.field('Your kernel').evaluate(async () => {
      document.execCommand('insertText', false, ' ');
      const found = document.querySelector('.compiler-report');
      await new Promise((done) => new MutationObserver(done).observe(found, { attributes: true }));
      return found.innerText;
    });
    expect(report).toBe('Compiling…');
    await ui.menu('reset');
    await ui.preset('A 10×10 grid of 3s');
    await ui.close();

    const again = await testWindow({ home: ui.home });
    await again.page.getByRole('checkbox', { name: 'custom' }).click();
    await shows(again, '.cm-content', /^int mine = missing;\n\/\/ Write/);
  });

  it('leaves the kernel of a file alone until it is asked for', async () => {
    const ui = await editing();
    const request = {
      experiment: 'fill',
      params: { size: 5 },
      kernel: { source: '#error compiled' },
    };
    await drop(ui, 'theirs.json', JSON.stringify(makePreset('theirs', '', request)));
    await shows(ui, '.cm-content', /^#error compiled$/);
    await ui.field('Rows').fill('6');
    await ui.run();
    await shows(ui, '.runs [data-variant=custom]', /skipped/);
    await shows(ui, '.compiler-report', /^It has not been compiled\.$/);
    await ui.button('Trust and run').click();
    await shows(ui, '.banner p', /Line 1: compiled/);
    await ui.button('Undo').click();
    await shows(ui, '.cm-content', /^\/\/ Write `value`/);
  });

  it('follows a file that is edited elsewhere', async () => {
    const ui = await editing();
    const file = path.join(scratch(), 'my.cu');
    writeFileSync(file, fillThat('first;'));
    await ui.app.evaluate(
      ({ dialog }, chosen) => void (dialog.showOpenDialog = async () => ({ filePaths: [chosen] })),
      file,
    );
    await ui.button('Follow a file…').click();
    await shows(ui, '.banner p', /undeclared identifier 'first'/);
    writeFileSync(file, fillThat('second;'));
    await shows(ui, '.banner p', /undeclared identifier 'second'/);
    await ui.button('Stop following').click();
    await ui.button('Follow a file…').waitFor();
  });
});
