/** The same interface, through `warpscope serve`. */
import { mkdirSync, readFileSync, renameSync, rmdirSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { describeBrowser, openBrowser } from '../support/browser';
import { snapshotAt } from '../support/fixtures';
import { driver, runsRightIn, startEndlessRun } from '../support/window';
import { shows, startOwnKernel, storedSettings, typeLine } from '../support/window-test';

const storesDraft = ({ home }, text) =>
  expect.poll(() => storedSettings(home).drafts?.fill).toMatch(text);

const download = async ({ page }, act) =>
  (await Promise.all([page.waitForEvent('download'), act()]))[0].path();

describeBrowser('a browser', () => {
  it('shows the manual, with its pictures', async () => {
    const { ui } = await openBrowser();
    await ui.go('Manual');
    await shows(ui, '.manual-page', /^Ten minutes for a student/);
    await ui.page.locator('.manual-page img').evaluate((picture) => picture.decode());
    expect(ui.errors).toEqual([]);
  });

  it('downloads a snapshot, even while its connection is down, and goes on when it is back', async () => {
    const { ui, cli, tunnel } = await openBrowser();
    await ui.preset('Surplus threads counted');
    expect(await ui.banner()).toMatch(/10,240 samples were drawn/);
    await ui.drawn();
    await ui.page.waitForFunction(() =>
      performance.getEntriesByType('resource').some(({ name }) => /ExportDialog.*js$/.test(name)),
    );
    expect(ui.errors).toEqual([]);

    tunnel.cut();
    await shows(ui, '.notice', /The server does not answer/);
    await ui.button('Export').click();
    await ui.field('Notes').fill('Typed offline');
    await shows(ui, '.notice', /Not saved yet: your title, notes or pin/);
    const saved = snapshotAt(await download(ui, () => ui.button('Save snapshot').click()));
    expect([saved.notes, saved.runs[0].result.hits]).toEqual(['Typed offline', 8047]);
    await ui.button('Close').click();
    tunnel.mend();
    await expect.poll(async () => (await cli.run('history search offline')).stdout).toMatch(/pi/i);

    await ui.button('Back to the defaults').click();
    await startEndlessRun(ui);
    tunnel.cut();
    await shows(ui, '.toast', /Monte Carlo pi was cancelled, because the connection was lost/);
    await shows(ui, '.status-bar', /connection to the server is lost/);
    tunnel.mend();
    await shows(ui, '.status-bar', /engine ready/);
    await runsRightIn(ui);
    expect(await ui.page.locator('.notice').count()).toBe(0);
  });

  it('keeps a kernel through a second tab, a failed save and a lost connection', async () => {
    const { ui, cli, tunnel, openTab } = await openBrowser();
    await startOwnKernel(ui);
    await storesDraft(cli, /^\/\/ Write/);
    const second = await openTab();
    await second.tab('Code');
    await typeLine(ui, '// first');
    await storesDraft(cli, /^\/\/ first\n/);
    await second.field('Rows').fill('77');
    await expect.poll(() => storedSettings(cli.home).requests[0].params.rows).toBe(77);
    await storesDraft(cli, /^\/\/ first\n/);
    await shows(second, '.cm-content', /^\/\/ first\n/);

    tunnel.cut();
    await typeLine(ui, '// here');
    await typeLine(second, '// there');
    await shows(ui, '.notice', /Not saved yet: your kernel/);
    expect(
      readFileSync(await download(ui, () => ui.button('Save as a file').click()), 'utf8'),
    ).toMatch(/^\/\/ here\n/);
    await second.page.close();
    tunnel.mend();
    await storesDraft(cli, /^\/\/ here\n/);
    const third = await openTab();
    await shows(third, '.toast', /also edited in another tab/);
    await storesDraft(cli, /^\/\/ there\n/);
    await third.tab('Code');
    await third.button('Earlier kernels').click();
    await third.button('Bring it back').click();
    await storesDraft(cli, /^\/\/ here\n/);

    const file = path.join(cli.home, 'settings.json');
    renameSync(file, `${file}.away`);
    mkdirSync(file);
    await typeLine(third, '// refused');
    await shows(third, '.notice', /Not saved yet: your kernel.*settings\.json/);
    rmdirSync(file);
    await storesDraft(cli, /^\/\/ refused\n\/\/ here\n/);
    await third.page.locator('.notice').waitFor({ state: 'detached' });
  });

  it('goes on after its server is started again, once it has the new address', async () => {
    const { ui, cli, context, tunnel, openTab, restart } = await openBrowser();
    const connectTo = async (address) => {
      await ui.field('New address').fill(address);
      await ui.button('Connect').click();
    };
    await startOwnKernel(ui);
    await restart(() => typeLine(ui, '// pasted'));
    await shows(ui, '.notice', /The server has been started again/);
    await connectTo(tunnel.address().slice(0, -5));
    await shows(ui, '.notice', /is not the whole address/);
    await connectTo(tunnel.address());
    await storesDraft(cli, /^\/\/ pasted\n/);
    await shows(ui, '.status-bar', /engine ready/);

    await restart(() => shows(ui, '.notice', /does not answer/));
    await (await openTab()).page.close();
    await shows(ui, '.status-bar', /engine ready/);
    await typeLine(ui, '// revived');
    await storesDraft(cli, /^\/\/ revived\n\/\/ pasted\n/);

    tunnel.cut();
    await typeLine(ui, '// moved');
    const [page] = await Promise.all([context.waitForEvent('page'), connectTo(tunnel.target.href)]);
    await storesDraft(cli, /^\/\/ moved\n\/\/ revived\n/);
    await shows(driver(page), '.status-bar', /engine ready/);
  });
});
