/** A problem's `solve`, through the ordinary run path. */
import { expect, it } from 'vitest';
import { isSolution } from '#common/model/source/solution';
import { addSolution, whyNoPrograms } from '../support/checking-programs';
import { sharedLab } from '../support/cpu-lab';
import { codes } from '../support/lab';
import { describeUnless } from '../support/needs';
import { errorsIn, replayed } from '../support/replays';
import { isInstalled } from '../support/programs';

const lab = sharedLab();
const whySkipped = await whyNoPrograms(lab);
const solved = (source, options = {}) =>
  replayed(lab, 'add', source, { rows: 30, cols: 17 }, { budgetSeconds: 120, ...options });

it('is told from a kernel', () => {
  expect(
    ['extern "C" void solve(int n) {}', '__global__ void k() {} void solve () {}'].map(isSolution),
  ).toEqual([true, true]);
  expect(
    ['// void solve()', '__global__ void solve() {}', '__device__ inline void solve() {}'].some(
      isSolution,
    ),
  ).toBe(false);
});

describeUnless(whySkipped, 'solve', () => {
  it('is verified, has costs and a heatmap, and no time', async () => {
    const run = await solved(addSolution());
    expect(run, JSON.stringify(run.findings)).toMatchObject({
      status: 'ok',
      ranOn: 'replay',
      findings: [],
      confinement: 'process',
    });
    expect([run.timing, run.launch, run.picture.window.width]).toEqual([undefined, undefined, 17]);
    expect(run.costs.map(({ line }) => line)).toEqual(expect.arrayContaining([4, 8]));
  });

  it('is graded in the sandbox, where there is one', async () => {
    const { status, confinement } = await solved(addSolution(), { grading: true });
    expect([status, confinement]).toEqual(['ok', isInstalled('bwrap') ? 'bubblewrap' : 'process']);
  });

  it('is not built until it is trusted', async () => {
    expect(codes(await solved(addSolution(), { trustKernel: false }))).toEqual([
      'untrusted-kernel',
    ]);
  });

  it.each([
    ['copy<<<1, 256>>>(sums, c, n);', 'wrong', 'unwritten-cells'],
    ['copy<<<blocks, 256>>>(sums, c, n + 1);', 'wrong', 'out-of-bounds'],
    ['copy<<<blocks, 256>>>(sums, c, n); cudaMemset((float*)a, 0, 4);', 'wrong', 'input-modified'],
    ['printf("%d", int(c[0]));', 'failed', 'device-pointer'],
    ['puts("ok"); exit(0);', 'failed', 'exit-status'],
  ])('with %s is %s', async (body, status, code) => {
    const run = await solved(addSolution(body));
    expect([run.status, errorsIn(run)[0]], JSON.stringify(run.findings)).toEqual([status, code]);
  });

  it('is told how to declare itself', async () => {
    const { status, findings } = await solved('void solve(int n) {}');
    expect([status, findings[0].message]).toEqual([
      'failed',
      expect.stringContaining('void solve(const '),
    ]);
  });

  it("gets a problem's prelude, its seed, and its probes", async () => {
    const pi = `__global__ void count(uint64_t seed, int64_t n, unsigned long long* hits) {
      const float2 at = dart(seed, threadIdx.x);
      if (at.x * at.x + at.y * at.y <= 1) atomicAdd(hits, 1);
    }
    void solve(uint64_t seed, int64_t n, unsigned long long* hits) { count<<<1, n>>>(seed, n, hits); }`;
    const run = await replayed(lab, 'pi', pi, { samples: 1000, seed: 7 }, { budgetSeconds: 120 });
    const [ours] = await lab.check('pi', { samples: 1000, seed: 7 }, ['cpu-naive']);
    expect([run.status, run.result?.hits], JSON.stringify(run.findings)).toEqual([
      'ok',
      ours.result.hits,
    ]);
  });
});
