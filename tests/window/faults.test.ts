/** Drills in the real window. */
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { readRequest } from '#common/model/request';
import { ENDLESS } from '../support/cases';
import { output } from '../support/commands';
import { scratch, APP } from '../support/lab';
import { describeUnless } from '../support/needs';
import { descendantsOf, isAlive, whyNoProc } from '../support/processes';
import {
  whyNoWindow,
  openWindow,
  runsRightIn,
  startEndlessRun,
  ELECTRON,
  virtualDisplay,
} from '../support/window';
import { shows, testWindow } from '../support/window-test';

async function crashMidRun({ app, Menu }) {
  const contents = await new Promise((done) =>
    app.once('web-contents-created', (_, made) => done(made)),
  );
  const choose = (id) => Menu.getApplicationMenu().getMenuItemById(id).click();
  async function showing(wanted) {
    const text = await contents.executeJavaScript('document.body.innerText');
    return text.includes(wanted)
      ? text
      : new Promise((done) => setTimeout(() => done(showing(wanted)), 100));
  }
  await new Promise((done) => contents.once('did-finish-load', done));
  await showing('engine ready');
  choose('run');
  await showing('Counting…');
  process.kill(contents.getOSProcessId(), 'SIGKILL');
  await new Promise((done) => contents.once('did-finish-load', done));
  await showing('engine ready');
  console.log(
    'Samples:',
    await contents.executeJavaScript('document.querySelector("[aria-label=Samples]").value'),
  );
  choose('experiment:fill');
  console.log(await showing('results are right'));
  app.quit();
}

describeUnless(whyNoWindow() ?? whyNoProc, 'the window', () => {
  it('fails the run whose engine is killed, and goes on', async () => {
    const ui = await testWindow();
    await startEndlessRun(ui);
    process.kill(await ui.pidOf('Warpscope engine'), 'SIGKILL');
    await shows(ui, '.banner p', /The engine crashed .* restarted/);
    await runsRightIn(ui);
  });

  it('ends the run when its page is reloaded, and keeps the controls', async () => {
    const ui = await testWindow();
    await startEndlessRun(ui);
    await Promise.all([
      ui.page.waitForEvent('load'),
      ui.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].reload()),
    ]);
    await expect.poll(() => ui.field('Samples').inputValue()).toBe('1,000,000,000,000');
    await runsRightIn(ui);
  });

  // Playwright cannot outlive a page's crash, so this one is driven from inside the main process.
  it('comes back by itself when its page crashes', async () => {
    const home = scratch();
    writeFileSync(
      path.join(home, 'settings.json'),
      JSON.stringify({ experiment: 'pi', requests: [readRequest(ENDLESS)] }),
    );
    const script = path.join(home, 'drill.cjs');
    writeFileSync(
      script,
      `require(${JSON.stringify(path.join(APP, 'main.cjs'))}); (${crashMidRun})(require('electron'));`,
    );
    const display = await virtualDisplay();
    onTestFinished(display.close);
    const env = { ...display.env, WARPSCOPE_HOME: home, CUDA_VISIBLE_DEVICES: '' };
    const switches = process.getuid() === 0 ? ['--no-sandbox'] : [];
    expect(
      await output(ELECTRON, [script, ...switches], {
        env,
        timeout: 120_000,
        killSignal: 'SIGKILL',
      }),
    ).toMatch(/Samples: 1,000,000,000,000\n[^]*results are right/);
  });

  it('leaves no process behind when it quits in the middle of a run', async () => {
    const ui = await testWindow();
    await startEndlessRun(ui);
    const all = [ui.app.process().pid, ...descendantsOf(ui.app.process().pid)];
    expect(all).toContain(await ui.pidOf('Warpscope engine'));
    await ui.close();
    await expect.poll(() => all.filter(isAlive)).toEqual([]);
  });

  it('takes a hundred rapid runs and cancels', async () => {
    const ui = await testWindow();
    await startEndlessRun(ui);
    await ui.page.evaluate(async () => {
      for (let click = 0; click < 200; click++) {
        document.querySelector(click % 2 ? '.activity button' : '.controls-foot .primary')?.click();
        await new Promise((done) => setTimeout(done, click % 7));
      }
    });
    await runsRightIn(ui);
    expect(await ui.page.getByRole('alert').count()).toBe(0);
  });

  it('fills a buffer of 3 GiB', async () => {
    const ui = await testWindow();
    for (const variant of ['cpu-naive', 'naive', 'flat'])
      await ui.page.getByRole('checkbox', { name: variant, exact: true }).uncheck();
    await ui.field('Rows').fill('24Ki');
    await ui.field('Columns').fill('32Ki');
    await ui.run();
    await shows(ui, '.details', /sum 2,415,919,104 /);
  });

  it('says that the addon is missing', async () => {
    const ui = await openWindow({ env: { WARPSCOPE_ADDON: path.join(scratch(), 'none.node') } });
    onTestFinished(() => ui.close());
    await shows(ui, '.view', /The engine is not running[^]*addon did not load/);
  });
});
