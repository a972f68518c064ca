/** What `npm run package` has left in `out/package`. The deb is really installed, and removed. */
import { existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { getCurrentFuseWire, FuseV1Options } from '@electron/fuses';
import { beforeAll, expect, it, onTestFinished } from 'vitest';
import { onABareMachine } from '../support/bare-machine';
import { testCli } from '../support/cli';
import { output } from '../support/commands';
import { filesIn, recordingFile, snapshotAt } from '../support/fixtures';
import { openInstalled } from '../support/installed-app';
import { scratch } from '../support/lab';
import { describeUnless } from '../support/needs';
import { processesOf } from '../support/processes';
import { findingIn, tableOf } from '../support/replays';
import { virtualDisplay } from '../support/window';
import { shows } from '../support/window-test';

const made = (ending) => filesIn('out/package').find((file) => file.endsWith(ending));
const asRoot = (...words) =>
  process.getuid() === 0 ? output(words[0], words.slice(1)) : output('sudo', words);

async function desktopWith(command) {
  const { env, close } = await virtualDisplay();
  onTestFinished(close);
  // An installed app needs neither Node.js nor a toolkit.
  const cli = testCli({
    command,
    env: { ...env, PATH: '/usr/bin:/bin', CUDA_VISIBLE_DEVICES: '', WARPSCOPE_TOOLKIT: '' },
  });
  onTestFinished(() => processesOf(cli.home).forEach((pid) => process.kill(pid, 'SIGKILL')));
  return { cli, xdotool: (...args) => output('xdotool', args, { env, timeout: 60_000 }) };
}

const whySkipped = existsSync('out/package')
  ? undefined
  : 'Nothing has been packaged. "npm run package" does that.';

describeUnless(whySkipped, 'the packages', () => {
  it('the deb installs, runs from its desktop entry, exports, and leaves the library behind', async () => {
    await asRoot('dpkg', '--install', made('.deb'));
    onTestFinished(() => asRoot('dpkg', '--purge', 'warpscope'));
    expect(await output('dpkg', ['--status', 'warpscope'])).toMatch(
      /^Depends: libc6 \(>= 2\.\d\d\).*clang/m,
    );
    expect(existsSync('/opt/warpscope/resources/clang')).toBe(false);
    const entry = '/usr/share/applications/warpscope.desktop';
    expect(await output('desktop-file-validate', [entry])).toBe('');
    expect(readFileSync('/usr/share/mime/globs2', 'utf8')).toContain(
      'application/x-warpscope:*.warpscope',
    );

    const { cli, xdotool } = await desktopWith([
      /^Exec=(.*) %F$/m.exec(readFileSync(entry, 'utf8'))[1],
    ]);
    const ui = await openInstalled(cli);
    await ui.preset('Surplus threads counted');
    await ui.button('Export').click();
    await ui.button('Save snapshot').click();
    // The system's own dialog.
    const saved = path.join(cli.cwd, 'mine.warpscope');
    const dialog = (await xdotool('search', '--sync', '--onlyvisible', '--name', 'Save')).trim();
    await xdotool('windowfocus', '--sync', dialog, 'sleep', '1', 'key', 'ctrl+a', 'type', saved);
    await xdotool('sleep', '1', 'key', 'Return');
    await shows(ui, '.toast', /Saved/);
    expect(snapshotAt(saved).runs[0].result.hits).toBe(8047);
    await ui.button('Close').click();

    // A second start hands its file to the first window, and ends.
    expect((await cli.run('', recordingFile('textbook-matmul'))).status).toBe(0);
    await shows(ui, '.context', /One cell a thread/);
    await ui.go('About');
    await shows(ui, '.licences', /echarts .*Apache-2\.0/);
    expect([(await ui.close()).status, ui.errors]).toEqual([0, []]);
    await expect.poll(() => processesOf(cli.home)).toEqual([]);

    expect((await cli.json('run add --size 1000 --variant naive')).runs[0].result.checksum).toBe(
      16_778_480_113_108,
    );
    expect((await cli.run('export mine.warpscope --out mine.png')).status).toBe(0);
    await asRoot('dpkg', '--purge', 'warpscope');
    expect(['/opt/warpscope', '/usr/bin/warpscope', entry].filter(existsSync)).toEqual([]);
    expect(await testCli({ home: cli.home }).json('history')).toMatchObject([
      { experiment: 'add' },
      { experiment: 'pi' },
    ]);
  });

  const folder = path.join(scratch(), 'my apps', 'wárp scope');
  beforeAll(async () => {
    mkdirSync(folder, { recursive: true });
    await output('tar', ['-xzf', made('.tar.gz'), '--strip-components=1', '-C', folder]);
  });

  it('the tar.gz finds a race where there is no compiler, Node.js or toolkit', async () => {
    const cli = testCli({ command: [...onABareMachine(), path.join(folder, 'warpscope')] });
    const kernel = path.resolve('tests/kernels/second-barrier.cu');
    const { runs } = await cli.json('run matmul --size 64 --variant custom --kernel', kernel);
    const { lines } = tableOf('cases.tsv').find(({ file }) => file === 'second-barrier.cu');
    expect(runs).toMatchObject([{ status: 'wrong', ranOn: 'replay' }]);
    expect(findingIn(runs[0], 'data-race').lines.slice(0, 2).join()).toBe(lines);

    const licence = (name) =>
      readFileSync(path.join(folder, 'resources/clang/licences', name), 'utf8');
    expect(licence('clang-19/clang/LICENSE.TXT')).toContain(
      'Apache License v2.0 with LLVM Exceptions',
    );
    expect(licence('README.txt')).toMatch(/^libllvm19 [^]*^libstdcxx /m);
  });

  it("the tar.gz checks a whole program with the system's linker, or says how to get one", async () => {
    const program = path.resolve('tests/programs/reads-before-waiting.cu');
    const verdictBy = async (...before) => {
      const cli = testCli({ command: [...before, path.join(folder, 'warpscope')] });
      const [{ status, findings }] = (await cli.json('check --device cpu', program)).runs;
      return `${status} ${findings[0].code} ${findings[0].message}`;
    };
    expect(await verdictBy()).toMatch(/^wrong missing-synchronize/);
    expect(await verdictBy(...onABareMachine())).toMatch(
      /^unavailable no-cpp-tools .*sudo apt install build-essential/,
    );
  });

  it('the tar.gz works from a path with spaces, and through a link', async () => {
    const link = path.join(scratch(), 'warpscope');
    symlinkSync(path.join(folder, 'warpscope'), link);
    const { cli } = await desktopWith([link]);

    const ui = await openInstalled(cli);
    expect(await ui.banner()).toMatch(/results are right/);
    await ui.close();
    const server = await cli.serve();
    expect(await (await fetch(server.url)).text()).toContain('<title>Warpscope</title>');
    await server.stop();

    const fuses = await getCurrentFuseWire(path.join(folder, 'warpscope-desktop'));
    const {
      RunAsNode,
      EnableNodeOptionsEnvironmentVariable,
      EnableNodeCliInspectArguments,
      OnlyLoadAppFromAsar,
    } = FuseV1Options;
    expect(
      String.fromCharCode(
        ...[
          RunAsNode,
          EnableNodeOptionsEnvironmentVariable,
          EnableNodeCliInspectArguments,
          OnlyLoadAppFromAsar,
        ].map((fuse) => fuses[fuse]),
      ),
    ).toBe('1001');

    const [{ cuda }, { experiments }] = [await cli.json('devices'), await cli.json('list')];
    expect([cuda.runtimeVersion, cuda.architectures]).toEqual([
      12_090,
      expect.stringMatching(/^60$|^60-real .* 90-real .*\d$/),
    ]);
    expect(experiments.flatMap(({ variants }) => variants).filter(({ built }) => !built)).toEqual(
      [],
    );
    const [addon] = filesIn(path.join(folder, 'resources/app.asar.unpacked'));
    expect(await output('readelf', ['--dynamic', addon])).not.toMatch(/libcu|libnv|libstdc/);
  });
});

it('packaging fails without nvcc, unless a package for the CPU alone is asked for', async () => {
  const cli = testCli({
    cwd: process.cwd(),
    env: { WARPSCOPE_CUDA: 'off' },
    command: [process.execPath, '--import=tsx', 'build/package/main.ts'],
  });
  expect(await cli.run('')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/needs nvcc.*--cpu-only/),
  });
});
