/** Each way of copying. The engine checks what reaches the host, so a run that is `ok` has passed. */
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { builtInProblems } from '#common/model/problems/catalogue';
import { readProblemFolder } from '../../electron/host/disk/problem-folder';
import { SAXPY } from '../support/own-problems';
import { allRight } from '../support/cases';
import { expectedVariants } from '../support/expected-variants';

const BOTH = [{ name: 'memory', values: ['explicit', 'pinned'] }];

/** All have a ragged last chunk. In the thin stencil, a chunk's halo is all of the last one. */
const IN_CHUNKS = [
  ['fill', { rows: 1501, cols: 1503 }],
  ['add', { rows: 1501, cols: 1503 }],
  ['add', { rows: 1, cols: 700_001, type: 'float32', memset: true }],
  ['matmul', { m: 2051, n: 2053, k: 131, range: '-1,1' }, ['tuned', 'mma', 'tensor']],
  ['matmul', { m: 4100, n: 1024, k: 256 }, ['tuned', 'mma', 'tensor']],
  // This one starts with strips of columns, of which the last is ragged too.
  ['matmul', { m: 2051, n: 4099, k: 517, range: '-1,1' }],
  ['reduce', { n: 3_333_333 }],
  ['scan', { n: 3_333_333 }],
  ['histogram', { n: 9_999_999 }],
  ['transpose', { rows: 1027, cols: 2051 }],
  ['stencil', { rows: 2051, cols: 1027, radius: 7 }],
  ['stencil', { rows: 35, cols: 40_001, radius: 5 }],
];

export function copies(lab) {
  const checked = async (experiment, params, variants) =>
    allRight(
      (await lab.snapshot({ experiment, params, variants, sweep: BOTH }, { untimed: true })).runs,
    );

  for (const [experiment, params, wanted = ['tuned']] of IN_CHUNKS) {
    it(`${experiment} ${JSON.stringify(params)} is right when staged and when overlapped`, async () => {
      const variants = await expectedVariants(lab, experiment, wanted);
      const runs = await checked(experiment, params, variants);
      assert.deepEqual(
        runs.map((run) => run.copies),
        ['staged', 'overlapped'].flatMap((way) => variants.map(() => way)),
      );
    });
  }

  for (const { name } of builtInProblems.filter(({ params }) => params.memory)) {
    it(`every variant of ${name} is right in pinned memory, for one cell and for an odd few`, async () => {
      const variants = (await expectedVariants(lab, name)).filter((each) => !/^cpu-/.test(each));
      for (const size of [1, 37]) {
        const runs = allRight(await lab.check(name, { size, memory: 'pinned' }, variants));
        assert.deepEqual(new Set(runs.map((run) => run.copies)), new Set(['pinned']));
      }
    });
  }

  it('a product whose k is in parts is copied whole', async () => {
    const runs = await checked('matmul', { m: 300, n: 64, k: 20_001 }, ['tuned']);
    assert.deepEqual(
      runs.map((run) => run.copies),
      ['staged', 'pinned'],
    );
  });

  it("a teacher's problem updates its array from pinned memory", async () => {
    const request = {
      problem: await readProblemFolder(SAXPY),
      params: { n: 1_000_003, memory: 'pinned' },
    };
    const { runs } = await lab.snapshot(request, { budgetSeconds: 1, trustKernel: true });
    for (const run of allRight(runs)) assert.equal(run.copies, 'pinned');
  });

  it("the timeline has each chunk's steps in order, and work during the copies", async () => {
    const [plain, tuned] = allRight(
      await lab.time('add', { size: 4096, memory: 'pinned' }, ['naive', 'tuned']),
    );
    assert.equal(plain.profile.overlap, undefined);
    assert.ok(plain.profile.pinningMs > 0);
    const [copiesIn, kernels, copiesBack] = ['copy-in', 'kernel', 'copy-back'].map((phase) =>
      tuned.profile.overlap.filter(({ name }) => name === phase),
    );
    // Events on different streams are stamped by different engines.
    const slackMs = 0.01;
    kernels.forEach(({ startMs, endMs }, chunk) => {
      assert.ok(copiesIn[chunk].endMs <= startMs + slackMs);
      assert.ok(endMs <= copiesBack[chunk].startMs + slackMs);
    });
    assert.ok(kernels[0].endMs < copiesIn.at(-1).endMs);
  });
}
