import { afterEach, expect, it, vi } from 'vitest';
import { subset } from 'semver';
import lock from '../package-lock.json';
import { chooseArchitectures, requireBuildTools, whyNvccFailed } from './toolchain';

const KNOWN = [50, 61, 60, 75, 86, 90, 120];
afterEach(() => vi.unstubAllEnvs());

it('builds a release for all from sm_60 up, and the newest as PTX too', () => {
  expect(chooseArchitectures(KNOWN, [86], true).join(' ')).toBe(
    '60-real 61-real 75-real 86-real 90-real 120',
  );
});

it('builds quickly for the local cards, or without one for the oldest', () => {
  expect(chooseArchitectures(KNOWN, [86, 89, 130], false)).toEqual(['86', '120']);
  expect(chooseArchitectures(KNOWN, [], false)).toEqual(['60']);
});

it('says in one sentence what to install', () => {
  vi.stubEnv('CXX', 'no-such-compiler');
  if (process.platform !== 'win32')
    expect(requireBuildTools).toThrow(/^Warpscope needs a C\+\+20 compiler: install/);
  vi.stubEnv('PATH', '');
  expect(requireBuildTools).toThrow(/^Warpscope needs CMake 3.22 or later: install/);
});

it.each([
  [
    'host_config.h:143:2: error: #error -- unsupported GNU version! gcc versions later than 14',
    /GNU version.*\n.*CUDAHOSTCXX/,
  ],
  [
    'CMake Error at CMakeDetermineCompilerId.cmake:614 (message):\n  No CUDA toolset found.',
    /toolset found.\n.*Integration/,
  ],
  [
    '[3/9] Building\nmathcalls.h(79): error: exception specification is incompatible\nFAILED',
    /^ {2}mathcalls.*incompatible$/,
  ],
])('finds why nvcc failed in %j', (log, said) => expect(whyNvccFailed(log)).toMatch(said));

it("asks for a Node.js that the dependencies support, but for Electron's tools on Node.js 20", () => {
  const { '': own, ...dependencies } = lock.packages;
  const refusing = (range) =>
    Object.entries(dependencies)
      .filter(([, { engines }]) => engines?.node && !subset(range, engines.node))
      .map(([folder]) => folder);
  const [node20, ...later] = own.engines.node.split('||');
  expect(refusing(later.join('||'))).toEqual([]);
  expect(refusing(node20).filter((folder) => !/electron|node-abi/.test(folder))).toEqual([]);
});
