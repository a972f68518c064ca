/** Kernels with known mistakes, and accesses with known costs, on the emulator. */
import { existsSync } from 'node:fs';
import { expect, it } from 'vitest';
import { groupBy } from '#common/base/collections';
import { sharedLab } from '../support/cpu-lab';
import { whyNoClang } from '../support/kernels';
import { describeUnless } from '../support/needs';
import { errorsIn, findingIn, kernelCase, replayed, tableOf } from '../support/replays';

const lab = sharedLab();
const whySkipped = await whyNoClang(lab);

/** Some twins still make one atomic call for each dart, which is worth saying. */
const HARMLESS = ['partial-replay', 'partial-warp', 'atomic-contention'];

const paramsOf = (flags) =>
  Object.fromEntries([...flags.matchAll(/--(\w+) (\S+)/g)].map(([, name, value]) => [name, value]));

describeUnless(whySkipped, 'without a GPU', () => {
  for (const { file, experiment, flags, status, finding, lines } of tableOf('cases.tsv')) {
    const run = (name) => replayed(lab, experiment, kernelCase(name), paramsOf(flags));

    it(`${file} is ${status} ${finding}`, async () => {
      const found = await run(file);
      expect(status.split('|'), JSON.stringify(found.findings)).toContain(found.status);
      expect([found.ranOn, found.timing]).toEqual(['replay', undefined]);
      if (!finding) return;
      const wanted = lines.split(',').filter(Boolean).map(Number);
      expect(findingIn(found, finding)?.lines?.slice(0, wanted.length) ?? []).toEqual(wanted);
      if (found.status === 'ok') return;
      // The cause comes first, and once.
      expect(errorsIn(found).lastIndexOf(finding), JSON.stringify(found.findings)).toBe(0);
    });

    const twin = file.replace('.cu', '.fixed.cu');
    if (!existsSync(`tests/kernels/${twin}`)) continue;
    it(`${twin} is clean`, async () => {
      const found = await run(twin);
      const isHuge = file === 'index-past-31-bits.cu';
      expect(found.status, JSON.stringify(found.findings)).toBe(isHuge ? 'skipped' : 'ok');
      const said = found.findings.filter(({ code }) => !HARMLESS.includes(code));
      // Its rows that are not aligned go a cell at a time, four cells apart.
      const advice = file === 'misaligned-float4.cu' ? ['uncoalesced-access'] : [];
      expect(said.map(({ code }) => code)).toEqual(advice);
      if (isHuge) expect(findingIn(found, 'partial-replay')).toBeDefined();
    });
  }
});

const TYPES = {
  4: ['unsigned', 'value', 'got'],
  8: ['uint2', 'make_uint2(value, lane)', 'got.x + got.y'],
  16: ['uint4', 'make_uint4(value, lane, rows, cols)', 'got.x + got.y + got.z + got.w'],
};

/** One warp makes each row's access on a line of its own. */
function kernelFor(rows) {
  const [{ space, access, bytes }] = rows;
  const [type, stored, summed] = TYPES[bytes];
  const table = rows.map((row) => `{${row['index of each lane'].replaceAll(' ', ',')}}`);
  const data = `__${space === 'global' ? 'device' : 'shared'}__ __align__(128) ${type} data[1024];`;
  const head = [
    `__device__ int indices[][32] = {${table.join()}};`,
    data,
    '__global__ void fill(int* grid, int rows, int cols, int value) {',
    `  const int lane = threadIdx.x; int at; unsigned sum = 0; ${type} got = ${stored};`,
    '  for (int i = lane; i < 1024; i += 32) data[i] = got;',
  ];
  const body = rows.flatMap((_, row) => [
    `  __syncthreads(); at = indices[${row}][lane];`,
    `  if (at >= 0) ${access === 'load' ? 'got = data[at]' : 'data[at] = got'};`,
    `  sum += ${summed};`,
  ]);
  const tail = ['  __syncthreads(); got = data[lane];', `  grid[lane] = sum + ${summed};`, '}'];
  return {
    source: [...head, ...body, ...tail].join('\n'),
    lineOf: (row) => head.length + 3 * row + 2,
  };
}

describeUnless(whySkipped, 'a replay counts what a profiler counted', () => {
  const kinds = groupBy(
    tableOf('access-costs.tsv'),
    (row) => `${row.space} ${row.access}s of ${row.bytes} bytes`,
  );
  it.each([...kinds])('for %s', async (_, rows) => {
    const { source, lineOf } = kernelFor(rows);
    const { costs, findings } = await replayed(lab, 'fill', source, {
      rows: 1,
      cols: 32,
      block: 32,
    });
    const counted = rows.map(({ space, pattern }, row) => {
      const cost = costs?.find(({ line }) => line === lineOf(row));
      return [pattern, space === 'global' ? cost?.sectors : cost?.wavefronts];
    });
    expect(counted, findings[0]?.message).toEqual(
      rows.map((row) => [row.pattern, Number(row.counted)]),
    );
  });
});
