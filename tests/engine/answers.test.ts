import { describe, expect, it } from 'vitest';
import { allRight, KNOWN_ANSWERS, MISTAKES, SMALL_SIZES } from '../support/cases';
import { ownLab, sharedLab } from '../support/cpu-lab';
import { codes } from '../support/lab';

const lab = sharedLab();

describe('on the CPU and in replay', () => {
  for (const [name, check] of Object.entries({ ...KNOWN_ANSWERS, ...MISTAKES }))
    it(name, () => check(lab));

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

describe.each([
  ['avx512', '2'],
  ['avx2', '7'],
  ['portable', '1'],
])('with at most %s on %s threads', (simd, threads) => {
  const env = { WARPSCOPE_SIMD: simd, WARPSCOPE_THREADS: threads };

  it('gives the known answers', async () => {
    const limited = ownLab(env);
    expect((await limited.describe()).cpu.threads).toBe(Number(threads));
    for (const check of Object.values(KNOWN_ANSWERS)) await check(limited);
  });

  it('is right at sizes 1, odd and non-square', async () => {
    const limited = ownLab(env);
    for (const [experiment, sizes] of Object.entries(SMALL_SIZES))
      for (const params of sizes) allRight(await limited.check(experiment, params));
    allRight(
      await limited.check('matmul', { m: 203, n: 531, k: 1001, range: '-1,1' }, ['cpu-tuned']),
    );
  });
});
