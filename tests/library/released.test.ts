/** What version 1 stored must open whole for ever. Its files are never edited. */
import { readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { picturesOf, svgOf } from '#common/views/exports/pictures';
import { readPreset } from '#common/files/preset';
import { defaultBaseline } from '#common/views/tables/table';
import { UNWATCHED } from '../../electron/host/lab';
import { ownLab } from '../support/cpu-lab';
import { snapshotAt } from '../support/fixtures';
import { copyAll } from '../../build/tools';

const V1 = 'tests/fixtures/v1';
const stored = (name) => JSON.parse(readFileSync(`${V1}/${name}`, 'utf8'));

it.each(['preset.json', 'preset-with-kernel.json'])('%s opens whole', (name) => {
  expect(readPreset(name, readFileSync(`${V1}/${name}`))).toMatchObject(stored(name));
});

it.each([
  ['fill', 'heatmap speedup roofline timers samples'],
  ['transfer', 'bandwidth timers samples'],
  ['pi', 'convergence error darts speedup roofline timers samples'],
  ['matmul', 'heatmap speedup timeline roofline timers samples'],
  ['add', 'heatmap timeline roofline timers samples sweep'],
])("a GPU's snapshot of %s opens whole, with its charts", (experiment, charts) => {
  const snapshot = snapshotAt(`${V1}/${experiment}.warpscope`);
  expect(snapshot).toMatchObject(stored(`${experiment}.warpscope`));
  const pictures = picturesOf({ snapshot, baseline: defaultBaseline(snapshot) });
  expect(pictures.map(({ id }) => id)).toEqual(expect.arrayContaining(charts.split(' ')));
  for (const picture of pictures)
    expect(svgOf(picture, snapshot).text).not.toMatch(/NaN[ ,"]|undefined/);
});

it('a library opens whole', async () => {
  const { lab, home } = ownLab();
  copyAll(`${V1}/library`, home);
  expect(await lab.loadSettings(undefined, UNWATCHED)).toEqual(stored('library/settings.json'));
  const { items, problems } = await lab.searchHistory({ query: '', most: 10 }, UNWATCHED);
  expect([items.map(({ title }) => title), problems]).toEqual([['A mistake'], []]);
  expect(await lab.openHistory(items[0].id, UNWATCHED)).toMatchObject(
    stored(`library/history/${items[0].id}.warpscope`),
  );
  const [file] = readdirSync(`${V1}/library/presets`);
  expect((await lab.listPresets(undefined, UNWATCHED)).items.at(-1).preset).toMatchObject(
    stored(`library/presets/${file}`),
  );
});
