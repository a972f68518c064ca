import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { makePreset } from '#common/files/preset';
import { defaultRequest } from '#common/model/request';
import { History } from '../../electron/host/library/history';
import { Presets } from '../../electron/host/library/presets';
import { SettingsFile } from '../../electron/host/library/settings';
import { filesIn, HOSTILE_TITLES, recording } from '../support/fixtures';
import { scratch } from '../support/lab';

const run = { ...recording('textbook-fill'), title: undefined, recording: undefined };
const onDay = (day, more = {}) => ({ ...run, createdAt: `2026-01-${day}T00:00:00.000Z`, ...more });
const found = async (history, query = '') =>
  (await history.search(query, 100)).items.map(({ createdAt }) => Number(createdAt.slice(8, 10)));
const presetsIn = (folder) => new Presets('assets/problems', folder);
const ownNames = async (presets) =>
  (await presets.list()).items.filter(({ builtIn }) => !builtIn).map(({ preset }) => preset.name);

it('prunes the oldest runs, but none that has a title, notes or a pin', async () => {
  const history = new History(scratch(), 2);
  const kept = [{ title: 'mine' }, { notes: 'why' }, { pinned: true }];
  for (const [index, more] of [...kept, {}, {}, {}, {}].entries())
    await history.save(onDay(10 + index, more));
  expect(await found(history)).toEqual([16, 15, 12, 11, 10]);
});

it('searches by every word, after a restart and without its index', async () => {
  const folder = scratch();
  const id = await new History(folder).save(onDay(10));
  await new History(folder).save(onDay(11, { title: 'Driver 580' }));
  await new History(folder).annotate(id, { notes: 'Before the DRIVER update' });
  expect(await found(new History(folder), 'driver fill')).toEqual([11, 10]);
  writeFileSync(path.join(folder, 'index.json'), '[{"cut');
  expect(await found(new History(folder), 'update driver')).toEqual([10]);
  rmSync(path.join(folder, 'index.json'));
  expect(await found(new History(folder), 'matmul')).toEqual([]);
});

it('sets a damaged file aside whole, and opens the rest', async () => {
  const folder = scratch();
  await new History(folder).save(onDay(10));
  writeFileSync(path.join(folder, 'cut.warpscope'), '{"format": "warpscope-snap');
  const { total, problems } = await new History(folder).search('', 10);
  expect([total, problems]).toEqual([
    1,
    [expect.stringMatching(/^cut\.warpscope, line 1.*cut off.*moved to .*damaged/)],
  ]);
  expect(filesIn(path.join(folder, 'damaged')).map((file) => readFileSync(file, 'utf8'))).toEqual([
    '{"format": "warpscope-snap',
  ]);
});

it('leaves a preset from a newer Warpscope where it is', async () => {
  const folder = scratch();
  writeFileSync(path.join(folder, 'new.json'), '{"format": "warpscope-preset", "version": 2}');
  expect((await presetsIn(folder).list()).problems).toEqual([
    expect.stringMatching(/newer Warpscope/),
  ]);
  expect(readdirSync(folder)).toEqual(['new.json']);
});

it('keeps damaged settings, and those that a newer Warpscope added', async () => {
  const home = scratch();
  writeFileSync(path.join(home, 'settings.json'), '{"theme": "dar');
  await new SettingsFile(home).save({ theme: 'light' });
  expect(readdirSync(path.join(home, 'damaged'))).toHaveLength(1);
  writeFileSync(path.join(home, 'settings.json'), '{"theme": "dark", "later": 1}');
  await new SettingsFile(home).save({ experiment: 'pi' });
  expect(await new SettingsFile(home).load()).toEqual({
    theme: 'dark',
    later: 1,
    experiment: 'pi',
  });
});

it('keeps a preset of any name inside its folder, and no two under one name', async () => {
  const home = scratch();
  mkdirSync(path.join(home, 'presets'));
  const presets = presetsIn(path.join(home, 'presets'));
  const named = (name) => makePreset(name, '', defaultRequest('pi'));
  for (const name of HOSTILE_TITLES) await presets.save(named(name));
  expect((await ownNames(presets)).sort()).toEqual([...HOSTILE_TITLES].sort());
  expect(readdirSync(home)).toEqual(['presets']);
  for (const name of ['../X', 'Textbook-Pi'])
    await expect(presets.save(named(name))).rejects.toThrow(/already a preset/);
});
