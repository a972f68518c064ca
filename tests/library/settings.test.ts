import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { SettingsFile } from '../../electron/host/library/settings';
import { scratch } from '../support/lab';

function homeWith(text) {
  const home = scratch();
  writeFileSync(path.join(home, 'settings.json'), text);
  return home;
}

const typing = (experiment, source) => ({
  requests: [],
  earlierKernels: [],
  drafts: [{ experiment, source }],
});

it('reports a bad value to the first page, keeps the rest, and keeps a copy', async () => {
  const text = '{"theme": 5, "drafts": {"fill": "// mine"}}';
  const home = homeWith(text);
  const file = new SettingsFile(home);
  await file.load();
  const [copy] = readdirSync(path.join(home, 'damaged'));
  expect(await file.edit()).toEqual({
    settings: { drafts: { fill: '// mine' } },
    problems: [expect.stringMatching(new RegExp(`"theme".*${copy}`))],
  });
  expect(readFileSync(path.join(home, 'damaged', copy), 'utf8')).toBe(text);
  expect((await file.edit()).problems).toEqual([]);
});

it('reads what it can of a newer file, says so, and never writes to it', async () => {
  const text = '{"version": 2, "theme": {"day": "sepia"}, "drafts": {"fill": "// mine"}}';
  const home = homeWith(text);
  const file = new SettingsFile(home);
  expect(await file.edit()).toMatchObject({
    settings: { drafts: { fill: '// mine' } },
    problems: [expect.stringMatching(/newer Warpscope/)],
  });
  await expect(file.edit(typing('pi', '// pi'))).rejects.toThrow(/newer Warpscope/);
  expect(readdirSync(home)).toEqual(['settings.json']);
  expect(readFileSync(path.join(home, 'settings.json'), 'utf8')).toBe(text);
});

it('loses no draft when several hosts save at once', async () => {
  const home = scratch();
  const names = ['fill', 'pi', 'matmul', 'add'];
  await Promise.all(names.map((name) => new SettingsFile(home).edit(typing(name, `// ${name}`))));
  expect(Object.keys((await new SettingsFile(home).load()).drafts).sort()).toEqual(names.sort());
});
