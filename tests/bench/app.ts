/** `npm run bench:app`: how quickly the real window answers, and how a long history bears on it. */
import { mkdirSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { bytes, duration, times } from '#common/base/format';
import { median } from '#common/measuring/statistics';
import { History, MOST_PLAIN_RUNS } from '../../electron/host/library/history';
import { testCli } from '../support/cli';
import { scratch } from '../support/lab';
import { residentBytes } from '../support/processes';
import { openWindow, startEndlessRun } from '../support/window';
import { atMost, report } from './report';

async function medianOf(count, measure) {
  const samples = [];
  for (let turn = 0; turn < count; turn++) samples.push(await measure(turn));
  return median(samples);
}

async function msFor(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** From starting the process until the first verified picture is there. */
async function oneLaunchMs(options) {
  const ui = await openWindow(options);
  await ui.page.waitForFunction(() => document.querySelector('.heatmap canvas'));
  const ms = performance.now() - ui.startedAt;
  await ui.close();
  return ms;
}

const launchMs = (home) => medianOf(5, () => oneLaunchMs({ home }));

/** First launches of this build and the release, in turns. The variable names the release's out/app. */
async function againstRelease() {
  const what = 'first launch to a verified picture, over the release';
  const bundles = process.env.WARPSCOPE_RELEASED_APP;
  if (!bundles) return { what, measured: 'not measured: set WARPSCOPE_RELEASED_APP', target: '' };
  const [ours, released] = [[], []];
  for (let turn = 0; turn < 11; turn++) {
    released.push(await oneLaunchMs({ bundles: path.resolve(bundles) }));
    ours.push(await oneLaunchMs());
  }
  const row = atMost(what, median(ours) / median(released), 1, times);
  return {
    ...row,
    measured: `${row.measured} (${duration(median(ours))} against ${duration(median(released))})`,
  };
}

/** By the page's own clock: from the next `event` until the frame in which `selector` first matches. */
async function answerMs({ page }, event, selector, act) {
  await page.evaluate(
    ([type, wanted]) => {
      window.answer = new Promise((done) =>
        addEventListener(
          type,
          ({ timeStamp }) => {
            const look = () =>
              document.querySelector(wanted)
                ? done(performance.now() - timeStamp)
                : requestAnimationFrame(look);
            requestAnimationFrame(look);
          },
          { once: true, capture: true },
        ),
      );
    },
    [event, selector],
  );
  await act();
  return page.evaluate(() => window.answer);
}

async function mostBytesWhilePanning(ui) {
  const renderer = await ui.pidOf('Tab');
  await ui.field('Rows').fill('16384');
  await ui.field('Columns').fill('16384');
  for (const variant of ['cpu-naive', 'naive'])
    await ui.page.getByRole('checkbox', { name: variant, exact: true }).uncheck();
  await ui.run();
  let most = 0;
  const watch = setInterval(() => (most = Math.max(most, residentBytes(renderer))), 20);
  const { mouse } = ui.page;
  for (let step = 0; step < 14; step++) {
    await ui.page.locator('.heatmap canvas').hover();
    await mouse.wheel(0, step < 11 ? -200 : 200);
    await mouse.down();
    await mouse.move(700 + 20 * step, 300, { steps: 10 });
    await mouse.up();
    await ui.drawn();
  }
  clearInterval(watch);
  return most;
}

async function windowRows() {
  const rows = [atMost('launch to a verified picture', await launchMs(scratch()), 2000, duration)];
  const ui = await openWindow();
  try {
    await ui.settled();
    const changeMs = await medianOf(21, async (turn) => {
      const size = 9 + (turn % 2);
      const ms = await answerMs(ui, 'input', `[data-cells="${size}x10"]`, () =>
        ui.field('Rows').fill(String(size)),
      );
      await ui.settled();
      return ms;
    });
    rows.push(atMost('a changed control to a new picture, 10×10 fill', changeMs, 100, duration));
    rows.push(
      atMost(
        "the renderer's memory, 16384² heatmap panned and zoomed",
        await mostBytesWhilePanning(ui),
        500e6,
        bytes,
      ),
    );
    const cancelMs = await medianOf(5, async () => {
      await startEndlessRun(ui);
      await ui.page.waitForTimeout(1000);
      return answerMs(ui, 'click', '.banner[aria-busy=false]', () => ui.button('Cancel').click());
    });
    return [...rows, atMost('cancel to a stopped run', cancelMs, 250, duration)];
  } finally {
    await ui.close();
  }
}

async function historyRows() {
  const cli = testCli();
  const snapshot = await cli.json('run fill --no-history');
  const folder = path.join(cli.home, 'history');
  mkdirSync(folder);
  for (let run = 0; run < MOST_PLAIN_RUNS; run++)
    writeFileSync(
      path.join(folder, `${run}.warpscope`),
      JSON.stringify({ ...snapshot, notes: `run ${run}` }),
    );
  const rebuildMs = await msFor(() => new History(folder).search('', 50));
  const history = new History(folder);
  return [
    atMost(
      'with 10,000 runs: launch to a verified picture',
      await launchMs(cli.home),
      2000,
      duration,
    ),
    atMost(
      'with 10,000 runs: the first search',
      await msFor(() => history.search('run 77', 50)),
      1000,
      duration,
    ),
    atMost(
      'with 10,000 runs: a later search',
      await medianOf(9, (turn) => msFor(() => history.search(`run ${turn}`, 50))),
      250,
      duration,
    ),
    {
      what: 'with 10,000 runs: rebuilding a lost index',
      measured: duration(rebuildMs),
      target: '',
    },
  ];
}

async function main() {
  report(`${os.cpus()[0].model}, ${os.availableParallelism()} threads`, [
    await againstRelease(),
    ...(await windowRows()),
    ...(await historyRows()),
  ]);
}

void main();
