import { readFileSync } from 'node:fs';
import { beforeEach, describe, expect, it } from 'vitest';
import { allRight, checkAll, KNOWN_ANSWERS, MISTAKES, SMALL_SIZES } from '../support/cases';
import { ownLab, sharedLab } from '../support/cpu-lab';
import { expectedVariants } from '../support/expected-variants';
import { codes } from '../support/lab';

const lab = sharedLab();

describe('on the CPU and in replay', () => {
  for (const [name, check] of Object.entries({ ...KNOWN_ANSWERS, ...MISTAKES }))
    it(name, () => check(lab));

  it.each(Object.keys(SMALL_SIZES))('%s has no variant that the tests overlook', async (name) => {
    const runs = (await lab.check(name, SMALL_SIZES[name][0])).filter(
      ({ status }) => status === 'ok',
    );
    expect(runs.map(({ variant }) => variant)).toEqual(await expectedVariants(lab, name));
  });

  it('pi has 785,394,794 hits in a billion samples', async () => {
    const [{ result }] = allRight(await lab.check('pi', { samples: 1e9 }, ['cpu-tuned']));
    expect(result.hits).toBe(785_394_794);
  });

  it('times a CPU run, and never a replay', async () => {
    const [cpu, replay] = allRight(await lab.time('fill', {}, ['cpu-tuned', 'flat']));
    expect(cpu.timing.kernelMs.samples.length).toBeGreaterThanOrEqual(5);
    expect(cpu.timing.endToEndMs).toEqual(cpu.timing.kernelMs);
    expect([replay.ranOn, replay.timing]).toEqual(['replay', undefined]);
  });

  it('skips a baseline that is over the budget, and gives it no time', async () => {
    const {
      runs: [run],
    } = await lab.snapshot({
      experiment: 'pi',
      params: { samples: 1e13 },
      variants: ['cpu-naive'],
    });
    expect([run.status, codes(run), run.timing]).toEqual(['skipped', ['over-budget'], undefined]);
  });

  it('lists the runs of a sweep in the order requested, duplicates too', async () => {
    const runs = await lab.time(
      'fill',
      {},
      ['flat', 'cpu-naive'],
      [{ name: 'size', values: [9, 3, 9] }],
    );
    expect(runs.map(({ params, variant }) => `${params.rows} ${variant}`).join()).toBe(
      '9 flat,9 cpu-naive,3 flat,3 cpu-naive,9 flat,9 cpu-naive',
    );
  });
});

/** Asks the system, since it is the addon's own answer that is under test. */
function whyNoInstructions(flag) {
  if (!flag) return undefined;
  if (process.platform !== 'linux') return `Only Linux tells whether this CPU has ${flag}.`;
  const has = readFileSync('/proc/cpuinfo', 'utf8').split(/\s/).includes(flag);
  return has ? undefined : `This CPU has no ${flag}.`;
}

describe.each([
  ['avx512', 2, 'avx512f'],
  ['avx2', 7, 'avx2'],
  ['portable', 1, undefined],
])('with %s on %i threads', (simd, threads, flag) => {
  const env = { WARPSCOPE_SIMD: simd, WARPSCOPE_THREADS: String(threads) };
  beforeEach(({ skip }) => {
    const whySkipped = whyNoInstructions(flag);
    if (!whySkipped) return;
    console.warn(`Skipped ${simd}: ${whySkipped}`);
    skip(whySkipped);
  });

  it('gives the known answers', async () => {
    const limited = ownLab(env);
    expect((await limited.describe()).cpu).toMatchObject({ simd, threads });
    for (const check of Object.values(KNOWN_ANSWERS)) await check(limited);
  });

  it('is right at sizes 1, odd and non-square', async () => {
    const limited = ownLab(env);
    for (const [experiment, sizes] of Object.entries(SMALL_SIZES))
      for (const params of sizes) await checkAll(limited, experiment, params);
    allRight(
      await limited.check('matmul', { m: 203, n: 531, k: 1001, range: '-1,1' }, ['cpu-tuned']),
    );
  });
});
