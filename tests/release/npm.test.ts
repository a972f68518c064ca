/** The ways in that need no package of ours. Those through git take the last commit. */
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, it } from 'vitest';
import { testCli } from '../support/cli';
import { output } from '../support/commands';
import { scratch } from '../support/lab';

async function servesItsPage(cli, words) {
  const server = await cli.serve(words);
  const page = await fetch(server.url).then((response) => response.text());
  const { stderr } = await server.stop();
  expect(page).toContain('<title>Warpscope</title>');
  return stderr;
}

async function worksWhenInstalledFrom(source, ...flags) {
  const cwd = scratch();
  writeFileSync(path.join(cwd, 'package.json'), '{}');
  await output('npm', ['install', source, ...flags], { cwd });
  const cli = testCli({ cwd, command: [path.join(cwd, 'node_modules/.bin/warpscope')] });
  expect((await cli.json('run pi --variant naive')).runs[0].result.hits).toBe(785_428);
  await servesItsPage(cli, 'serve');
}

it('installs from the tarball of npm pack, and builds its addon though no install script ran', async () => {
  const folder = scratch();
  const name = (await output('npm', ['pack', '--silent', '--pack-destination', folder]))
    .trim()
    .split('\n')
    .at(-1);
  expect(await output('tar', ['-tf', path.join(folder, name)])).not.toMatch(/\.node$/m);
  // As npm 12 does unasked.
  await worksWhenInstalledFrom(path.join(folder, name), '--ignore-scripts');
});

it('installs from a git URL', () => worksWhenInstalledFrom(`git+${pathToFileURL(process.cwd())}`));

it('starts from a fresh clone, or says in a sentence what to install', async () => {
  const cwd = path.join(scratch(), 'fresh clone');
  await output('git', ['clone', '--quiet', '.', cwd]);
  const env = {
    DISPLAY: '',
    WAYLAND_DISPLAY: '',
    WARPSCOPE_CUDA_INCLUDE: '',
    WARPSCOPE_TOOLKIT: '',
    ELECTRON_OVERRIDE_DIST_PATH: '',
  };
  const started = await servesItsPage(
    testCli({ cwd, env, command: ['npm', 'start', '--silent'], ownGroup: true }),
    '',
  );
  expect(started).toMatch(/Installing dependencies[^]*Building the addon[^]*There is no display/);

  const bare = scratch();
  const build = (more) =>
    testCli({
      cwd,
      env: { ...env, ...more },
      command: [process.execPath, '--import=tsx', 'build/all.ts'],
    }).run('');
  // The real nvcc, with a compiler that says that it is from the future.
  const tooNew = path.join(scratch(), 'g++');
  writeFileSync(tooNew, '#!/bin/sh\nexec g++ -U__GNUC__ -D__GNUC__=99 "$@"\n', { mode: 0o755 });
  expect(await build({ CUDAHOSTCXX: tooNew })).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(
      /built for the CPU alone, because .*nvcc failed:\n.*unsupported GNU version.*\n.*CUDAHOSTCXX/,
    ),
  });
  const built = testCli({ command: [process.execPath, path.join(cwd, 'out/app/cli.cjs')] });
  expect((await built.json('devices')).cuda.runtimeVersion).toBe(0);

  expect(await build({ PATH: bare })).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^Warpscope needs CMake .*install it with "[^\n]+"\.\n$/),
  });
  expect(await build({ CXX: path.join(bare, 'none') })).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(
      /^Warpscope needs a C\+\+20 compiler: install one with "[^\n]+"\.\n$/,
    ),
  });
});
