/** The packaged app. Its fuses keep Playwright out of the main process, so only its page is driven. */
import { once } from 'node:events';
import { chromium } from 'playwright-core';
import { driver } from './window';

export async function openInstalled(cli) {
  // After "--", a switch is passed on to the app.
  const app = cli.start('', '--', '--remote-debugging-port=0');
  const address = () => /ws:\/\/127\S+/.exec(app.output.stderr)?.[0];
  const died = app.done.then(({ stderr }) => Promise.reject(new Error(stderr)));
  died.catch(() => undefined);
  while (!address()) await Promise.race([once(app.child.stderr, 'data'), died]);
  const [context] = (await chromium.connectOverCDP(address(), { noDefaults: true })).contexts();
  const ui = driver(context.pages()[0] ?? (await context.waitForEvent('page')));
  await ui.settled();
  return {
    ...ui,
    close: () => ui.page.evaluate(() => void setTimeout(close)).then(() => app.done),
  };
}
