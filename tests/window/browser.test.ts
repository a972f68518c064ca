/** The same interface, through `warpscope serve`. */
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import path from 'node:path';
import { chromium } from 'playwright-core';
import { expect, it, onTestFinished } from 'vitest';
import { testCli } from '../support/cli';
import { snapshotAt } from '../support/fixtures';
import { describeUnless } from '../support/needs';
import { driver, runsRightIn, startEndlessRun } from '../support/window';
import { shows } from '../support/window-test';

const executablePath = process.env.PATH.split(path.delimiter)
  .flatMap((folder) =>
    ['chromium', 'chromium-browser', 'google-chrome'].map((name) => path.join(folder, name)),
  )
  .find(existsSync);

/** Stands for `ssh -L`: another port, and a link that can break. */
async function tunnelTo(url) {
  const sockets = new Set();
  const tunnel = {
    broken: false,
    url: new URL(url),
    cut: () => sockets.forEach((socket) => socket.destroy()),
  };
  const server = createServer((near) => {
    if (tunnel.broken) return near.destroy();
    const far = connect(url.port, url.hostname);
    for (const socket of [near, far]) sockets.add(socket.on('error', () => undefined));
    near.pipe(far).pipe(near);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => (tunnel.cut(), void server.close()));
  tunnel.url.port = server.address().port;
  return tunnel;
}

async function openBrowser() {
  const server = await testCli({ env: { CUDA_VISIBLE_DEVICES: '' } }).serve();
  const browser = await chromium.launch({
    executablePath,
    args: [
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
      '--disable-quic',
      '--no-first-run',
    ],
  });
  onTestFinished(() => browser.close().then(server.stop));
  const [ui, tunnel] = [driver(await browser.newPage()), await tunnelTo(server.url)];
  await ui.page.goto(tunnel.url.href);
  await ui.settled();
  return { ui, tunnel };
}

describeUnless(executablePath ? undefined : 'Chromium is not on the PATH.', 'a browser', () => {
  it('runs an experiment, and downloads its snapshot', async () => {
    const { ui } = await openBrowser();
    await ui.preset('Surplus threads counted');
    expect(await ui.banner()).toMatch(/10,240 samples were drawn/);
    await ui.drawn();
    const [download] = await Promise.all([
      ui.page.waitForEvent('download'),
      ui.page.keyboard.press('ControlOrMeta+S'),
    ]);
    expect(snapshotAt(await download.path()).runs[0].result.hits).toBe(8047);
    expect(ui.errors).toEqual([]);
  });

  it('says when its connection drops, and goes on when it is back', async () => {
    const { ui, tunnel } = await openBrowser();
    await startEndlessRun(ui);
    tunnel.broken = true;
    tunnel.cut();
    await shows(ui, '.status-bar', /connection to the server is lost/);
    tunnel.broken = false;
    await shows(ui, '.status-bar', /engine ready/);
    await runsRightIn(ui);
  });
});
