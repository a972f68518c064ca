/** `npm run screenshots -- <folder>`: every view, light and dark, small and large, for a person to look at. */
import { mkdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { range } from '#common/base/collections';
import { edited, template, tiled } from '../support/kernels';
import { classZip } from '../support/made-up-class';
import { choosing, dropPaths, openWindow, replaceText } from '../support/window';

const [folder = 'out/screenshots', only = ''] = process.argv.slice(2);

const preset = (title, ...tabs) => ({ prepare: (ui) => ui.preset(title), tabs });
const experiment = (title, ...tabs) => ({ prepare: (ui) => ui.go(title).then(ui.settled), tabs });
const page = (title) => ({ prepare: (ui) => ui.go(title), tabs: [] });

const dialog = (open) => ({
  prepare: (ui) => open(ui).then(() => ui.page.getByRole('dialog').waitFor()),
  tabs: [],
  leave: (ui) => ui.page.keyboard.press('Escape'),
});
const kernel = (source, ...tabs) => ({
  prepare: (ui) => replaceText(ui, 'Your kernel', source()).then(ui.run),
  tabs,
});
const lesson = (number) => ({
  async prepare(ui) {
    await ui.go('Learn');
    await ui.page
      .locator('.lesson-row')
      .nth(number - 1)
      .click();
    await ui.page.locator('.lesson-verdict[aria-busy=false]').waitFor();
  },
  tabs: [],
});

const overSizes = (title, ...tabs) => ({
  async prepare(ui) {
    await ui.go(title);
    await ui.button('Back to the defaults').click();
    const start = performance.now();
    await ui.menu('sweepSizes');
    await ui.page.locator('.banner[aria-busy=true]').waitFor().then(ui.settled);
    console.log(`${title}: the sweep of sizes took ${Math.round(performance.now() - start)} ms.`);
  },
  tabs,
});

const downColumns = () =>
  template('matmul').replace(/const int (col|row)/g, (_, name) =>
    name === 'col' ? 'const int row' : 'const int col',
  );
const everyFourthLane = () =>
  edited(
    template('matmul'),
    '  c[size_t(row)',
    '  if (col % 4 == 0)\n    for (int p = 0; p < 9 * k; ++p) sum += 0 * a[p % k];\n  c[size_t(row)',
  );

const SCENES = {
  welcome: { prepare: () => undefined, tabs: [], leave: (ui) => ui.button('Explore').click() },
  learn: page('Learn'),
  ...Object.fromEntries(range(12).map((index) => [`lesson${index + 1}`, lesson(index + 1)])),
  fill: experiment('Grid fill', 'Heatmap', 'Speedup', 'Sweep', 'Compare', 'Code'),
  transfer: experiment('Transfer', 'Bandwidth', 'Timing'),
  pi: experiment('Monte Carlo pi', 'Convergence', 'Speedup', 'Roofline'),
  matmul: experiment('Matrix multiply', 'Heatmap', 'Speedup', 'Timeline', 'Timing', 'Code'),
  add: experiment('Matrix add', 'Heatmap', 'Timeline'),
  reduce: experiment('Sum', 'Sum', 'Speedup'),
  transpose: experiment('Transpose', 'Heatmap'),
  stencil: experiment('Stencil', 'Heatmap', 'Roofline'),
  histogram: experiment('Histogram', 'Bars'),
  scan: experiment('Scan', 'Curve', 'Heatmap'),
  refused: preset('A block shaped like the data', 'Heatmap'),
  stripes: preset('The grid rounded down', 'Heatmap'),
  bias: preset('Surplus threads counted', 'Convergence'),
  seeds: preset('Eight seeds', 'Convergence'),
  unified: preset('Cold unified memory', 'Timeline', 'Sweep'),
  blocks: preset('Fill by block shape', 'Sweep'),
  sizes: overSizes('Matrix multiply', 'Speedup', 'Roofline'),
  links: overSizes('Transfer', 'Bandwidth'),
  compare: {
    async prepare(ui) {
      await ui.preset('A hundred sums');
      await ui.button('Back to the defaults').click();
      await ui.field('Rows').fill('2000');
      await ui.run();
      await ui.button('Baseline').click();
      await ui.field('Block').fill('8x8');
      await ui.run();
    },
    tabs: ['Compare'],
  },
  export: dialog((ui) => ui.button('Export').click()),
  save: dialog((ui) => ui.menu('savePreset')),
  editor: {
    async prepare(ui) {
      await ui.go('Matrix multiply');
      await ui.button('Back to the defaults').click();
      await ui.tab('Code');
      await ui.button('Write your own').click();
      for (const side of ['m', 'n', 'k']) await ui.field(side).fill('256');
      await replaceText(ui, 'Your kernel', tiled());
      await ui.run();
    },
    tabs: ['Speedup', 'Warp', 'Code'],
  },
  barrier: kernel(
    () => edited(tiled(), '    __syncthreads();  // Nobody is still reading them.\n', ''),
    'Heatmap',
    'Warp',
  ),
  cases: {
    async prepare(ui) {
      await ui.button('Test all cases').click();
      await ui.button('Test again').waitFor();
    },
    tabs: [],
  },
  banks: kernel(() => readFileSync('tests/kernels/column-of-a-tile.cu', 'utf8'), 'Warp'),
  sectors: kernel(downColumns, 'Warp'),
  paths: kernel(everyFourthLane, 'Warp'),
  tiles: {
    async prepare(ui) {
      await replaceText(ui, 'Your kernel', tiled());
      await ui.button('Sweep a parameter').click();
      await ui.run();
    },
    tabs: ['Sweep'],
  },
  tensor: preset('From shared memory to tensor cores', 'Roofline'),
  class: page('Class'),
  marks: {
    async prepare(ui) {
      await choosing(ui, () => ui.button('Choose files or a zip…').click(), [classZip()]);
      await ui.button('Grade again').waitFor({ timeout: 600_000 });
      await ui.button('Racy').click();
    },
    tabs: [],
  },
  about: dialog((ui) => ui.go('About')),
  server: dialog((ui) => ui.menu('server')),
  problem: {
    async prepare(ui) {
      await dropPaths(ui, path.resolve('tests/problems/saxpy'));
      await ui.button('Trust and run').click().then(ui.settled);
    },
    tabs: ['Task', 'Heatmap'],
  },
  program: {
    async prepare(ui) {
      await dropPaths(ui, path.resolve('tests/programs/copies-cells-not-bytes.cu'));
      await ui.button('Run', ui.page.locator('.program-controls')).click().then(ui.settled);
    },
    tabs: ['Timeline', 'Findings (1)', 'Launch', 'Warp', 'Buffers'],
  },
  presets: page('Presets'),
  history: page('History'),
  verify: page('Verify'),
  device: page('Device'),
  manual: dialog((ui) => ui.go('Manual')),
  glossary: dialog((ui) => ui.menu('glossary')),
};

async function main() {
  mkdirSync(folder, { recursive: true });
  const ui = await openWindow();
  try {
    await ui.settled();
    for (const [name, { prepare, tabs, leave }] of Object.entries(SCENES).filter(([key]) =>
      new RegExp(only).test(key),
    )) {
      await ui.resize(1280, 720);
      await prepare(ui);
      for (const [width, height] of [
        [1280, 720],
        [1920, 1080],
      ]) {
        await ui.resize(width, height);
        for (const theme of ['light', 'dark']) {
          await ui.page.emulateMedia({ colorScheme: theme });
          for (const tab of tabs.length > 0 ? tabs : ['']) {
            if (tab) await ui.tab(tab);
            if (tab === 'Heatmap' && name === 'matmul')
              await ui.page.locator('.heatmap canvas').hover();
            await ui.drawn();
            await ui.page.screenshot({
              path: path.join(
                folder,
                `${[name, tab.toLowerCase(), width, theme].filter(Boolean).join('-')}.png`,
              ),
            });
          }
        }
      }
      await leave?.(ui);
    }
  } finally {
    console.log(ui.errors.join('\n'));
    await ui.close();
  }
}

void main();
