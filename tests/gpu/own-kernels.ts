import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { it } from 'node:test';
import { tiedWinners } from '#common/measuring/winners';
import { CellState, unpackTile } from '#common/model/tile';
import { UNWATCHED } from '../../electron/host/lab';
import { allRight } from '../support/cases';
import { testCli } from '../support/cli';
import {
  compileOwn,
  edited,
  fillThat,
  runOwn,
  template,
  tiled,
  WITH_KERNELS,
} from '../support/kernels';
import { codes } from '../support/lab';

export function own(lab) {
  const runsRight = async () => allRight(await runOwn(lab, 'fill', template('fill')));

  it('each template is right, and is timed beside ours', async () => {
    for (const experiment of WITH_KERNELS) {
      const runs = allRight(
        await runOwn(lab, experiment, template(experiment), { variants: undefined }),
      );
      assert.deepEqual(
        runs.filter(({ timing }) => timing).map(({ variant }) => variant),
        ['cpu-tuned', 'naive', 'tuned', 'library', 'custom'],
      );
    }
    allRight(
      await runOwn(lab, 'add', template('add'), {
        params: { size: 333, type: 'float32', memory: 'managed' },
      }),
    );
  });

  it('a second engine still learns the registers, whatever NVRTC has cached', async () => {
    await lab.lab.resetEngine(undefined, UNWATCHED);
    const { compiled } = await compileOwn(lab, 'fill', template('fill'));
    assert.equal(compiled.registers, (await runsRight())[0].kernel.registers);
  });

  it('a sweep over its tile size tunes a tiled matmul', async () => {
    const runs = await runOwn(lab, 'matmul', tiled(), {
      params: { size: 1000 },
      sweep: [{ name: 'TILE', values: [4, 8, 16, 32, 64] }],
    });
    assert.deepEqual(
      runs.map(({ status, launch, kernel }) => `${status} ${launch.block} ${kernel.sharedBytes}`),
      ['ok 4,4 128', 'ok 8,8 512', 'ok 16,16 2048', 'ok 32,32 8192', 'refused 64,64 32768'],
    );
    assert.ok(tiedWinners(runs).length > 0);
  });

  for (const [mistake, from, to] of [
    ['a missing barrier', '__syncthreads();  // The tiles', '// The tiles'],
    ['a swap of indices', 'tileB[p][x]', 'tileB[x][p]'],
    ['an off-by-one', 'if (row < m && col < n)', 'if (row < m && col < n - 1)'],
  ]) {
    it(`${mistake} is wrong, with a picture that shows it`, async () => {
      const [run] = await runOwn(lab, 'matmul', edited(tiled(), from, to), {
        params: { size: 500 },
      });
      assert.deepEqual([run.status, run.timing], ['wrong', undefined]);
      assert.ok(unpackTile(run.picture).state.some((state) => state !== CellState.right));
    });
  }

  it('a write past the end lands in the red zone', async () => {
    const [run] = await runOwn(lab, 'fill', edited(template('fill'), 'row >= rows', 'row > rows'), {
      params: { block: '16x16' },
    });
    assert.deepEqual([run.status, codes(run)[0]], ['wrong', 'out-of-bounds']);
  });

  it('gets the dynamic shared memory that it asks for, up to the limit', async () => {
    const source = fillThat(
      'extern __shared__ volatile int held[]; held[15000 + threadIdx.y * 10 + threadIdx.x] = value; value = held[15000 + threadIdx.y * 10 + threadIdx.x];',
    );
    allRight(await runOwn(lab, 'fill', source, { sharedBytes: 61_440 }));
    assert.deepEqual((await runOwn(lab, 'fill', source, { sharedBytes: 2 ** 20 })).map(codes), [
      ['shared-memory-too-large'],
    ]);
  });

  for (const [fault, statement, message, printed] of [
    [
      'an illegal address',
      'grid += size_t(1) << 40;',
      /address that leads to no memory.*restarted/,
      /^$/,
    ],
    [
      'a failed assertion',
      'assert(row + col < 18);',
      /An assertion in the kernel failed/,
      /kernel\.cu:8.*row \+ col < 18/,
    ],
    // About eight seconds, so that it would end even if nothing stopped it.
    [
      'an overlong kernel',
      'for (const long long start = clock64(); clock64() - start < 16e9;) {}',
      /still running after 2 s.*restarted/,
      /^$/,
    ],
  ]) {
    it(`${fault} fails with its cause, and the next run is right`, async () => {
      const [run] = await runOwn(lab, 'fill', fillThat(statement));
      assert.equal(run.status, 'failed');
      assert.match(run.findings[0].message, message);
      assert.match(run.printed ?? '', printed);
      await runsRight();
    });
  }

  it('printf is shown once and within a limit, and leaves the JSON whole', async () => {
    const cli = testCli();
    writeFileSync(path.join(cli.cwd, 'my.cu'), fillThat('printf("at %d, %d\\n", row, col);'));
    const { stdout, stderr } = await cli.run(
      'run fill --kernel my.cu --variant custom --device gpu --budget 1 --json --sweep size=2,100',
    );
    const [few, many] = JSON.parse(stdout).runs.map(({ printed }) => printed);
    assert.deepEqual(
      [few.trim().split('\n').sort(), many.length, stderr],
      [['at 0, 0', 'at 0, 1', 'at 1, 0', 'at 1, 1'], 16_384, ''],
    );
  });
}
