/** Kernels on which a replay could easily raise a false alarm, or miss a mistake. */
import { expect, it } from 'vitest';
import { sharedLab } from '../support/cpu-lab';
import { edited, fillThat, template, whyNoClang, WITHOUT_NVRTC } from '../support/kernels';
import { codes } from '../support/lab';
import { describeUnless } from '../support/needs';
import { errorsIn, findingIn, kernelCase, replayed } from '../support/replays';

const lab = sharedLab(WITHOUT_NVRTC);
const whySkipped = await whyNoClang(lab);
/** The line of what `fillThat` adds. */
const ADDED = 8;

const filled = (statement, declarations = '', params = {}) =>
  replayed(lab, 'fill', declarations + fillThat(statement), { size: 24, block: '8x8', ...params });

describeUnless(whySkipped, 'a block that waits for another', () => {
  const FLAG = '__device__ volatile int ready;';
  const signal = `if (row == rows - 1 && col == cols - 1) ready = 1;`;

  it('is no endless loop, though the first block is tried alone', async () => {
    const run = await filled(`if (row + col == 0) while (!ready) {} ${signal}`, FLAG);
    expect([run.status, errorsIn(run)]).toEqual(['ok', []]);
  });

  it('nor in a launch of which only some blocks run', async () => {
    const chain = `if (threadIdx.x + threadIdx.y == 0) { while (ready != blockIdx.y * gridDim.x + blockIdx.x) {} atomicAdd((int*)&ready, 1); }`;
    const run = await filled(chain, FLAG, { size: 46_000, block: '32x32' });
    expect([run.status, errorsIn(run)]).toEqual(['skipped', []]);
  });

  it('may look at the flag once before its loop', async () => {
    const waits = `int seen = ready;\nif (row + col == 0) while (!seen) seen = ready;`;
    expect(errorsIn(await filled(`${waits} ${signal}`, FLAG))).toEqual([]);
  });

  it('is one if nobody ever signals', async () => {
    const source = FLAG + fillThat('if (row + col == 0) while (!ready) {}');
    const run = await replayed(
      lab,
      'fill',
      source,
      { size: 24, block: '8x8' },
      { budgetSeconds: 1 },
    );
    expect(findingIn(run, 'kernel-timeout').lines).toEqual([ADDED]);
  });
});

describeUnless(whySkipped, 'a lock with no fence after its wait', () => {
  const unfenced = edited(kernelCase('right/pi-lock.cu'), '  __threadfence();\n  *hits', '  *hits');
  const run = (source) => replayed(lab, 'pi', source, { samples: 500 });

  it('may read an old copy of the total', async () => {
    expect((await run(unfenced)).findings[0]).toMatchObject({
      code: 'data-race',
      lines: [16],
      message: expect.stringMatching(/reads hits\[0\].*__threadfence\(\) between the wait/),
    });
  });

  it.each(['*(volatile unsigned long long*)hits', '__ldcg(hits)'])(
    'is right if it reads %s, past the cache',
    async (total) => {
      const { status } = await run(edited(unfenced, '*hits += count', `*hits = ${total} + count`));
      expect(status).toBe('ok');
    },
  );
});

describeUnless(whySkipped, 'a member of a struct that nobody wrote', () => {
  const TYPES = `struct Range { int low, high; }; struct Pair { Range range; float weights[2]; char tag; }; struct Bits { unsigned a : 5, b : 27; }; union Either { int whole; float2 halves; }; __device__ Range lowOnly(int low) { Range made; made.low = low; return made; }`;

  it.each([
    ['int2 p; p.x = 0; value += p.x * p.y + p.y;', 'p'],
    ['Range r; r.low = 0; if (col < 3) r.high = 0; value += r.low + r.high;', 'r'],
    ['Pair p; p.range.low = 0; Pair copy = p; value += copy.range.high;', 'p'],
    ['value += lowOnly(col).high;', 'retval'],
  ])('is found in %s', async (statement, name) => {
    const { findings } = await filled(statement, TYPES);
    expect(findings[0]).toMatchObject({
      code: 'uninitialized-read',
      message: expect.stringContaining(name === 'retval' ? 'a member of' : `a member of ${name} `),
    });
    expect(findings[0].lines).toContain(ADDED);
  });

  it.each([
    'Pair p; p.range.low = 0; Pair copy = p; value += copy.range.low;',
    'Bits bits; bits.a = col; value += bits.a - col;',
    'Either either; either.whole = value; value = either.whole;',
    'value = lowOnly(value).low;',
    'int2 p; if (col < 3) p.x = 0; p.y = 0; value += col < 3 ? p.x : p.y;',
  ])('does no harm in %s', async (statement) => {
    expect(errorsIn(await filled(statement, TYPES))).toEqual([]);
  });
});

describeUnless(whySkipped, 'a buffer that is read before it is written', () => {
  it('still has its race found, though the first reads were not tracked', async () => {
    const statement = 'if (last == 7) return; if (row == rows - 1 && col == 0) last = 1;';
    expect(errorsIn(await filled(statement, '__device__ int last;'))).toEqual(['data-race']);
  });

  it('is caught in a block that is not analysed', async () => {
    const skipping = edited(
      template('matmul'),
      '  float sum = 0;',
      '  if (row == 9 && col == 70 && c[row * n + col] == c[row * n + col]) return;\n  float sum = 0;',
    );
    const run = await replayed(lab, 'matmul', skipping, { size: 336 }, { budgetSeconds: 1 });
    expect([run.status, codes(run).includes('partial-replay')]).toEqual(['wrong', true]);
  });
});

describeUnless(whySkipped, 'a total in global memory', () => {
  const TOTAL = '__device__ int total; __device__ int sums[9];';

  it('may be looked at before an atomic, by a volatile load', async () => {
    const statement = 'if (col > *(volatile int*)&total) atomicMax(&total, col);';
    expect(errorsIn(await filled(statement, TOTAL))).toEqual([]);
  });

  it('must get its zero before the launch', async () => {
    const statement = 'if (row + col == 0) total = 0; __syncthreads(); atomicAdd(&total, 1);';
    expect((await filled(statement, TOTAL)).findings[0].message).toMatch(/before the launch/);
  });

  it.each([
    'atomicAdd(&total, bins[1]);',
    'if (row + col == 0) { sums[0] = bins[1]; value += sums[0]; }',
  ])('does not hide an unwritten value in %s', async (statement) => {
    const run = await filled(`__shared__ int bins[2]; ${statement}`, TOTAL);
    expect(errorsIn(run)).toEqual(['uninitialized-read']);
  });

  it('needs a fence before the flag that hands it on', async () => {
    const source = edited(
      kernelCase('right/pi-chain-of-blocks.cu'),
      '  __threadfence();\n  turn',
      '  turn',
    );
    const { findings } = await replayed(lab, 'pi', source, { samples: 500 });
    expect(findings[0].message).toMatch(
      /__threadfence\(\) between the write on line 20 and the signal/,
    );
  });
});
