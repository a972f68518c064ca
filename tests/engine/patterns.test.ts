/** Reduce, transpose, stencil, histogram and scan: their answers, their strictness, their pictures. */
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { range, sum } from '#common/base/collections';
import { builtInProblem } from '#common/model/problems/catalogue';
import { readRequest } from '#common/model/request';
import { unpackTile } from '#common/model/tile';
import { overSizes } from '#common/planning/ready-sweeps';
import { picturesOf, svgOf } from '#common/views/exports/pictures';
import { inputBeside, regionBeside } from '#common/views/pictures/beside';
import { cellsOf } from '#common/views/pictures/inputs';
import { allRight, checkAll } from '../support/cases';
import { testCli } from '../support/cli';
import { ownLab, sharedLab } from '../support/cpu-lab';
import { edited, template, whyNoClang } from '../support/kernels';
import { codes } from '../support/lab';
import { describeUnless } from '../support/needs';
import { replayed } from '../support/replays';

const lab = sharedLab();
const PATTERNS = ['reduce', 'transpose', 'stencil', 'histogram', 'scan'];
const kernel = (problem, name) =>
  readFileSync(`assets/problems/${problem}/kernels/${name}.cu`, 'utf8');

const snapshotOf = (experiment, params, source = undefined) =>
  lab.snapshot(
    {
      experiment,
      params,
      ...(source ? { variants: ['custom'], kernel: { source } } : { variants: ['cpu-naive'] }),
    },
    { untimed: true, pictured: true, trustKernel: true },
  );

/** The output of the native code, and the inputs as the pictures draw them. */
async function arraysOf(experiment, params) {
  const [run] = allRight((await snapshotOf(experiment, params)).runs);
  const inputs = builtInProblem(experiment)
    .layout(run.params)
    .arrays.filter(({ role }) => role === 'in')
    .map((array) => range(array.rows * array.cols).map(cellsOf(array)));
  return [[...unpackTile(run.picture).value], ...inputs];
}

describe('the answer is what the statement says', () => {
  it('for reduce', async () => {
    const [output, cells] = await arraysOf('reduce', { n: 1001, seed: '18446744073709551615' });
    expect([Math.min(...cells), Math.max(...cells)]).toEqual([-100, 100]);
    expect(output).toEqual([sum(cells)]);
  });

  it('for scan', async () => {
    const [output, cells] = await arraysOf('scan', { n: 77 });
    expect(output).toEqual(cells.map((_, i) => sum(cells.slice(0, i + 1))));
  });

  it.each(['skewed', 'uniform', 'equal'])('for a histogram of %s bytes', async (spread) => {
    const [bins, bytes] = await arraysOf('histogram', { n: 3001, spread });
    expect(bins).toEqual(range(256).map((bin) => bytes.filter((byte) => byte === bin).length));
  });

  it('for transpose', async () => {
    const [output, [a, b, c, d, e, f]] = await arraysOf('transpose', {
      rows: 2,
      cols: 3,
      range: '-0.1,7',
    });
    expect(output).toEqual([a, d, b, e, c, f]);
  });

  it('for stencil', async () => {
    const [output, [a, b, c, d], w] = await arraysOf('stencil', { size: 2, radius: 1 });
    expect(output[0]).toBeCloseTo(w[4] * a + w[5] * b + w[7] * c + w[8] * d, 6);
    expect(output[3]).toBeCloseTo(w[0] * a + w[1] * b + w[3] * c + w[4] * d, 6);
  });
});

it.each(['portable', undefined])(
  'the CPU variants are right over many chunks, with %s vectors',
  async (simd) => {
    const threaded = ownLab({ WARPSCOPE_THREADS: '3', ...(simd && { WARPSCOPE_SIMD: simd }) });
    for (const [name, params] of [
      ['reduce', { n: 1_000_003, low: 1, high: 1_000_000 }],
      ['scan', { n: 1_000_003, low: 1, high: 1_000_000 }],
      ['histogram', { n: 5_000_003 }],
      ['transpose', { rows: 517, cols: 1031 }],
      ['stencil', { rows: 131, cols: 1103, radius: 3, range: '-1,1' }],
      ['stencil', { rows: 20, cols: 99, radius: 7, range: '0,1e-42' }],
    ])
      await checkAll(threaded, name, params, ['cpu-naive', 'cpu-tuned']);
  },
);

describeUnless(await whyNoClang(lab), 'on the emulator', () => {
  const statusesOf = async (name, source) => {
    const statuses = [];
    for (const { params } of builtInProblem(name).cases)
      statuses.push((await replayed(lab, name, source, params)).status);
    return statuses;
  };

  it.each(PATTERNS)('the starter of %s leaves the work to do', async (name) => {
    const { params } = builtInProblem(name).cases[0];
    expect((await replayed(lab, name, template(name), params)).status).toBe('wrong');
  });

  it('one lost term shows in every case', async () => {
    const lastCell = edited(kernel('reduce', 'naive'), 'i < n', 'i + 1 < n');
    const middleTerm = edited(
      kernel('stencil', 'naive'),
      'continue;',
      'continue;\nif (i == radius && j == radius) continue;',
    );
    expect(await statusesOf('reduce', lastCell)).not.toContain('ok');
    expect(await statusesOf('stencil', middleTerm)).not.toContain('ok');
  });

  it("a stencil's terms may come in any order, but not in half precision", async () => {
    const naive = kernel('stencil', 'naive');
    const backwards = edited(naive, 'int i = 0; i < width; ++i', 'int i = width - 1; i >= 0; --i');
    const halves = edited(
      naive,
      'in[y * cols + x]',
      '__half2float(__float2half(in[y * cols + x]))',
    );
    expect(new Set(await statusesOf('stencil', backwards))).toEqual(new Set(['ok']));
    const run = await replayed(lab, 'stencil', `#include <cuda_fp16.h>\n${halves}`, { radius: 1 });
    expect(codes(run)).toContain('wrong-cells');
  });

  it('constant memory holds as much of an input as fits, and no more', async () => {
    const small = edited(kernel('stencil', 'constant'), '[15 * 15]', '[9]');
    allRight([await replayed(lab, 'stencil', small, { size: 9, radius: 1 })]);
    expect(codes(await replayed(lab, 'stencil', small, { size: 9, radius: 2 }))).toContain(
      'out-of-bounds',
    );
  });

  const firstPicture = async (...request) => {
    const snapshot = await snapshotOf(...request);
    const [picture] = picturesOf({ snapshot, baseline: 'cpu-tuned' });
    return { ...picture, svg: svgOf(picture, snapshot).text };
  };

  it('the picture of a sum says how far off it is', async () => {
    const lastCell = edited(kernel('reduce', 'naive'), 'i < n', 'i + 1 < n');
    const { caption, svg } = await firstPicture('reduce', { n: 1000, low: 1, high: 1 }, lastCell);
    expect(caption).toMatch(
      /^custom gives 999, which is 1 too little.*in\[999\], had been left out.*10 steps/,
    );
    for (const text of ['>985<', '>1,000<', '>custom: 999<']) expect(svg).toContain(text);
  });

  it("a histogram's bars show the bytes that were lost", async () => {
    const half = edited(kernel('histogram', 'naive'), 'i >= n', 'i >= n / 2');
    const { id, caption, svg } = await firstPicture(
      'histogram',
      { n: 1000, spread: 'equal' },
      half,
    );
    expect(id).toBe('bars');
    expect(caption).toContain(
      '1 of 256 cells is not right. bins[200] is 500, and should be 1,000.',
    );
    expect(svg).toContain('>should be<');
  });

  it("a scan's curve shows where a block lost the carry", async () => {
    const forgetful = edited(kernel('scan', 'naive'), 'carry + tile[t]', 'tile[t]');
    const { id, caption } = await firstPicture('scan', { n: 1500, low: 1, high: 1 }, forgetful);
    expect(id).toBe('curve');
    expect(caption).toContain(
      '476 of 1,500 cells are not right. A cell near out[1023] is 1, and should be 1,025.',
    );
  });
});

it.each(PATTERNS)(
  'verify accepts a snapshot of %s, but not one with another answer',
  async (name) => {
    const cli = testCli();
    const snapshot = await cli.json(`run ${name} --size 40 --device cpu --budget 0.1`);
    const statusOf = async () => {
      writeFileSync(path.join(cli.cwd, 'run.warpscope'), JSON.stringify(snapshot));
      return (await cli.run('verify run.warpscope')).status;
    };
    expect(await statusOf()).toBe(0);
    snapshot.runs.find(({ variant }) => variant === 'naive').result.checksum += 1;
    expect(await statusOf()).toBe(1);
  },
);

it('"Sweep sizes" makes a sound request of each, though they have no bounds check to drop', () => {
  for (const experiment of PATTERNS)
    expect(readRequest(overSizes(readRequest({ experiment }))).sweep[0].name).toBe('size');
});

it('an input stands beside its output, and is turned for a transpose, even a square one', async () => {
  const part = { row: 1, col: 2, rows: 3, cols: 4 };
  for (const [name, wanted] of [
    ['transpose', { row: 2, col: 1, rows: 4, cols: 3 }],
    ['stencil', part],
  ]) {
    const snapshot = await snapshotOf(name, { size: 6 });
    expect(regionBeside(inputBeside(snapshot.runs[0]), part)).toEqual(wanted);
    const [picture] = picturesOf({ snapshot, baseline: 'cpu-naive' });
    expect(svgOf(picture, snapshot).text).toMatch(/>in<\/text>[^]*>out<\/text>/);
  }
});
