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

async function worksWhenInstalledFrom(source) {
  const cwd = scratch();
  writeFileSync(path.join(cwd, 'package.json'), '{}');
  await output('npm', ['install', source], { cwd });
  const cli = testCli({ cwd, command: [path.join(cwd, 'node_modules/.bin/warpscope')] });
  expect((await cli.json('run pi --variant naive')).runs[0].result.hits).toBe(785_428);
  await servesItsPage(cli, 'serve');
}

it('installs from the tarball of npm pack', async () => {
  const folder = scratch();
  const name = (await output('npm', ['pack', '--silent', '--pack-destination', folder]))
    .trim()
    .split('\n')
    .at(-1);
  expect(await output('tar', ['-tf', path.join(folder, name)])).not.toMatch(/\.node$/m);
  await worksWhenInstalledFrom(path.join(folder, name));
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
