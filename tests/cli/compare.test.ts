import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { parse } from 'csv-parse/sync';
import { expect, it } from 'vitest';
import { seriesOf } from '#common/measuring/statistics';
import { testCli } from '../support/cli';
import { snapshotAt } from '../support/fixtures';
import { edited } from '../support/handing-in';

const cli = testCli({ env: { CUDA_VISIBLE_DEVICES: '' } });
const inCwd = (name) => path.join(cli.cwd, name);
const before = snapshotAt('tests/fixtures/v1/matmul.warpscope');

for (const [name, snapshot] of Object.entries({
  before,
  slower: edited(before, (_, { runs: [, { timing }] }) => {
    timing.kernelMs = seriesOf(timing.kernelMs.samples.map((ms) => 1.2 * ms));
  }),
  wrong: edited(before, (_, copy) => {
    const findings = [{ code: 'wrong-cells', severity: 'error', message: '<b>3</b> are wrong.' }];
    Object.assign(copy.runs[1], { status: 'wrong', findings, timing: undefined });
  }),
  unchecked: edited(before, (_, copy) => {
    Object.assign(copy.runs[1], { status: 'unavailable', timing: undefined });
  }),
  replayed: edited(before, (_, copy) => {
    Object.assign(copy.runs[1], { ranOn: 'replay', timing: undefined });
  }),
  other: snapshotAt('tests/fixtures/v1/add.warpscope'),
}))
  writeFileSync(inCwd(name), JSON.stringify(snapshot));

it.each([
  ['before --fail-on slower,wrong', 0, /^$/],
  ['slower --fail-on wrong', 0, /^$/],
  ['slower --fail-on slower --fail-on wrong', 1, /^--fail-on slower: naive\n$/],
  ['wrong --fail-on slower', 0, /^$/],
  ['wrong --fail-on slower,wrong --json', 1, /^--fail-on wrong: naive\n$/],
  ['other --fail-on slower', 2, /No two runs/],
  ['other --fail-on wrong', 2, /No two runs/],
  ['unchecked', 0, /^$/],
  ['unchecked --fail-on wrong', 2, /no longer checked: naive was ok, and is now unavailable/],
  ['replayed --fail-on wrong', 0, /^$/],
  ['replayed --fail-on slower,wrong', 2, /slower cannot be checked.*no times .* for naive/],
  ['before --fail-on faster', 2, /Choose slower or wrong/],
])('compare before %s exits with %i', async (words, status, stderr) =>
  expect(await cli.run(`compare before ${words}`)).toMatchObject({
    status,
    stderr: expect.stringMatching(stderr),
  }),
);

it('says that a run has become wrong, also in a report', async () => {
  const { status, stdout } = await cli.run('compare before wrong --out report.html');
  expect([status, stdout]).toEqual([
    0,
    expect.stringMatching(/naive +now wrong, was ok[^]*1 run has become wrong\. naive: <b>3/),
  ]);
  expect(readFileSync(inCwd('report.html'), 'utf8')).toMatch(
    /become wrong\. naive: &#60;b[^]*now wrong, was ok[^]*<svg/,
  );
});

it('writes the pairs as a table', async () => {
  await cli.run('compare before slower --out pairs.csv');
  const [, naive] = parse(readFileSync(inCwd('pairs.csv')), { columns: true, bom: true });
  expect(naive).toMatchObject({ run: 'naive', status: 'ok', kernel_verdict: 'slower' });
  expect(naive.kernel_ms / naive.baseline_kernel_ms).toBeCloseTo(1.2, 4);
});
