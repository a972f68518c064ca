/** `npm run screenshots -- <folder>`: every view, light and dark, small and large, for a person to look at. */
import { mkdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { edited, template, tiled } from '../support/kernels';
import { dropPaths, openWindow } from '../support/window';

const [folder = 'out/screenshots', only = ''] = process.argv.slice(2);

const preset = (title, ...tabs) => ({ prepare: (ui) => ui.preset(title), tabs });
const experiment = (title, ...tabs) => ({ prepare: (ui) => ui.go(title).then(ui.settled), tabs });
const page = (title) => ({ prepare: (ui) => ui.go(title), tabs: [] });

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
  export: {
    prepare: (ui) =>
      ui
        .button('Export')
        .click()
        .then(() => ui.page.getByRole('dialog').waitFor()),
    tabs: [],
    leave: (ui) => ui.button('Close').click(),
  },
  editor: {
    async prepare(ui) {
      await ui.go('Matrix multiply');
      await ui.button('Back to the defaults').click();
      await ui.tab('Code');
      await ui.button('Write your own').click();
      for (const side of ['m', 'n', 'k']) await ui.field(side).fill('256');
      await ui.field('Your kernel').fill(tiled());
      await ui.run();
    },
    tabs: ['Speedup', 'Warp', 'Code'],
  },
  barrier: {
    prepare: (ui) =>
      ui
        .field('Your kernel')
        .fill(edited(tiled(), '__syncthreads();  // The tiles', '// The tiles'))
        .then(ui.run),
    tabs: ['Heatmap', 'Warp'],
  },
  banks: {
    prepare: (ui) =>
      ui
        .field('Your kernel')
        .fill(readFileSync('tests/kernels/column-of-a-tile.cu', 'utf8'))
        .then(ui.run),
    tabs: ['Warp'],
  },
  sectors: {
    prepare: (ui) => ui.field('Your kernel').fill(downColumns()).then(ui.run),
    tabs: ['Warp'],
  },
  paths: {
    prepare: (ui) => ui.field('Your kernel').fill(everyFourthLane()).then(ui.run),
    tabs: ['Warp'],
  },
  tiles: {
    async prepare(ui) {
      await ui.field('Your kernel').fill(tiled());
      await ui.button('Sweep a parameter').click();
      await ui.run();
    },
    tabs: ['Sweep'],
  },
  tensor: preset('From shared memory to tensor cores', 'Roofline'),
  about: { prepare: (ui) => ui.go('About'), tabs: [], leave: (ui) => ui.button('Close').click() },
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
  manual: {
    prepare: (ui) => ui.go('Manual').then(() => ui.page.getByRole('dialog').waitFor()),
    tabs: [],
    leave: (ui) => ui.button('Close').click(),
  },
};

async function main() {
  mkdirSync(folder, { recursive: true });
  const ui = await openWindow();
  try {
    await ui.settled();
    for (const [name, { prepare, tabs, leave }] of Object.entries(SCENES).filter(([key]) =>
      new RegExp(only).test(key),
    )) {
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
