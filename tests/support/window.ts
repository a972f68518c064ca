/** The real Electron window, with the real addon behind it. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { _electron } from 'playwright-core';
import { APP, scratch } from './lab';
import { isInstalled } from './programs';

const DIST = process.env.ELECTRON_OVERRIDE_DIST_PATH ?? path.resolve('node_modules/electron/dist');
export const ELECTRON = path.join(
  DIST,
  { darwin: 'Electron.app/Contents/MacOS/Electron', win32: 'electron.exe' }[process.platform] ??
    'electron',
);
const NEEDS_X = process.platform === 'linux' && !process.env.DISPLAY;

/** Why there can be no window here, if there cannot. */
export function whyNoWindow() {
  if (!existsSync(ELECTRON)) return 'Electron has not been downloaded. "npm start" does that.';
  return NEEDS_X && !isInstalled('Xvfb')
    ? 'There is no display, and Xvfb is not installed.'
    : undefined;
}

export async function virtualDisplay() {
  const server = spawn(
    'Xvfb',
    ['-displayfd', '1', '-screen', '0', '1920x1200x24', '-nolisten', 'tcp'],
    { stdio: ['ignore', 'pipe', 'ignore'] },
  );
  const [number] = await once(server.stdout, 'data');
  return { env: { DISPLAY: `:${String(number).trim()}` }, close: () => server.kill() };
}

export async function openWindow({ home = scratch(), env = {}, args = [], bundles = APP } = {}) {
  const display = NEEDS_X ? await virtualDisplay() : undefined;
  const startedAt = performance.now();
  const app = await _electron.launch({
    executablePath: ELECTRON,
    args: [path.join(bundles, 'main.cjs'), ...args],
    env: { ...process.env, ...display?.env, WARPSCOPE_HOME: home, ...env },
    colorScheme: null,
  });
  const page = await app.firstWindow();
  const ui = driver(page);
  return {
    ...ui,
    app,
    home,
    startedAt,
    async resize(width, height) {
      await app.evaluate(
        ({ BrowserWindow }, size) => BrowserWindow.getAllWindows()[0].setContentSize(...size),
        [width, height],
      );
      await page.waitForFunction((wanted) => innerWidth === wanted, width);
    },
    /** A helper process, by the name that it was given or by its type. */
    pidOf: (wanted) =>
      app.evaluate(
        (electron, name) =>
          electron.app
            .getAppMetrics()
            .find((each) => [each.name, each.serviceName, each.type].includes(name)).pid,
        wanted,
      ),
    menu: (id) =>
      app.evaluate(({ Menu }, item) => Menu.getApplicationMenu().getMenuItemById(item).click(), id),
    /** Answers every save dialog with the suggested name in a new folder. */
    async saveInto(folder = scratch()) {
      await app.evaluate(({ dialog }, into) => {
        dialog.showSaveDialog = async (_, { defaultPath }) => ({
          filePath: `${into}/${defaultPath.split(/[\\/]/).at(-1)}`,
        });
      }, folder);
      return folder;
    },
    async close() {
      await app.close().catch(() => undefined);
      display?.close();
    },
  };
}

/** What a user does, in the window or in a browser. */
export function driver(page) {
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.setDefaultTimeout(Number(process.env.WARPSCOPE_TEST_PATIENCE_MS ?? 90_000));
  const button = (name, within = page) => within.getByRole('button', { name, exact: true });
  const go = (name) => button(name, page.getByRole('navigation')).click();
  const settled = () => page.locator('.banner[aria-busy=false][data-tone]').waitFor();
  return {
    page,
    errors,
    button,
    go,
    settled,
    field: (name) => page.getByRole('textbox', { name, exact: true }),
    tab: (name) => page.getByRole('tab', { name, exact: true }).click(),
    banner: () => page.locator('.banner p').innerText(),
    async run() {
      await button('Run', page.locator('.controls')).click();
      await settled();
    },
    async preset(title) {
      await go('Presets');
      await button('Run', page.getByRole('article', { name: title, exact: true })).click();
      await settled();
    },
    async theme(wanted) {
      while (!(await button(`Theme: ${wanted}`).count()))
        await page.getByRole('button', { name: /^Theme/ }).click();
    },
    /** Until the view has loaded, and has been drawn. */
    async drawn() {
      await page.waitForFunction(
        () =>
          !document.querySelector('.waiting, .view [aria-busy=true]') &&
          [...document.querySelectorAll('.chart')].every(
            (chart) => chart.querySelector('canvas')?.width > 10,
          ),
      );
      await page.evaluate(
        () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
      );
    },
  };
}

export async function startEndlessRun(ui) {
  await ui.go('Monte Carlo pi');
  for (const variant of ['cpu-naive', 'cpu-tuned', 'xorwow'])
    await ui.page.getByRole('checkbox', { name: variant }).uncheck();
  await ui.field('Samples').fill('1e12');
  await ui.button('Run', ui.page.locator('.controls')).click();
  await ui.page.getByText('Counting…').waitFor();
}

export async function runsRightIn(ui) {
  await ui.field('Samples').fill('1e4');
  await ui.run();
  await ui.page.locator('.details', { hasText: '7,856 hits' }).waitFor();
}

/** As from a file manager, so that the window learns their paths, and can read folders. */
export const dropPaths = (ui, ...files) => dropPathsAt(ui, { x: 20, y: 20 }, ...files);

export async function dropPathsAt({ page }, { x, y }, ...files) {
  const session = await page.context().newCDPSession(page);
  const drag = { x, y, data: { items: [], files, dragOperationsMask: 1 } };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await session.send('Input.dispatchDragEvent', { type, ...drag });
}

export async function choosing({ page }, click, files) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), click()]);
  await chooser.setFiles(files);
}

/** Typing straight over coloured text has Chromium try an inline style, which the policy logs. */
export async function replaceText({ page, field }, editor, text) {
  await field(editor).press('ControlOrMeta+A');
  await page.keyboard.press('Delete');
  await page.keyboard.insertText(text);
}
