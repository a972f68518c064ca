import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { parse } from 'csv-parse/sync';
import { expect, it } from 'vitest';
import { testCli } from '../support/cli';
import { recording, recordingFile } from '../support/fixtures';
import { edited } from '../support/handing-in';

const cli = testCli({ env: { CUDA_VISIBLE_DEVICES: '' } });
const inClass = (...parts) => path.join(cli.cwd, 'class', ...parts);

it('verify reports on every file of a class, and names those that it leaves out', async () => {
  for (const folder of ['late.md', '.git']) mkdirSync(inClass(folder), { recursive: true });
  const handIn = async (name, words, edit = () => undefined) => {
    const snapshot = await cli.json(`run ${words} --budget 0.5`);
    writeFileSync(inClass(name), JSON.stringify(edited(snapshot, edit)));
  };
  const pi = 'pi --samples 1e4 --variant naive';
  await handIn('a-right', pi);
  await handIn('b-copied', pi);
  copyFileSync(inClass('b-copied'), inClass('late.md', 'copy'));
  await handIn('c-checksum', 'matmul --size 64 --variant naive', ({ result }) => {
    result.checksum *= 1.001;
  });
  await handIn('d-wrong', '--preset lesson-1d-launch');
  await handIn('e-huge', 'fill --variant cpu-tuned', (run, { request }) => {
    for (const params of [run.params, request.params]) params.rows = params.cols = 31_000;
    delete run.picture;
  });
  writeFileSync(inClass('f-cut'), '{"format": "warpscope-snapshot", "ver');
  copyFileSync(recordingFile('textbook-fill'), inClass('g-recording'));
  const unmarked = { ...recording('textbook-fill'), recording: undefined };
  writeFileSync(inClass('h-unmarked'), JSON.stringify(unmarked));
  writeFileSync(inClass('essay.pdf'), '');

  const { status, stdout, stderr } = await cli.run('verify class --format csv --budget 20');
  const rows = parse(stdout, { columns: true });
  expect(rows.map(({ file, verdict }) => `${path.basename(file)}: ${verdict}`)).toEqual([
    'a-right: ok',
    'b-copied: duplicate',
    'c-checksum: altered',
    'd-wrong: wrong',
    'e-huge: ok in part',
    'f-cut: unreadable',
    'g-recording: duplicate',
    'h-unmarked: duplicate',
    'copy: duplicate',
  ]);
  expect(rows.slice(4, 8)).toMatchObject([
    {
      command: 'warpscope run fill --rows 31000 --cols 31000 --variant cpu-tuned',
      not_recomputed: 'cpu-tuned: it would take 3.58 GiB of memory',
    },
    { problems: expect.stringMatching(/^Line 1, column \d+: the file ends too soon/) },
    { problems: 'It is a recording that comes with Warpscope.' },
    { problems: 'It is a recording that comes with Warpscope.' },
  ]);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/essay\.pdf[^]*cannot prove who/)]);
  expect((await cli.run('verify class --budget 20')).stdout).toMatch(
    /Left out.*\n +class.\.git\n +class.essay\.pdf\n\n9 files, 7 with problems, 1 checked only in part; 2 others left out\./,
  );
  const { files, leftOut } = await cli.json('verify class/essay.pdf class/a-right');
  expect([files.map(({ verdict }) => verdict), leftOut]).toEqual([['unreadable', 'ok'], []]);
});
