/** The sliced and traced copies that a GPU runs. Here clang's run on the emulator, and NVRTC's are assembled. */
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { range } from '#common/base/collections';
import { withCopies } from '#common/compiling/ptx/copies';
import { ORDER_FIELDS } from '#common/compiling/ptx/copy-parameter';
import { textbookBuilds } from '../../build/textbook/builds';
import { committedPtx } from '../../build/textbook/committed-ptx';
import { sharedLab } from '../support/cpu-lab';
import { compileOwn, whyNoNvrtc } from '../support/kernels';
import { scratch } from '../support/lab';
import { describeUnless } from '../support/needs';
import { execute, isInstalled } from '../support/programs';
import { addressOfBuffer, emulateLaunch, HEADER } from '../support/ptx/running';
import { rightKernels } from '../support/right-kernels';

const NOBODY = -1n;
const builds = textbookBuilds();
const ptxOf = (name) => committedPtx(builds.find((build) => build.name === name)).replayable.ptx;
const pointer = (index) => BigUint64Array.of(addressOfBuffer(index));
const numbers = (...values) => values.map((value) => Int32Array.of(value));
const orderOf = (fields) => BigUint64Array.from(ORDER_FIELDS, (name) => BigInt(fields[name] ?? 0));

/** Runs a grid one block at a time, with the output, the writers and the times as buffers 0 to 2. */
function inSlices(ptx, entry, { grid, block, args, output, inputs = [], order = {} }) {
  const writers = new BigInt64Array((order.height ?? 0) * (order.width ?? 0)).fill(NOBODY);
  const times = new BigUint64Array(4 * (order.timedBlocks ?? 0));
  const [gridX, gridY] = grid;
  const addresses = {
    output: addressOfBuffer(0),
    writers: addressOfBuffer(1),
    times: addressOfBuffer(2),
  };
  for (const number of range(gridX * gridY)) {
    const first = { firstX: number % gridX, firstY: Math.floor(number / gridX) };
    const whole = orderOf({ ...first, gridX, gridY, cellBytes: 4, ...addresses, ...order });
    const buffers = [output, writers, times, ...inputs];
    expect(
      emulateLaunch({ ptx, entry, grid: [1, 1], block, args: [whole, ...args], buffers }),
    ).toBe(0);
  }
  const unpacked = [...writers].map((writer) =>
    writer === NOBODY ? undefined : [Number(writer >> 20n), Number((writer >> 10n) & 1023n)],
  );
  return { writers: unpacked, times };
}

const whole = (rows, cols) => ({ rows, cols, rowStep: 1, colStep: 1, height: rows, width: cols });

describe('the sliced copy', () => {
  it('sees the blockIdx and gridDim of the whole grid', () => {
    const { ptx, slicedEntry } = withCopies(ptxOf('pi/naive'), 'pi', { sliced: true });
    const hits = new BigUint64Array(1);
    const args = [BigUint64Array.of(1n), BigInt64Array.of(10_000n), pointer(0)];
    inSlices(ptx, slicedEntry, { grid: [4, 3], block: [32, 32], args, output: hits });
    expect(hits[0]).toBe(7856n);
  });
});

describe('the traced copy', () => {
  it('notes the writer of each point of a window, and of no other cell', () => {
    const { ptx, tracedEntry } = withCopies(ptxOf('fill/flat'), 'fill', { sliced: false });
    const [rows, cols] = [11, 21];
    const output = new Int32Array(rows * cols);
    const window = { row: 2, col: 3, rowStep: 3, colStep: 4, height: 3, width: 4 };
    const { writers } = inSlices(ptx, tracedEntry, {
      ...{ grid: [3, 3], block: [8, 4], output, args: [pointer(0), ...numbers(rows, cols, 7)] },
      order: { rows, cols, ...window },
    });
    expect(output.every((cell) => cell === 7)).toBe(true);
    expect(writers).toEqual(
      range(12).map((point) => {
        const [row, col] = [2 + 3 * Math.floor(point / 4), 3 + 4 * (point % 4)];
        return [(row >> 2) * 3 + (col >> 3), (row % 4) * 8 + (col % 8)];
      }),
    );
  });

  it('keeps the answer of a kernel with barriers, and times only the first blocks', () => {
    const { ptx, tracedEntry } = withCopies(ptxOf('matmul/tiled'), 'matmul', { sliced: false });
    const [m, n, k] = [33, 34, 5];
    const output = new Float32Array(m * n);
    const { times } = inSlices(ptx, tracedEntry, {
      ...{ grid: [2, 2], block: [32, 32], output },
      inputs: [new Float32Array(m * k).fill(2), new Float32Array(k * n).fill(3)],
      args: [pointer(3), pointer(4), pointer(0), ...numbers(m, n, k)],
      order: { cols: n, timedBlocks: 3 },
    });
    expect(output.every((cell) => cell === 30)).toBe(true);
    for (const block of range(3)) expect(times[4 * block + 1]).toBeGreaterThan(times[4 * block]);
  });

  const around = (body, before = '') => `${HEADER}${before}
.visible .entry test(.param .u64 test_param_0) {
.reg .b64 %out; .reg .b32 %t; .reg .pred %second; .shared .b32 kept[8];
ld.param.u64 %out, [test_param_0];
mov.u32 %t, %tid.x;
setp.eq.u32 %second, %t, 1;
${body}
ret;
}`;

  it.each([
    ['@%second st.global.v4.u32 [%out+16], {%t, %t, %t, %t};', [4, 5, 6, 7], 1],
    ['@!%second st.u64 [%out+8], %out;', [2, 3], 0],
    ['@%second ret; add.s64 %out, %out, 12; st.global.u8 [%out+-7], %t;', [1], 0],
    ['@%second atom.global.exch.b64 %out, [%out], 5;', [0, 1], 1],
    ['{ @%second red.global.add.u32 [%out+28], 1;\n}', [7], 1],
    ['@%second st.shared.u32 [kept+4], %t;', [], 0],
  ])('follows %s', (body, cells, thread) => {
    const { ptx, tracedEntry } = withCopies(around(body), 'test', { sliced: false });
    const launch = { grid: [1, 1], block: [2, 1], args: [pointer(0)], output: new Int32Array(8) };
    expect(inSlices(ptx, tracedEntry, { ...launch, order: whole(2, 4) }).writers).toEqual(
      range(8).map((cell) => (cells.includes(cell) ? [0, thread] : undefined)),
    );
  });

  it.each([
    ['.func f() { .reg .b32 %b; mov.u32 %b, %ctaid.x; ret; }', []],
    ['.func f() { .reg .b64 %p; st.u32 [%p], 1; ret; }', ['slicedEntry']],
    ['.global .align 4 .u32 ticket;', ['tracedEntry']],
    ['.global .align 4 .b8 table[4] = {1, 2, 3, 4};', ['slicedEntry', 'tracedEntry']],
  ])(
    'is made, and so is the sliced one, only where it is true to a module with %s',
    (more, made) => {
      const copies = withCopies(around('', more), 'test', { sliced: true });
      expect(['slicedEntry', 'tracedEntry'].filter((name) => copies[name])).toEqual(made);
    },
  );
});

const lab = sharedLab();
const whySkipped = isInstalled('ptxas') ? await whyNoNvrtc(lab) : 'ptxas is not on the PATH.';

describeUnless(whySkipped, "the traced copies of users' kernels", () => {
  const some = rightKernels().filter(({ name }) =>
    /vectors|bytes|pointers|register-tiles|last-block|local-array/.test(name),
  );
  it.each(some)('$name assembles, and fits a block of 1,024', async ({ name, source }) => {
    const [experiment] = name.split('-');
    const { compiled } = await compileOwn(lab, experiment, source, {
      params: experiment === 'add' ? { type: 'float32' } : {},
    });
    const { ptx, tracedEntry } = withCopies(compiled.ptx, experiment, { sliced: false });
    expect(Boolean(tracedEntry) || /^\.func/m.test(ptx)).toBe(true);
    if (!tracedEntry) return;
    const file = path.join(scratch(), 'traced.ptx');
    writeFileSync(file, ptx);
    const flags = ['-arch=sm_80', '-v', '-e', tracedEntry, '-o', `${file}.cubin`];
    const { stderr } = await execute('ptxas', [...flags, file]);
    expect(Number(/Used (\d+) registers/.exec(stderr)[1])).toBeLessThanOrEqual(64);
  });
});
