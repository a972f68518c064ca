/** Drills: each fault ends with a clear message, nothing lost, and a right run straight after. */
import { copyFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { InputError } from '#common/base/errors';
import { builtInProblems } from '#common/model/problems/catalogue';
import { UNWATCHED } from '../../electron/host/lab';
import { ENDLESS, runsRight } from '../support/cases';
import { ownLab } from '../support/cpu-lab';
import { APP, codes, scratch, TEST_ADDON } from '../support/lab';
import { describeUnless } from '../support/needs';
import { engineOf, whyNoProc } from '../support/processes';

it('fails only the run that crashes the engine', async () => {
  const lab = ownLab({ WARPSCOPE_ADDON: TEST_ADDON });
  const [before, crashed, after] = await lab.check('fill', {}, ['flat', 'test-crash', 'cpu-tuned']);
  expect([before.status, crashed.status, after.status]).toEqual(['ok', 'failed', 'ok']);
  expect(crashed.findings[0].message).toMatch(
    /^The engine crashed \(.+\)\. It has been restarted\.$/,
  );
  await runsRight(lab);
});

it.each([
  ['missing', () => undefined],
  ['broken', (file) => writeFileSync(file, 'no machine code')],
])('says that the addon is %s, and does not try again until it is asked to', async (_, spoil) => {
  const addon = path.join(scratch(), 'warpscope.node');
  spoil(addon);
  const lab = ownLab({ WARPSCOPE_ADDON: addon });
  await expect(lab.describe()).rejects.toThrow(
    /could not start.*addon did not load.*build Warpscope again/,
  );
  copyFileSync(path.join(APP, 'warpscope.node'), addon);
  await expect(lab.describe()).rejects.toThrow(/could not start/);
  await lab.lab.resetEngine(undefined, UNWATCHED);
  await runsRight(lab);
});

it('starts an engine that crashes at start only once', async () => {
  const crash = path.join(scratch(), 'crash.cjs');
  writeFileSync(crash, 'process.exit(0)');
  const lab = ownLab({ NODE_OPTIONS: `--require ${JSON.stringify(crash)}` });
  const phases = [];
  await Promise.allSettled([
    lab.describe(),
    lab.supervisor.watch(({ phase }) => phases.push(phase)),
  ]);
  await expect(lab.check('fill', {})).rejects.toThrow(
    'The engine could not start. The engine crashed (exit code 0).',
  );
  expect(phases).toEqual(['starting', 'broken']);
});

it('refuses sizes beyond the memory, with a size that would fit', async () => {
  const lab = ownLab();
  for (const [experiment, size] of [
    ['fill', 2 ** 31 - 1],
    ['add', 1e6],
    ['matmul', 2 ** 22],
    ['transfer', 1e7],
  ]) {
    for (const run of await lab.check(experiment, { size }))
      expect([run.status, codes(run), typeof run.findings[0].fix.label]).toEqual([
        'refused',
        ['out-of-memory'],
        'string',
      ]);
  }
  await runsRight(lab);
});

it('takes zero, negative, fractional and enormous values for every parameter in its stride', async () => {
  const lab = ownLab();
  for (const { name: experiment, params } of builtInProblems) {
    for (const name of Object.keys(params)) {
      for (const value of [
        0,
        -1,
        0.5,
        2 ** 40,
        1e300,
        '1e999',
        [0, 0],
        [-1, 0.5],
        [2 ** 40, 2 ** 40],
      ]) {
        // As a sweep, a launch that would take for ever is skipped.
        const request = { experiment, params: { size: 3 }, sweep: [{ name, values: [value] }] };
        const outcome = await lab
          .snapshot(request, { untimed: true, budgetSeconds: 0.1 })
          .catch((error) => error);
        if (outcome instanceof InputError) expect(outcome.path).toContain('values');
        else
          for (const { status } of outcome.runs)
            expect(status, JSON.stringify(request)).toMatch(
              /^(ok|refused|skipped|wrong|unavailable)$/,
            );
      }
    }
  }
  await runsRight(lab);
});

it('keeps what was done when a run is cancelled', async () => {
  const [lab, stop] = [ownLab(), new AbortController()];
  const emit = ({ type, index }) => type === 'run' && index === 1 && stop.abort();
  const { runs } = await lab.snapshot(
    { ...ENDLESS, sweep: [{ name: 'samples', values: [100, 2e9] }] },
    { budgetSeconds: 3600 },
    { signal: stop.signal, emit },
  );
  expect(runs.map(({ status }) => status)).toEqual(['ok', 'cancelled']);
  await runsRight(lab);
});

describeUnless(whyNoProc, 'an engine that is killed', () => {
  it('fails the run that it was on', async () => {
    const lab = ownLab();
    let killed = false;
    const emit = ({ type }) =>
      (killed ||= type === 'run' && process.kill(engineOf(lab.home), 'SIGKILL'));
    const {
      runs: [run],
    } = await lab.snapshot(ENDLESS, {}, { emit });
    expect([run.status, run.findings[0].message]).toEqual([
      'failed',
      'The engine crashed (SIGKILL). It has been restarted.',
    ]);
    await runsRight(lab);
  });
});
