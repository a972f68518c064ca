/** Drills in the real window. */
import path from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { scratch } from '../support/lab';
import { describeUnless } from '../support/needs';
import { descendantsOf, isAlive, lackOfProc } from '../support/processes';
import { lackOfWindow, openWindow, runsRightIn, startEndlessRun } from '../support/window';
import { shows, testWindow } from '../support/window-test';

const onContents = ({ app }, method) =>
  app.evaluate(
    ({ BrowserWindow }, name) => BrowserWindow.getAllWindows()[0].webContents[name](),
    method,
  );

describeUnless(lackOfWindow() ?? lackOfProc, 'the window', () => {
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
    await Promise.all([ui.page.waitForEvent('load'), onContents(ui, 'reload')]);
    await expect.poll(() => ui.field('Samples').inputValue()).toBe('1,000,000,000,000');
    await runsRightIn(ui);
  });

  it('comes back by itself when its page crashes', async () => {
    const ui = await testWindow();
    await startEndlessRun(ui);
    process.kill(await onContents(ui, 'getOSProcessId'), 'SIGKILL');
    // Playwright gives up on a page that has crashed, so this asks through Electron.
    const inPage = (script) =>
      ui.app.evaluate(
        ({ BrowserWindow }, code) =>
          Promise.race([
            BrowserWindow.getAllWindows()[0].webContents.executeJavaScript(code),
            new Promise((done) => setTimeout(done, 500)),
          ]).catch(() => undefined),
        script,
      );
    await expect.poll(() => inPage('document.body.innerText')).toMatch(/Ready when you are/);
    await ui.menu('experiment:fill');
    await expect.poll(() => inPage('document.body.innerText')).toMatch(/results are right/);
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
