/** A library that several processes and several versions of Warpscope use at once. */
import { mkdirSync, readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { makePreset } from '#common/files/preset';
import { defaultRequest } from '#common/model/request';
import { History } from '../../electron/host/library/history';
import { Presets } from '../../electron/host/library/presets';
import { recording } from '../support/fixtures';
import { scratch } from '../support/lab';

const RUN = { ...recording('textbook-fill'), title: undefined, recording: undefined };
const named = (name) => makePreset(name, '', defaultRequest('pi'));
/** Each of these shares nothing with another but the folder, like a process of its own. */
const presetsIn = (folder) => new Presets(scratch(), folder);

it('keeps one of twelve presets that are saved under one name at once', async () => {
  const folder = scratch();
  const saves = await Promise.allSettled(
    Array.from({ length: 12 }, () => presetsIn(folder).save(named('same'))),
  );
  expect(saves.flatMap(({ reason }) => reason?.message ?? [])).toEqual(
    Array(11).fill('There is already a preset called "same".'),
  );
  expect(readdirSync(folder)).toHaveLength(1);
});

it('keeps a title, notes and a pin that are given at once', async () => {
  const folder = scratch();
  const id = await new History(folder).save(RUN);
  const changes = [{ title: 'mine' }, { notes: 'why' }, { pinned: true }];
  await Promise.all(changes.map((change) => new History(folder).annotate(id, change)));
  expect(await new History(folder).open(id)).toMatchObject(Object.assign({}, ...changes));
});

it('pins a run without undoing an edit, and keeps one that is missing', async () => {
  const history = new History(scratch());
  await expect(history.annotate('a', { pinned: true })).rejects.toMatchObject({ code: 'ENOENT' });
  await history.annotate('a', { title: 'edited' }, RUN);
  await history.annotate('a', { pinned: true }, RUN);
  expect(await history.open('a')).toMatchObject({ title: 'edited', pinned: true });
});

it('takes over the lock of a process that was killed', async () => {
  const folder = scratch();
  mkdirSync(path.join(folder, '.lock'));
  utimesSync(path.join(folder, '.lock'), 0, 0);
  const id = await presetsIn(folder).save(named('mine'));
  expect(readdirSync(folder)).toEqual([`${id}.json`]);
});

describe('what a newer Warpscope wrote', () => {
  const preset = named('new');
  it.each([
    ['version', { ...preset, version: 2 }],
    ['key', { ...preset, tags: [] }],
    ['experiment', { ...preset, request: { experiment: 'sort' } }],
    ['parameter', { ...preset, request: { experiment: 'pi', params: { streams: 2 } } }],
  ])('stays where it is with a new %s, and every listing says so', async (_, json) => {
    const folder = scratch();
    writeFileSync(path.join(folder, 'new.json'), JSON.stringify(json));
    const presets = presetsIn(folder);
    for (const { problems } of [await presets.list(), await presets.list()])
      expect(problems).toEqual([expect.stringMatching(/^new\.json.*from a newer Warpscope/)]);
    expect(readdirSync(folder)).toEqual(['new.json']);
  });

  it('is neither moved nor pruned from the history', async () => {
    const folder = scratch();
    const app = { name: 'Warpscope', version: '99.0.0' };
    const text = JSON.stringify({ ...RUN, app, runs: [{ ...RUN.runs[0], status: 'later' }] });
    writeFileSync(path.join(folder, 'new.warpscope'), text);
    const history = new History(folder, 0);
    await history.save(RUN);
    expect((await history.search('', 10)).problems).toEqual([
      expect.stringMatching(/newer Warpscope, 99.0.0/),
    ]);
    expect(readFileSync(path.join(folder, 'new.warpscope'), 'utf8')).toBe(text);
  });

  it('keeps its new fields when it is given a title', async () => {
    const file = path.join(scratch(), 'new.warpscope');
    const json = { ...RUN, course: 'CS 1', runs: RUN.runs.map((run) => ({ ...run, energy: [1] })) };
    writeFileSync(file, JSON.stringify(json));
    await new History(path.dirname(file)).annotate('new', { title: 'mine' });
    expect(JSON.parse(readFileSync(file, 'utf8'))).toEqual({ ...json, title: 'mine' });
  });
});

it('moves a damaged file only in a listing, which says so', async () => {
  const [presets, history] = [scratch(), scratch()];
  writeFileSync(path.join(presets, 'cut.json'), '{"form');
  writeFileSync(path.join(history, 'cut.warpscope'), '{"form');
  await presetsIn(presets).save(named('mine'));
  await new History(history).save(RUN);
  for (const { problems } of [
    await presetsIn(presets).list(),
    await new History(history).search('', 10),
  ])
    expect(problems).toEqual([expect.stringMatching(/^cut\..*cut off.*moved to/)]);
});

it('finds a run by its size and its date, as they are shown or typed', async () => {
  const history = new History(scratch());
  const request = { ...RUN.request, params: { ...RUN.request.params, rows: 1000, cols: 120 } };
  const id = await history.save({ ...RUN, request, createdAt: '2026-03-31T23:30:00.000Z' });
  const finds = async (query, locale = 'en-US', timeZone = 'UTC') =>
    (await history.search(query, 1, { locale, timeZone })).total === 1;
  for (const query of ['1000x120', '1,000 × 120', '1000 X 120', 'Mar 31, 2026, 11:30 PM', id])
    expect(await finds(query), query).toBe(true);
  for (const query of ['120x1000', 'Apr 1']) expect(await finds(query), query).toBe(false);
  expect(await finds('01.04.2026, 01:30', 'de-DE', 'Europe/Berlin')).toBe(true);
  expect(await finds('2026-03-31', 'no locale', 'No/Where')).toBe(true);
});
