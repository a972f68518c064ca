/** The kernels in assets/problems/<name>/kernels: their committed PTX, their replays, and copies of them. */
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { builtInProblems } from '#common/model/problems/catalogue';
import { unpackTile } from '#common/model/tile';
import { textbookBuilds } from '../../build/textbook/builds';
import { ptxFileByClang } from '../../build/textbook/by-clang';
import { committedPtx, ptxFileOf, ptxFolderOf } from '../../build/textbook/committed-ptx';
import { installedClang } from '../../electron/engine/compiling/find-clang';
import { allRight } from '../support/cases';
import { sharedLab } from '../support/cpu-lab';
import { edited, runOwn, WITHOUT_CLANG, WITHOUT_NVRTC } from '../support/kernels';
import { codes } from '../support/lab';
import { describeUnless } from '../support/needs';
import { errorsIn, findingIn } from '../support/replays';

const STALE = 'Run "npm run kernels".';
const builds = textbookBuilds();
const clang = await installedClang();
const bare = sharedLab({ ...WITHOUT_CLANG, ...WITHOUT_NVRTC });
const lab = sharedLab(WITHOUT_NVRTC);

const kernels = builtInProblems.flatMap(({ name: experiment, textbookKernels, files, cases }) =>
  textbookKernels.map(({ name, fixed }) => {
    const source = files[`kernels/${name}.cu`];
    return { experiment, name, fixed, source, params: cases[0].params };
  }),
);
const sourceOf = (experiment, name) =>
  kernels.find((kernel) => kernel.experiment === experiment && kernel.name === name).source;

describe('the committed PTX', () => {
  it("is that of today's sources, and of nothing else", () => {
    expect(
      builds.filter((build) => !committedPtx(build)).map(({ name }) => name),
      STALE,
    ).toEqual([]);
    const folders = new Set(builds.map(({ problem }) => ptxFolderOf(problem.name)));
    const files = [...folders].flatMap((folder) =>
      readdirSync(folder).map((name) => path.join(folder, name)),
    );
    expect(files.sort(), STALE).toEqual(builds.map(ptxFileOf).sort());
  });

  it("is what today's headers and flags give, with the clang that made it", async ({ skip }) => {
    const same = builds.filter((build) => committedPtx(build)?.clang === clang?.version);
    if (same.length === 0) skip('The clang that made the PTX is not installed.');
    for (const build of same)
      expect(await ptxFileByClang(build, clang), STALE).toBe(
        readFileSync(ptxFileOf(build), 'utf8'),
      );
  });

  it.each(kernels)(
    'sets the launch only if $experiment $name is listed as fixed',
    ({ experiment, name, fixed = false }) => {
      const build = builds.find((each) => each.name.split('.')[0] === `${experiment}/${name}`);
      const { BLOCK_X, ITEMS_X } = committedPtx(build).compiled.launch;
      expect((BLOCK_X ?? ITEMS_X) !== undefined).toBe(fixed);
    },
  );
});

describe('without any compiler', () => {
  it.each([
    ['fill', {}],
    ['add', {}],
    ['pi', { samples: 20_000 }],
    ['matmul', { m: 70, n: 256, k: 40 }],
  ])(
    'the kernels of %s replay, and give just the advice that they teach',
    async (experiment, params) => {
      const { textbookKernels } = builtInProblems.find(({ name }) => name === experiment);
      const runs = allRight(
        await bare.time(
          experiment,
          params,
          textbookKernels.map(({ name }) => name),
        ),
      );
      for (const [index, run] of runs.entries()) {
        const advice = run.findings.filter(({ lines }) => lines).map(({ code }) => code);
        expect(advice, run.variant).toEqual(textbookKernels[index].teaches);
        expect([run.ranOn, run.costs.length > 0, run.warps.length > 0]).toEqual([
          'replay',
          true,
          true,
        ]);
      }
    },
  );

  it('a missing bounds check has its line, and one click mends it', async () => {
    const [run] = await bare.time('add', { guard: false }, ['naive']);
    const { lines, fix } = findingIn(run, 'out-of-bounds');
    expect(sourceOf('add', 'naive').split('\n')[lines[0] - 1]).toContain('c[i] = a[i] + b[i]');
    expect([run.status, fix.params]).toEqual(['wrong', { guard: true }]);
  });

  it("a replay's curve has the hits of the darts so far", async () => {
    const [{ curve }] = await bare.time('pi', { samples: 30_001, block: 100 }, ['naive']);
    const right = await bare.snapshot(
      { experiment: 'pi', params: { samples: 30_001 }, variants: ['cpu-tuned'] },
      { untimed: true, curveAt: curve.map(([drawn]) => drawn) },
    );
    expect([curve.length > 20, curve[0][0], curve.at(-1)[0]]).toEqual([true, 100, 30_001]);
    expect(right.runs[0].curve).toEqual(expect.arrayContaining(curve));
  });

  it('tiled keeps its own launch, whatever the controls say', async () => {
    const [run] = allRight(await bare.time('matmul', { size: 40, block: 7, grid: 1 }, ['tiled']));
    expect(run.launch).toEqual({ block: [32, 32], grid: [2, 2] });
    expect(unpackTile(run.picture).writers.block.at(-1)).toBe(3);
  });

  it('a row of blocks that blockIdx.x cannot count is sampled, and shows no mistake', async () => {
    const [run] = await bare.check('pi', { samples: 2 ** 33 + 5, block: 1 }, ['naive']);
    expect([run.status, errorsIn(run), codes(run).at(-1)]).toEqual([
      'skipped',
      [],
      'partial-replay',
    ]);
  });
});

describeUnless(clang ? undefined : 'clang was not found.', 'an edited copy', () => {
  it.each(kernels)(
    'of $experiment $name gives the answer of the original',
    async ({ experiment, name, source, params }) => {
      const request = { params, variants: [name, 'custom'] };
      const [ours, copy] = allRight(
        await runOwn(lab, experiment, source, request, { untimed: true, budgetSeconds: 60 }),
      );
      expect([copy.launch, copy.result]).toEqual([ours.launch, ours.result]);
    },
  );

  it('follows the bounds check control', async () => {
    const request = { params: { block: '16x16', guard: false } };
    expect(errorsIn((await runOwn(lab, 'fill', sourceOf('fill', 'flat'), request))[0])).toEqual([
      'out-of-bounds',
    ]);
  });

  it.each([
    ['if (row < rows) rowPointers', 'rowPointers', 'wrong', /writes rowPointers\[10\] on line 9/],
    ['int value, int** rowPointers', 'int** rowPointers', 'failed', /setUp must have the same/],
    ['void setUp', 'void other', 'wrong', /reads rowPointers\[0\].* before anything has written/],
  ])('of a set-up with %s changed is explained', async (from, to, status, message) => {
    const [run] = await runOwn(lab, 'fill', edited(sourceOf('fill', 'naive'), from, to));
    expect([run.status, run.findings.map((each) => each.message).join('\n')]).toEqual([
      status,
      expect.stringMatching(message),
    ]);
  });
});
