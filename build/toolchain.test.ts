import { afterEach, expect, it, vi } from 'vitest';
import { chooseArchitectures, requireBuildTools } from './toolchain';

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
