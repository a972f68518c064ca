/** The addon for Windows under Wine. It is built by MinGW, where a release is built by MSVC. */
import { readFileSync, writeFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { output } from '../support/commands';
import { HOME, PROJECT, startWindows } from '../support/foreign/windows';
import { bundled } from '../support/ptx/programs';

/** The others take too long here, or need what only Linux has. */
const TEST_FILES = [
  'tests/engine/answers',
  'tests/engine/faults',
  'tests/engine/instructions',
  'tests/engine/kernel-cases',
  'tests/cli/run',
  'tests/cli/serve',
  'tests/library/released',
  'tests/library/sharing',
];

let windows;
beforeAll(async () => {
  windows = await startWindows();
  // All but the addon is built there, as `npm start` would.
  const built = await windows.node(['--import=tsx', 'build/all.ts', '--no-native']);
  expect(built).toEqual({ status: 0, output: '' });
});
afterAll(() => windows?.stop());

it('passes the tests of the engine, the library and the command line', async () => {
  const report = `${HOME}\\report.json`;
  const { status, output: said } = await windows.node([
    'node_modules/vitest/vitest.mjs',
    ...['run', '--config', 'build/vitest.config.mts', '--reporter=default', '--reporter=json'],
    ...[`--outputFile=${report}`, ...TEST_FILES],
  ]);
  expect(status, said.slice(-8000)).toBe(0);
  // What lacks a tool skips there, so a file that passes may have done nothing.
  const { testResults } = JSON.parse(readFileSync(windows.toUnix(report), 'utf8'));
  const working = testResults.filter(({ assertionResults }) =>
    assertionResults.some((test) => test.status === 'passed'),
  );
  for (const name of TEST_FILES)
    expect(working.map((file) => file.name)).toContainEqual(expect.stringContaining(name));
});

it('gives the same bits for every exact instruction', async () => {
  const digests = bundled('digests');
  const { output: theirs } = await windows.node([windows.toWindows(digests)]);
  expect(theirs).toBe(await output(process.execPath, [digests]));
});

describe('with a stand-in for NVRTC and the driver', () => {
  const toolkit = `${HOME}\\outils CUDA`;
  const nvrtc = `${toolkit}\\bin\\nvrtc64_120_0.dll`;
  const warpscope = (...words) =>
    windows.node([`${PROJECT}\\out\\app\\cli.cjs`, ...words], { WARPSCOPE_TOOLKIT: toolkit });
  beforeAll(async () => {
    for (const file of [nvrtc, `${toolkit}\\bin\\nvrtc-builtins64_129.dll`])
      await windows.compile('stand-in-nvrtc.c', file, '-shared');
  });

  it('finds it in a folder with any letters in its name', async () => {
    const { cuda } = JSON.parse((await warpscope('devices', '--json')).output);
    expect(cuda.libraries).toEqual([{ name: 'nvrtc', loaded: true, version: '12.9' }]);
  });

  it('finds its builtins, and refuses to compile since Wine keeps no thread from files', async () => {
    writeFileSync(windows.toUnix('C:\\private.h'), 'the private words');
    const kernel = `${HOME}\\noyau.cu`;
    writeFileSync(windows.toUnix(kernel), '#include "C:/private.h"\n');
    const { output: said } = await warpscope('run', 'fill', '--kernel', kernel);
    expect(said).not.toMatch(/private words|builtins/);
    expect(said).toMatch(/would not keep the compiler from files/);
  });

  it('catches what it prints, and leaves our own output alone', async () => {
    const script = `const addon = require('./out/warpscope-test.node');
      addon.configure({ threads: 1, simdLimit: 'portable', profiling: false });
      console.log(JSON.stringify([1, 2].map(() => addon.capturedOutputOf(process.argv[1]))));`;
    expect((await windows.node(['-e', script, nvrtc])).output).toBe(
      '["thread 0\\n","thread 0\\n"]\n',
    );
  });
});
