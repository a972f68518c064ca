/** The emulator: its rate against Oclgrind's, its scaling, its memory, and how soon it answers. */
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { range } from '#common/base/collections';
import { bytes, duration, prefixed, times } from '#common/base/format';
import { median } from '#common/measuring/statistics';
import { testCli } from '../support/cli';
import { template, tiled } from '../support/kernels';
import { scratch } from '../support/lab';
import { engineOf, residentBytes } from '../support/processes';
import { replayed } from '../support/replays';
import { atLeast, atMost } from './report';

const OCLGRIND_SIZE = 96;
const OUR_SIZE = 640;
const TURNS = 7;
/** Long enough that every block is analysed. */
const THOROUGH = { budgetSeconds: 600, untimed: true };

/** docs/examples/tiled.cu, line for line. */
const IN_OPENCL = `
#define TILE 16
kernel void matmul(global const float* a, global const float* b, global float* c, int m, int n, int k) {
  local float tileA[TILE][TILE];
  local float tileB[TILE][TILE];
  const int x = get_local_id(0), y = get_local_id(1);
  const size_t col = get_group_id(0) * TILE + x;
  const size_t row = get_group_id(1) * TILE + y;

  float sum = 0;
  for (size_t first = 0; first < k; first += TILE) {
    tileA[y][x] = row < m && first + x < k ? a[row * k + first + x] : 0;
    tileB[y][x] = first + y < k && col < n ? b[(first + y) * n + col] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    for (int p = 0; p < TILE; ++p) sum += tileA[y][p] * tileB[p][x];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (row < m && col < n) c[row * n + col] = sum;
}`;

async function msOf(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Multiply-adds a second. A launch of one block is taken off, for starting and compiling. */
async function oclgrindRate() {
  const cwd = scratch();
  writeFileSync(path.join(cwd, 'tiled.cl'), IN_OPENCL);
  const timeAt = (size) => {
    const matrix = `<size=${4 * size * size} float fill=1>`;
    const sizes = range(3).map(() => `<size=4 int> ${size}`);
    const launch = ['tiled.cl', 'matmul', `${size} ${size} 1`, '16 16 1', matrix, matrix, matrix];
    writeFileSync(path.join(cwd, 'tiled.sim'), [...launch, ...sizes, ''].join('\n'));
    const flags = ['--data-races', '--uninitialized', '--num-threads', '1'];
    return msOf(() => execFileSync('oclgrind-kernel', [...flags, 'tiled.sim'], { cwd }));
  };
  const ms = (await timeAt(OCLGRIND_SIZE)) - (await timeAt(16));
  return (1000 * (OCLGRIND_SIZE ** 3 - 16 ** 3)) / ms;
}

async function insistOnOk(running) {
  const run = await running;
  if (run.status !== 'ok') throw new Error(`${run.status}: ${run.findings[0]?.message}`);
}

/** The same for one analysed pass and its check. The three probes come before it. */
async function ourRate(lab) {
  const source = tiled();
  const request = { experiment: 'matmul', params: { size: OUR_SIZE }, variants: ['custom'] };
  let start;
  const emit = ({ type, label }) => {
    if (type === 'progress' && label.startsWith('Analysing')) start ??= performance.now();
  };
  const options = { ...THOROUGH, trustKernel: true };
  const running = lab.snapshot({ ...request, kernel: { source } }, options, { emit });
  await insistOnOk(running.then(({ runs }) => runs[0]));
  return (1000 * OUR_SIZE ** 3) / (performance.now() - start);
}

/** One thread and all take turns, so that a machine whose speed drifts treats them alike. */
const ratesInTurns = (inLab) =>
  inLab('cpu', { WARPSCOPE_THREADS: '1' }, (_, onOne) =>
    inLab('cpu', {}, async (__, onAll) => {
      const pairs = [];
      while (pairs.length < TURNS) pairs.push([await ourRate(onOne), await ourRate(onAll)]);
      return {
        one: median(pairs.map(([alone]) => alone)),
        scaling: median(pairs.map(([alone, together]) => together / alone)),
        threads: (await onAll.describe()).cpu.threads,
      };
    }),
  );

async function peakBytes(lab, rows) {
  await insistOnOk(replayed(lab, 'add', template('add'), { size: 32 }));
  const engine = engineOf(lab.home);
  let [most, running] = [0, true];
  const params = { rows, cols: 2048, block: '32x8' };
  const ended = insistOnOk(replayed(lab, 'add', template('add'), params, THOROUGH)).finally(
    () => (running = false),
  );
  for (; running; await pause(5)) most = Math.max(most, residentBytes(engine));
  await ended;
  return most;
}

/** From the command to its verdict, for the default product on the CPU. */
async function commandMs(cli, ...flags) {
  const once = () =>
    msOf(async () => {
      const { status, stdout, stderr } = await cli.run('run matmul --device cpu', ...flags);
      if (status !== 0) throw new Error(stdout + stderr);
    });
  return median([await once(), await once(), await once()]);
}

/** The release called each thread's body in turn. WARPSCOPE_RELEASED names its cli.cjs. */
async function* againstTheRelease() {
  const released = process.env.WARPSCOPE_RELEASED;
  const naive = ['--variant', 'naive'];
  const theirs =
    released && (await commandMs(testCli({ command: [process.execPath, released] }), ...naive));
  const starter = path.resolve('assets/problems/matmul/starter.cu');
  for (const [what, flags, target] of [
    ['naive at 1024³, from the command to its verdict', naive, 2],
    [
      "the same as a user's kernel, with three probes",
      ['--variant', 'custom', '--kernel', starter],
    ],
  ]) {
    const ours = await commandMs(testCli(), ...flags);
    yield theirs
      ? atLeast(
          what,
          theirs / ours,
          target,
          `the release (${duration(ours)} against ${duration(theirs)})`,
        )
      : {
          what,
          measured: `${duration(ours)}; not compared, for want of WARPSCOPE_RELEASED`,
          target: '',
        };
  }
}

export async function* emulator(inLab) {
  const rate = (perSecond) => prefixed(perSecond, ' multiply-adds/s');
  const { one, scaling, threads } = await ratesInTurns(inLab);
  const theirs = await oclgrindRate();
  yield atLeast(
    'tiled matmul with every analysis, one thread',
    one / theirs,
    300,
    `Oclgrind (${rate(one)} against ${rate(theirs)})`,
  );

  yield atLeast(`the same, ${threads} threads`, scaling, 0.85 * threads, 'one thread');

  yield* againstTheRelease();

  for (const rows of [1024, 10_240]) {
    const buffers = 3 * 4 * rows * 2048;
    const peak = await inLab('cpu', {}, (_, lab) => peakBytes(lab, rows));
    yield atMost(
      `the engine's memory beyond 200 MB, over ${bytes(buffers)} of buffers`,
      Math.max(0, peak - 200e6) / buffers,
      8,
      times,
    );
  }

  yield inLab('cpu', {}, async (_, lab) => {
    const delays = [];
    for (const keystroke of range(6)) {
      const typed = `${tiled()}// ${keystroke}`;
      delays.push(await msOf(() => insistOnOk(replayed(lab, 'matmul', typed, { size: 64 }))));
    }
    return atMost(
      'from a changed source to its findings, at 64²',
      median(delays.slice(1)),
      500,
      duration,
    );
  });
}
