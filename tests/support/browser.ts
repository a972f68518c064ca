/** The same interface as the window's, through `warpscope serve`. */
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import path from 'node:path';
import { chromium } from 'playwright-core';
import { onTestFinished } from 'vitest';
import { testCli } from './cli';
import { describeUnless } from './needs';
import { driver } from './window';

const executablePath = process.env.PATH.split(path.delimiter)
  .flatMap((folder) =>
    ['chromium', 'chromium-browser', 'google-chrome'].map((name) => path.join(folder, name)),
  )
  .find(existsSync);

export const describeBrowser = (name, body) =>
  describeUnless(executablePath ? undefined : 'Chromium is not on the PATH.', name, body);

/** Stands for `ssh -L`: another port, and a link that can break. */
async function tunnelTo(url) {
  const sockets = new Set();
  let broken = false;
  const tunnel = {
    target: url,
    cut() {
      broken = true;
      sockets.forEach((socket) => socket.destroy());
    },
    mend: () => (broken = false),
    address: () => `http://127.0.0.1:${server.address().port}${tunnel.target.pathname}`,
  };
  const server = createServer((near) => {
    if (broken) return near.destroy();
    const far = connect(tunnel.target.port, tunnel.target.hostname);
    for (const socket of [near, far])
      sockets.add(socket.on('error', () => [near, far].forEach((each) => each.destroy())));
    near.pipe(far).pipe(near);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => (tunnel.cut(), void server.close()));
  return tunnel;
}

/** A server without a GPU, and a first tab that shows its first result. */
export async function openBrowser(pageOptions = {}) {
  const cli = testCli({ env: { CUDA_VISIBLE_DEVICES: '' } });
  let server = await cli.serve();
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
  onTestFinished(() => browser.close().then(() => server.stop()));
  const [context, tunnel] = [await browser.newContext(pageOptions), await tunnelTo(server.url)];

  async function openTab() {
    const tab = driver(await context.newPage());
    await tab.page.goto(tunnel.address());
    await tab.page.locator('.status-bar', { hasText: 'engine ready' }).waitFor();
    return tab;
  }
  /** The tunnel then leads to the new server. `meanwhile` runs while there is none. */
  async function restart(meanwhile) {
    await server.stop();
    await meanwhile?.();
    server = await cli.serve();
    tunnel.target = server.url;
  }
  const ui = await openTab();
  await ui.settled();
  return { ui, cli, context, tunnel, openTab, restart };
}
