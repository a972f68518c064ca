/** What was saved survives whatever happens to the next save. */
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { buildSync } from 'esbuild';
import { expect, it } from 'vitest';
import { History } from '../../electron/host/library/history';
import { testCli } from '../support/cli';
import { recordingFile } from '../support/fixtures';
import { CLI, scratch } from '../support/lab';
import { describeUnless } from '../support/needs';
import { whyNoProc } from '../support/processes';

/** Saves new runs and rewrites one old one, for ever, and prints each id once it is saved. */
const WRITER = path.join(scratch(), 'writer.cjs');
buildSync({
  stdin: {
    resolveDir: process.cwd(),
    contents: `
      import { readFileSync, writeSync } from 'node:fs';
      import { History } from './electron/host/library/history';
      const [history, snapshot] = [new History(process.argv[2]), JSON.parse(readFileSync(process.argv[3]))];
      (async () => {
        for (let turn = 0; ; turn++)
          writeSync(1, (await history.save({ ...snapshot, notes: String(turn) }, turn % 2 ? 'shared' : undefined)) + '\\n');
      })();`,
  },
  bundle: true,
  platform: 'node',
  mainFields: ['module', 'main'],
  outfile: WRITER,
});

async function savesUntilKilled(folder, saves, thenMs) {
  const writer = spawn(process.execPath, [WRITER, folder, recordingFile('textbook-add-unified')], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  let printed = '';
  writer.stdout.on('data', (text) => {
    if ((printed += text).split('\n').length > saves)
      setTimeout(() => writer.kill('SIGKILL'), thenMs);
  });
  await once(writer, 'close');
  return printed.trim().split('\n');
}

it('loses nothing when two processes save at once, and are killed while they do', async () => {
  const folder = scratch();
  const saved = [];
  for (let round = 0; round < 8; round++)
    saved.push(
      ...(
        await Promise.all([
          savesUntilKilled(folder, 2, 3 * round),
          savesUntilKilled(folder, 4, 5 * round),
        ])
      ).flat(),
    );
  const { items, problems } = await new History(folder).search('', 1000);
  expect(saved.length).toBeGreaterThanOrEqual(48);
  expect(items.map(({ id }) => id)).toEqual(expect.arrayContaining(saved));
  expect(problems).toEqual([]);
});

/** A file system of its own, seen by one command alone. It needs no privilege. */
const onSmallDisk = (home, script) =>
  spawnSync(
    'unshare',
    [
      '--mount',
      '--map-root-user',
      'sh',
      '-c',
      `mount -t tmpfs -o size=256k small "$WARPSCOPE_HOME" && cd "$WARPSCOPE_HOME" && ${script}`,
    ],
    {
      env: {
        ...process.env,
        WARPSCOPE_HOME: home,
        PATH: `${path.dirname(process.execPath)}:${process.env.PATH}`,
        CLI,
      },
      encoding: 'utf8',
    },
  );

describeUnless(
  whyNoProc ??
    (onSmallDisk(scratch(), 'true').status === 0
      ? undefined
      : 'This system lets no user mount a small disk.'),
  'a disk',
  () => {
    const afterwards = (fault, cure) => {
      const { stdout, stderr } = onSmallDisk(
        scratch(),
        `
      pi() { "$CLI" run pi --samples 1e4 --variant naive --device cpu "$@"; echo "status $?"; }
      pi --title first --out first.warpscope; cp first.warpscope copy; ${fault}
      pi --title second --out first.warpscope; ${cure}
      cmp first.warpscope copy && echo intact; pi --title third; "$CLI" history`,
      );
      expect(stdout.match(/7,856 hits|status \d|intact|first$|second$|third$/gm).join()).toBe(
        '7,856 hits,status 0,7,856 hits,status 2,intact,7,856 hits,status 0,third,first',
      );
      return stderr;
    };

    it('that is full costs neither the result nor an older file', () => {
      expect(afterwards('cat /dev/zero >filler', 'rm filler')).toMatch(
        /not kept in the history.*disk is full[^]*Could not write first.warpscope: the disk is full/,
      );
    });

    it('with room for part of a file says so, and leaves nothing half written', () => {
      const { stdout, stderr } = onSmallDisk(
        scratch(),
        `echo old >old; head -c 8192 /dev/zero >room; cat /dev/zero >filler 2>/dev/null; rm room
        "$CLI" run add --size 200 --variant naive --device cpu --no-history --out old >/dev/null; echo $?
        "$CLI" export '${recordingFile('textbook-matmul')}' --format html --out old; echo $?
        "$CLI" export '${recordingFile('textbook-matmul')}' --format html >part; echo $?
        cat old; ls -A`,
      );
      expect(stdout.split('\n')).toEqual(['2', '2', '2', 'old', 'filler', 'old', 'part', '']);
      expect(stderr).toMatch(
        /^(Could not write old: the disk is full.\n){2}Could not write to standard output: the disk is full.\n$/,
      );
    });

    it('that is read-only costs neither', () => {
      expect(afterwards('mount -o remount,ro .', 'mount -o remount,rw .')).toMatch(
        /not kept in the history.*disk is read-only/,
      );
    });
  },
);

it('runs when a file is in the way of the library, and leaves that file alone', async () => {
  const folder = scratch();
  const home = path.join(folder, 'file');
  writeFileSync(home, 'mine');
  const { status, stderr } = await testCli({ home }).run('run fill --device cpu');
  expect([status, stderr]).toEqual([
    0,
    expect.stringMatching(/not kept in the history.*is a file/),
  ]);
  expect([readdirSync(folder), readFileSync(home, 'utf8')]).toEqual([['file'], 'mine']);
});
