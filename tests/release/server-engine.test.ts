/** The engine that `npm run package` has put into the packages: what it needs of a server, and that it runs on a bare one. */
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { beforeAll, expect, it, onTestFinished } from 'vitest';
import { testCli } from '../support/cli';
import { filesIn } from '../support/fixtures';
import { scratch } from '../support/lab';
import { describeUnless } from '../support/needs';
import { startServer, whyNoServer } from '../support/server/server';
import { ALL_OK, statusesIn, SWEEP } from '../support/server/sweep';

const ENGINE = path.resolve('out/stage/app/server-engine');
const OF_THE_C_LIBRARY = /^(lib(c|m|dl|rt|pthread|util)|ld-linux-x86-64)\.so\.\d$/;

const whySkipped = existsSync(ENGINE)
  ? undefined
  : 'Nothing has been packaged. "npm run package" does that.';

describeUnless(whySkipped, 'the engine for servers', () => {
  const unpacked = scratch();
  let binaries;
  beforeAll(() => {
    for (const part of ['runtime', 'app'])
      execFileSync('tar', ['-xzf', `${ENGINE}/${part}.tar.gz`, '-C', unpacked]);
    binaries = readdirSync(unpacked, { recursive: true })
      .map((name) => path.join(unpacked, name))
      .filter(
        (file) =>
          statSync(file).isFile() && readFileSync(file).toString('latin1', 0, 4) === '\x7fELF',
      );
  });
  const found = (flag, pattern) =>
    binaries.flatMap((file) =>
      [
        ...execFileSync('readelf', [flag, file], { encoding: 'utf8', maxBuffer: 2 ** 28 }).matchAll(
          pattern,
        ),
      ].map(([, what]) => ({ file: path.basename(file), what })),
    );

  it('needs no symbol that came after version 2.28 of the C library', () => {
    const needs = found('--version-info', /Name: GLIBC_(\S+) +Flags/g);
    expect(needs.map(({ file }) => file)).toEqual(
      expect.arrayContaining(['node', 'warpscope.node']),
    );
    expect(needs.filter(({ what }) => !(Number(/^2\.(\d+)/.exec(what)?.[1]) <= 28))).toEqual([]);
  });

  it('needs no other library than that and its own', () => {
    const needs = found('--dynamic', /\(NEEDED\).*\[(.*)\]/g);
    const own = binaries.map((file) => path.basename(file));
    expect(needs.length).toBeGreaterThan(0);
    expect(needs.filter(({ what }) => !OF_THE_C_LIBRARY.test(what) && !own.includes(what))).toEqual(
      [],
    );
    expect(readdirSync(path.join(unpacked, 'licences'))).toContain('nodejs');
  });

  describeUnless(whyNoServer(), 'in a package', () => {
    it('is sent to a server without Node.js, and runs there in a Slurm job', async () => {
      const [server, folder] = [await startServer(''), scratch()];
      onTestFinished(server.stop);
      const archive = filesIn('out/package').find((file) => file.endsWith('.tar.gz'));
      execFileSync('tar', ['-xzf', archive, '-C', folder, '--strip-components=1']);
      const cli = testCli({ command: [path.join(folder, 'warpscope')], env: server.laptop() });
      const sweep = await cli.run(SWEEP, '--host', 'newcomer', '--srun', '');
      expect(sweep.status, sweep.stderr).toBe(0);
      expect(statusesIn(sweep)).toEqual(ALL_OK);
    });
  });
});
