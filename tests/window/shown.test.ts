/** The window shows what is so, and exports what it shows. */
import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { filesIn, recording } from '../support/fixtures';
import { template } from '../support/kernels';
import { scratch } from '../support/lab';
import { startEndlessRun } from '../support/window';
import { describeWindow, drop, shows, testWindow } from '../support/window-test';

/** Presses a button of the open dialog, and gives the text of the file that it saves. */
async function saved(ui, button) {
  const folder = await ui.saveInto(scratch());
  await ui.button(button).click();
  const finished = () => filesIn(folder).filter((file) => /\/[^./][^/]*\.[a-z]+$/.test(file));
  await expect.poll(finished).toHaveLength(1);
  return readFileSync(finished()[0], 'utf8');
}

async function exported(ui, ...buttons) {
  await ui.drawn();
  await ui.button('Export').click();
  const texts = [];
  for (const button of buttons) texts.push(await saved(ui, button));
  await ui.button('Close').click();
  return texts;
}

const select = (ui, name) => ui.page.getByRole('combobox', { name, exact: true });

describeWindow('what is on show', () => {
  it('is what is exported', async () => {
    const ui = await testWindow();

    // A click on a recorded point takes its block, and leaves the size.
    await ui.tab('Sweep');
    await ui.drawn();
    await ui.page.locator('.recorded .chart').click({ position: { x: 120, y: 20 } });
    await shows(ui, '.toast', /The controls now have blockX 1, blockY 1/);
    const typed = (name) => ui.field(name).inputValue();
    expect([await typed('Block'), await typed('Rows')]).toEqual(['1×1', '10']);

    // A run of a large sweep, which keeps no pictures, in another layer, and zoomed in.
    await ui.button('Sweep blocks').click();
    await shows(ui, '.banner p', /results are right. \d+ runs were refused/);
    await ui.tab('Heatmap');
    await ui.button('naive, blockX 4, blockY 2').click();
    await shows(ui, '.toolbar h2', /naive, blockX 4, blockY 2/);
    await ui.page.getByRole('radio', { name: 'Block' }).check();
    await ui.button('Zoom in').click();
    const [svg, cells, program] = await exported(ui, 'SVG', 'CSV of naive', 'Standalone .cu');
    expect(svg).toMatch(
      /The output of naive, blockX 4, blockY 2[^]*One colour for each block[^]*These are rows 2 to 7/,
    );
    expect(cells).toMatch(/^\uFEFFrow,col,.*\n2,0,3,0,right,3,0,/);
    expect(program).toMatch(/^\/\/ Grid fill, naive,[^]*blockX = 4;[^]*blockY = 2;/);

    await ui.button('Export').click();
    // The sweep ran under the Budget of the controls, which is the default.
    await shows(ui, 'dialog code', /--sweep blockY=[\d,]+\s*$/);
    await ui.button('Close').click();

    // A recording that stands in for the result, over another baseline.
    await ui.button('Back to the defaults').click();
    await ui.run();
    await ui.tab('Speedup');
    await select(ui, 'Baseline').selectOption('cpu-naive');
    const { machine } = recording('sweep-fill-sizes');
    expect(await ui.page.locator('.recorded .badge').innerText()).toContain(machine.cpu.name);
    expect((await exported(ui, 'SVG'))[0]).toMatch(
      /Speedup over cpu-naive, by size[^]*A recording/,
    );

    // A student's kernel.
    const snapshot = { ...recording('textbook-fill'), recording: undefined };
    snapshot.request.kernel = { source: template('fill') };
    snapshot.runs.push({ ...snapshot.runs[2], variant: 'custom' });
    await drop(ui, 'student.warpscope', JSON.stringify(snapshot));
    await shows(ui, '.toolbar h2', /custom/);
    const [picture, kernel] = await exported(ui, 'SVG', 'Save kernel.cu');
    expect([picture, kernel]).toEqual([
      expect.stringContaining('output of custom'),
      template('fill'),
    ]);
  });

  it('hides no mistake, and loses no title', async () => {
    const ui = await testWindow();
    await ui.button('Explore').click();
    await ui.button('cpu-tuned').click();
    await ui.field('Grid').fill('1x1');
    await ui.field('Block').fill('4x4');
    await shows(ui, '.banner p', /never written/);
    await shows(ui, '.toolbar h2', /^naive/);

    await ui.preset('Surplus threads counted');
    await ui.button('Overlay 8 seeds').click();
    await shows(ui, '.banner p', /^8 runs are wrong\./);
    await ui.settled();

    await ui.button('Back to the defaults').click();
    await startEndlessRun(ui);
    await ui.menu('cancel');
    await shows(ui, '.main figcaption', /was stopped after/);

    await ui.tab('Roofline');
    await ui.drawn();
    await ui.button('Export').click();
    await ui.field('Title').fill('Week 4');
    await ui.field('Notes').fill('Typed early.');
    await ui.button('Export the recording').click();
    expect(await saved(ui, 'HTML')).toMatch(/<h1>Week 4[^]*A recording[^]*Typed early\./);
  });
});
