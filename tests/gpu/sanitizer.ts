import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { it } from 'node:test';
import { CLI } from '../support/lab';
import { isInstalled } from '../support/programs';
import { withTensorCores } from './requirements';

function underSanitizer(tool, ...args) {
  const { status, stdout, stderr } = spawnSync(
    'compute-sanitizer',
    ['--tool', tool, '--target-processes', 'all', process.execPath, ...args],
    {
      env: { ...process.env, WARPSCOPE_PROFILING: '1' },
      encoding: 'utf8',
      maxBuffer: 2 ** 28,
    },
  );
  return { status, report: stdout + stderr };
}

export function sanitizer(lab) {
  const options = {
    skip: !isInstalled('compute-sanitizer') && 'compute-sanitizer is not on the PATH.',
  };
  for (const [tool, clean, part] of [
    ['memcheck', /ERROR SUMMARY: 0 errors/, 'small'],
    // It watches only shared memory, in which timing does nothing new. And each block costs it dearly.
    ['racecheck', /RACECHECK SUMMARY: 0 hazards/, 'smallUntimed'],
  ]) {
    it(`${tool} is clean on the small cases`, options, () => {
      const { status, report } = underSanitizer(tool, process.argv[1], part, 'launches');
      assert.match(report, clean, report.slice(-3000));
      assert.equal(status, 0, report.slice(-3000));
    });
  }
  it(
    'ncu finds the whole grid in the first launch',
    { skip: !isInstalled('ncu') && 'ncu is not on the PATH.' },
    withTensorCores(lab, () => {
      const words = 'run matmul --size 2048 --variant tensor --no-history'.split(' ');
      const { stdout } = spawnSync(
        'ncu',
        [
          ...'--target-processes all -k regex:multiply -c 1'.split(' '),
          process.execPath,
          CLI,
          ...words,
        ],
        { env: { ...process.env, WARPSCOPE_PROFILING: '1' }, encoding: 'utf8' },
      );
      assert.match(stdout, /\[profiled\][^]*multiplyHalves.*\(256, 1, 1\)x\(256, 1, 1\)/);
    }),
  );
  it('memcheck does see into the engine', options, () => {
    const { report } = underSanitizer(
      'memcheck',
      CLI,
      ...'run fill --variant flat --block 16x16 --guard off --no-history'.split(' '),
    );
    assert.match(report, /Invalid __global__ write/);
  });
}
